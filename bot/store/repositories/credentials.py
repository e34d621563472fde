"""Sign-in links, sessions, tokens and shared links, and the requests made with them."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from bot.store.repositories.base import Repository
from bot.store.schema.web import credential, request_key
from domain.credentials import Credential, CredentialKind


class Credentials(Repository):
    def add(self, new: Credential, digest: str) -> Credential:
        columns = {name: value for name, value in vars(new).items() if name != "id"}
        return replace(new, id=self._insert(credential, **columns, digest=digest))

    def live(self, at: datetime, **equal: Any) -> list[Credential]:
        found = (row._asdict() for row in self._select(credential, **equal))
        return [
            Credential(
                **{
                    **{k: v for k, v in row.items() if k != "digest"},
                    "kind": CredentialKind(row["kind"]),
                }
            )
            for row in found
            if row["expires_at"] is None or at < row["expires_at"]
        ]

    def remove(self, credential_id: int) -> bool:
        """False if it was gone already, so of two who use one link only one succeeds."""
        return bool(self._run(credential.delete().where(credential.c.id == credential_id)).rowcount)

    def earlier(self, digest: str) -> tuple[str, dict[str, Any]] | None:
        """The fingerprint and the result of the request with that key."""
        return next(
            ((row.fingerprint, row.result) for row in self._select(request_key, digest=digest)),
            None,
        )

    def note_request(self, **values: Any) -> None:
        self._insert(request_key, **values)
