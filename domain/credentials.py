"""What stands in for a password. Only a digest of each secret is stored."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any


class CredentialKind(StrEnum):
    LINK = "link"  # good for one sign-in
    SESSION = "session"
    TOKEN = "token"
    SHARE = "share"  # opens one space's summary, for anybody


LASTS = {
    CredentialKind.LINK: timedelta(minutes=10),
    CredentialKind.SESSION: timedelta(days=30),
}
MOST_TOKENS = 20  # for one person, and as many shared links for one space
LONGEST_SHARE = 90  # days


@dataclass(frozen=True)
class Credential:
    id: int
    identity_id: int
    kind: CredentialKind
    created_at: datetime
    expires_at: datetime | None = None
    space_id: int | None = None  # the only one that it reaches
    read_only: bool = False
    details: Mapping[str, Any] = field(default_factory=dict)


def digest(secret: str) -> str:
    """The secrets are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
