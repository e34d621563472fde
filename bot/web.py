"""The application as the HTTP server meets it: by a secret, where the chat has a sender."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar
from uuid import uuid4

from bot.app import Application
from bot.core.context import Actor
from bot.core.transactions import Mode
from bot.features.web import internal
from bot.features.web.done import Done
from bot.pipeline import rate_limit
from bot.pipeline.admission import Admission
from domain.credentials import Credential, CredentialKind
from domain.errors import Forbidden, TooFast

T = TypeVar("T")


class Web:
    """`admission` is the chat's, so that a person has one rate limit. `changed` follows a write."""

    def __init__(self, app: Application, admission: Admission, changed: Callable[[], None]) -> None:
        self._app, self._admission, self._changed = app, admission, changed
        self._transactions = app.transactions
        self.policy, self.clock = app.transactions.policy, app.transactions.clock

    async def admit(self, secret: str, kind: CredentialKind, *, apart: bool = False) -> Credential:
        """With `apart` it counts on its own, as what a person did not ask for by hand must."""
        found, account = await self._transactions.run(
            Mode.READ, partial(internal.recognise, secret=secret, kind=kind)
        )
        who = (account.platform, account.tenant, account.external_id, *[str(found.id)] * apart)
        if self._admission.too_fast(who, self.clock()):
            raise self._too_fast()
        return found

    async def read(
        self, held: Credential, query: Callable[[Actor], T], *, heavy: bool = False
    ) -> T:
        return await self._app.query(
            held.identity_id, partial(internal.narrowed, held, query), heavy=heavy
        )

    async def write(self, held: Credential, action: Callable[[Actor], T]) -> T:
        if held.read_only:
            raise Forbidden("This token only reads.")

        def counted(actor: Actor) -> T:
            rate_limit.count(actor)
            return internal.narrowed(held, action, actor)

        try:
            result = await self._app.execute(held.identity_id, uuid4().hex, counted)
        except rate_limit.RateLimitError:
            raise self._too_fast() from None
        self._changed()
        return result

    async def change(
        self,
        held: Credential,
        action: Callable[[Actor], Done],
        reply: Callable[[Actor, Done], T],
        key: str | None = None,
        fingerprint: str = "",
    ) -> T:
        """Write once for each key. A repeat is answered from things as they then stand."""
        return await self.write(
            held, lambda actor: reply(actor, internal.once(actor, key, fingerprint, action))
        )

    async def sign_in(self, code: str) -> str:
        """Use a link up, and return the session's secret."""
        return await self._transactions.run(Mode.WRITE, partial(internal.start_session, code=code))

    async def sign_in_as(self, platform: str, external_id: str) -> str:
        body = partial(internal.start_session_of, platform=platform, external_id=external_id)
        return await self._transactions.run(Mode.WRITE, body)

    def _too_fast(self) -> TooFast:
        return TooFast(
            f"That is over the limit of {self.policy.rate_limit} requests a minute. Nothing was "
            "saved."
        )
