"""A reply as the Telegram messages that show it. No I/O."""

import struct
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from adapters.telegram.markup import PAGE_LENGTH, fitting, pages, tidy
from bot.messages import POPUP_LENGTH, Block, Button, File, Line, Plain, Reply, Span, line

ROW_LENGTH = 8
PHOTO_BYTES = 10_000_000
PHOTO_SIDES = 10_000
PHOTO_RATIO = 20

_PNG = b"\x89PNG\r\n\x1a\n"

Keyboard = tuple[tuple[dict[str, Any], ...], ...]


@dataclass(frozen=True)
class Page:
    html: str
    keyboard: Keyboard = ()


@dataclass(frozen=True)
class Upload:
    file: File
    as_photo: bool


def render(
    reply: Reply, files: Sequence[File], username: str, *, in_group: bool, live: bool = False
) -> list[Upload | Page]:
    """Return pictures, then downloads, then the text, whose last page has the buttons.

    The text of a `live` message, which is edited as things change, is always one page.
    """
    uploads = [Upload(file, _is_photo(file.content)) for file in files]
    uploads.sort(key=lambda upload: not upload.as_photo)
    keyboard = _keyboard(reply.buttons, username)
    # In a group, privacy mode only promises us the commands that carry our name.
    texts = (one_page if live else pages)(reply.body, username if in_group else None)
    if not texts and (keyboard or not uploads):
        # Telegram takes no message without text.
        texts = pages([line(reply.popup or "")]) or ["…"]
    return [
        *uploads,
        *(Page(html) for html in texts[:-1]),
        *(Page(html, keyboard) for html in texts[-1:]),
    ]


def start_link(username: str, parameter: str) -> str:
    return f"https://t.me/{username}?start={parameter}"


def popup_text(text: str) -> str:
    text = tidy(text)
    if fitting(text, POPUP_LENGTH) == len(text):
        return text
    return text[: fitting(text, POPUP_LENGTH - 1)] + "…"


def one_page(body: Sequence[Block], addressee: str | None) -> list[str]:
    """Like `pages`, but the longest lines lose their ends until it all fits in one.

    Cutting the end of the card instead would lose the short lines that change: the count and state.
    """
    whole = pages(body, addressee)
    if len(whole) <= 1:
        return whole

    def cut(length: int) -> list[str]:
        return pages([_shortened(block, length) for block in body], addressee)

    too_long = bisect_left(range(PAGE_LENGTH), True, lo=2, key=lambda each: len(cut(each)) > 1)
    return cut(too_long - 1)[:1]


def _keyboard(rows: Sequence[Sequence[Button]], username: str) -> Keyboard:
    return tuple(
        tuple(_key(button, username) for button in row[first : first + ROW_LENGTH])
        for row in rows
        for first in range(0, len(row), ROW_LENGTH)
    )


def _key(button: Button, username: str) -> dict[str, Any]:
    label = " ".join(tidy(button.label).split())
    if button.url:
        return {"text": label} | (
            {"web_app": {"url": button.url}} if button.mini_app else {"url": button.url}
        )
    if button.opens_direct:
        return {"text": label, "url": start_link(username, button.command)}
    return {"text": label, "callback_data": button.command}


def _is_photo(content: bytes) -> bool:
    """A PNG that is too large or too long for a photo still goes, as a download."""
    if not content.startswith(_PNG) or not 24 <= len(content) <= PHOTO_BYTES:
        return False
    short, long = sorted(struct.unpack(">II", content[16:24]))
    return bool(short + long <= PHOTO_SIDES and long <= short * PHOTO_RATIO)


def _shortened(block: Block, length: int) -> Block:
    if not isinstance(block, Line) or len(block.text) <= length:
        return block
    kept: list[Span] = []
    for span in block.spans:
        kept.append(replace(span, text=span.text[:length]))
        length = max(length - len(span.text), 0)
    return Line((*kept, Plain("…")))
