"""Settings, from the environment or `.env`."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from adapters.feeds.webhook import signing_key
from bot.core.context import Policy
from bot.features.ai.internal.budget import EVERYONE
from bot.ports.errors import SetupError
from bot.ports.feeds import FeedName

PREFIX = "LIKELIER_"
THINKING_ROOM = 8000
_ACCOUNT = re.compile(r"(telegram|slack|terminal):\S.*", re.IGNORECASE)


def _default_database() -> str:
    return f"sqlite:///{user_data_path('likelier', appauthor=False) / 'likelier.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        str_strip_whitespace=True,
    )

    database_url: SecretStr = Field(default_factory=lambda: SecretStr(_default_database()))
    admins: str = ""
    allow: str = ""
    rate_limit: int = Field(default=60, ge=0)
    listen: str = "127.0.0.1:3000"
    public_url: str | None = None
    metrics_token: SecretStr | None = None
    telegram_token: SecretStr | None = None
    telegram_api_url: str | None = None
    telegram_webhook_url: str | None = None
    slack_bot_token: SecretStr | None = None
    slack_app_token: SecretStr | None = None
    slack_signing_secret: SecretStr | None = None
    slack_client_id: str | None = None
    slack_client_secret: SecretStr | None = None
    secret_key: SecretStr | None = None
    slack_api_url: str | None = None
    slack_command: str = "likelier"
    feeds: str = "wikipedia,earthquakes,rates"
    feeds_url: str | None = None
    feeds_contact: str | None = None
    manifold_url: str = "https://api.manifold.markets"
    sync_url: str | None = None
    sync_secret: SecretStr | None = None
    ai_model: str | None = None
    ai_allow: str = ""
    ai_url: str | None = None
    ai_key: SecretStr | None = None
    ai_daily_tokens: int = Field(default=Policy.ai_daily_tokens, ge=0)
    ai_timeout: float = Field(default=120, gt=0, le=600)  # seconds for one call
    ai_search: bool = False
    ai_thinking_tokens: int = Field(default=0, ge=0)

    @field_validator("admins", "allow")
    @classmethod
    def _accounts(cls, text: str) -> str:
        if not all(_ACCOUNT.fullmatch(each) for each in _listed(text)):
            raise ValueError("it must look like telegram:123,slack:U123,terminal:ana")
        return text

    @field_validator("ai_allow")
    @classmethod
    def _ai_accounts(cls, text: str) -> str:
        return text if _listed(text) == {EVERYONE} else cls._accounts(text)

    @field_validator("feeds_contact")
    @classmethod
    def _header(cls, text: str | None) -> str | None:
        if text and not (text.isascii() and text.isprintable()):
            raise ValueError("it goes in an HTTP header, so it must be plain ASCII")
        return text

    @field_validator("listen")
    @classmethod
    def _address(cls, text: str) -> str:
        host, _, port = text.rpartition(":")
        if not host or not port.isdecimal() or int(port) > 65535:
            raise ValueError("it must look like 127.0.0.1:3000")
        return text

    @field_validator("feeds")
    @classmethod
    def _feeds(cls, text: str) -> str:
        if _listed(text) != {"off"} and not _listed(text) <= set(FeedName):
            raise ValueError(f"it must be off, or some of {','.join(FeedName)}")
        return text

    @field_validator(
        "telegram_api_url",
        "telegram_webhook_url",
        "slack_api_url",
        "feeds_url",
        "ai_url",
        "manifold_url",
        "sync_url",
    )
    @classmethod
    def _url(cls, text: str | None) -> str | None:
        if text and (urlsplit(text).scheme not in ("http", "https") or not urlsplit(text).hostname):
            raise ValueError("it must start with http:// or https://")
        return text

    @field_validator("sync_secret")
    @classmethod
    def _signing_secret(cls, secret: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        with suppress(ValueError):
            if not info.data.get("sync_url") or (
                secret and len(signing_key(secret.get_secret_value())) >= 24
            ):
                return secret
        raise ValueError(
            "LIKELIER_SYNC_URL needs it: whsec_ and then at least 24 random bytes in base64"
        )

    @field_validator("public_url")
    @classmethod
    def _origin(cls, text: str | None) -> str | None:
        """As a browser writes it, since forms are checked against it."""
        found = re.fullmatch(
            r"(https?://(?:[a-z0-9.-]+|\[[0-9a-f:]+\]))(:\d+)?/?", (text or "").lower()
        )
        if text and not found:
            raise ValueError("it must look like https://likelier.example.org, with no path")
        usual = ":443" if found and found[1].startswith("https") else ":80"
        return found and found[1] + ("" if found[2] in (None, usual) else found[2])

    @property
    def host_and_port(self) -> tuple[str, int]:
        host, _, port = self.listen.rpartition(":")
        return host.strip("[]"), int(port)

    @property
    def feed_names(self) -> list[FeedName]:
        return [name for name in FeedName if name in _listed(self.feeds)]

    @property
    def has_slack(self) -> bool:
        tokens = (self.slack_bot_token, self.slack_app_token, self.slack_signing_secret)
        return any(tokens) or self.has_slack_oauth

    @property
    def has_slack_oauth(self) -> bool:
        return any((self.slack_client_id, self.slack_client_secret))

    @property
    def has_platform(self) -> bool:
        return bool(self.telegram_token) or self.has_slack

    @property
    def ai_thinking_room(self) -> int:
        """Some models reason though asked not to. A small budget must still fit a few calls."""
        return self.ai_thinking_tokens or min(THINKING_ROOM, self.ai_daily_tokens // 50)

    @property
    def policy(self) -> Policy:
        return Policy(
            _listed(self.admins),
            _listed(self.allow),
            self.rate_limit,
            self.ai_model,
            self.ai_daily_tokens,
            ai_allow=_listed(self.ai_allow),
            ai_thinking_tokens=self.ai_thinking_room,
            sync=bool(self.sync_url),
            web_url=self.public_url
            or f"http://{re.sub(r'^(0.0.0.0|.::.):', '127.0.0.1:', self.listen)}",
            public=bool(self.public_url),
        )

    @property
    def secrets(self) -> list[str]:
        values = vars(self).values()
        return [each.get_secret_value() for each in values if isinstance(each, SecretStr)]


def load() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        # Only the name and the reason: the value may be a secret.
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ")
        raise SetupError(f"{PREFIX}{str(fault['loc'][0]).upper()} is wrong: {reason}.") from None
    except (OSError, UnicodeError):
        raise SetupError("The .env file cannot be read. Save it as UTF-8 text.") from None


def _listed(text: str) -> frozenset[str]:
    return frozenset(each.strip().casefold() for each in text.split(",") if each.strip())
