"""Takes an `/ask` that starts with a market's address."""

import re
from dataclasses import replace

from bot.chat import current
from bot.chat.context import ChatContext, Viewer
from bot.chat.notices import Details, for_person
from bot.chat.parts import say
from bot.core import access
from bot.features.forecasts.views import card, extensions
from bot.features.markets import actions, internal
from bot.messages import Audience, Reply
from bot.text.asking import read_ask
from domain.errors import DomainError
from domain.questions import Kind

_ADDRESS = re.compile(
    r"<?(?:https?://)?(?:www\.)?manifold\.markets(?:/embed)?(?:/[\w.-]+/(?P<slug>[\w-]{1,200}))?\S*",
    re.IGNORECASE,
)
_EXAMPLE = "/ask https://manifold.markets/name/will-it-happen tag:outside"


@extensions.asking.connect
def follow(ctx: ChatContext, arguments: str) -> Reply | None:
    if (address := _ADDRESS.match(arguments)) is None:
        return None
    rest = arguments[address.end() :].strip()
    if not address["slug"] or (rest and not re.match(r"[a-z]+:", rest, re.IGNORECASE)):
        raise DomainError(
            "Give the address of one market, and after it only keys.", example=_EXAMPLE
        )
    try:
        draft = read_ask(f"Will it? {rest}", ctx.speaker)
    except DomainError as error:
        again = (
            replace(each, command=each.command.replace("Will it?", address[0], 1))
            for each in error.choices
        )
        raise DomainError(error.message, example=_EXAMPLE, choices=again) from None
    if draft.own_answer or draft.kind is not Kind.YESNO:
        raise DomainError(
            "The market gives the question. Answer once it is asked.", example=_EXAMPLE
        )
    space = access.space_named(ctx, draft.space or "here")
    actions.follow(ctx, space.id, address["slug"], draft)
    return say(
        "Reading that market. Its question will follow in a moment.", audience=Audience.QUIET
    )


@for_person(internal.ASKED)
def asked(viewer: Viewer, details: Details) -> Reply | None:
    if (question := access.find(viewer, details["question"])) is None:
        return None
    current.show(viewer, question, awaiting=True)
    return card.personal(viewer, question)
