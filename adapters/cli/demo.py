"""Wires up `likelier demo`."""

import tempfile
from contextlib import closing
from datetime import UTC, datetime

from pydantic import SecretStr

from adapters.cli.serve import serve
from adapters.cli.settings import Settings, load
from adapters.http.server import bound
from adapters.terminal.screen import Screen
from bot.core.bank_loading import load_bank
from bot.core.context import UnitOfWork
from bot.features.web import simulated_team
from bot.store.database import Store


def demo() -> None:
    """Of the operator's settings it takes only the address, so it reaches no platform or feed."""
    host, port = load().host_and_port
    try:
        probe = bound(host, port)
    except OSError:
        probe = bound(host, 0)
    with probe:
        listen = f"{f'[{host}]' if ':' in host else host}:{probe.getsockname()[1]}"
    with tempfile.TemporaryDirectory(prefix="likelier-demo-") as folder:
        url = f"sqlite:///{folder}/demo.db"
        settings = Settings.model_construct(
            database_url=SecretStr(url), listen=listen, feeds="off", rate_limit=0
        )
        with closing(Store(url)) as store:
            load_bank(store)
            code = store.write(
                lambda tx: simulated_team.fill(
                    UnitOfWork(tx, datetime.now(UTC), settings.policy, {Screen.name: Screen.traits})
                )
            )
        welcome = (
            "A simulated team is ready, in a database that is deleted when you press Ctrl-C.\n"
            f"Sign in within ten minutes:\n\n  {settings.policy.web_url}/signin/{code}\n"
        )
        serve(settings, demo=welcome)
