"""Bare echo bots, as each library's own guide writes one. Usage: python -m benchmarks.echo NAME"""

import asyncio
import os
import sys
from typing import Any

AT_ONCE = 16  # as Likelier's; the library's default is one at a time, which would flatter us


def telegram() -> None:
    from telegram.ext import Application, MessageHandler, filters

    async def echo(update: Any, _context: Any) -> None:
        await update.message.reply_text(update.message.text)

    root = os.environ["LIKELIER_TELEGRAM_API_URL"]
    builder = Application.builder().token(os.environ["LIKELIER_TELEGRAM_TOKEN"])
    builder.base_url(f"{root}/bot").base_file_url(f"{root}/file/bot")
    app = builder.concurrent_updates(AT_ONCE).build()
    app.add_handler(MessageHandler(filters.TEXT, echo))
    app.run_polling()


async def slack() -> None:
    from slack_bolt.adapter.socket_mode.async_handler import AsyncSocketModeHandler
    from slack_bolt.async_app import AsyncApp
    from slack_bolt.authorization import AuthorizeResult
    from slack_sdk.web.async_client import AsyncWebClient

    token, url = os.environ["LIKELIER_SLACK_BOT_TOKEN"], os.environ["LIKELIER_SLACK_API_URL"]

    async def authorize(team_id: str) -> AuthorizeResult:
        return AuthorizeResult(enterprise_id=None, team_id=team_id, bot_token=token)

    app = AsyncApp(client=AsyncWebClient(base_url=url), authorize=authorize)

    @app.command("/answer")
    async def echo(ack: Any, respond: Any, command: Any) -> None:
        await ack()
        await respond(command["text"])

    await AsyncSocketModeHandler(app, os.environ["LIKELIER_SLACK_APP_TOKEN"]).start_async()


if __name__ == "__main__":
    if sys.argv[1] == "telegram":
        telegram()
    else:
        asyncio.run(slack())
