"""A `Reply` as Slack messages.

Everything is rich text, whose text elements are literal. Slack's other format, mrkdwn, has no
way to escape `*`, `_` or a backtick.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby
from typing import Any

from adapters.slack import markup
from adapters.slack.commands import UMBRELLA, spell
from adapters.slack.markup import NAMED, escape, unescape
from adapters.slack.origin import Opening
from bot.messages import Bold, Button, Command, Line, Mention, Plain, Reply, Span, Table, Time, line

Json = dict[str, Any]

# Slack speaks of 4,000 characters without saying how it counts them, so we count bytes.
TEXT_BYTES = 4000
CARD_LENGTH = 12_000  # over all its blocks; the longest question is under half of it
MOST_BLOCKS = 50
VIEW_BLOCKS = 100
ROW_BUTTONS = 25
LABEL_LENGTH = 75

_USER_ID = re.compile(r"[UW][A-Z0-9]{2,}")

_MORE = Reply((line("There is more than fits here."),))


def blocks(reply: Reply, umbrella: str) -> list[Json]:
    """For a view, which is never split."""
    return [block for page in render(reply, umbrella) for block in page.blocks]


@dataclass(frozen=True)
class Page:
    """One Slack message. `text` is what notifications and screen readers use."""

    text: str
    blocks: list[Json]


@dataclass(frozen=True)
class _Row:
    """A line that fits in one message."""

    spans: tuple[Span, ...]
    table: int | None = None  # which table it belongs to, so that two do not run together

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


def render(reply: Reply, umbrella: str = UMBRELLA) -> list[Page]:
    """Split between lines where possible. The buttons follow the last of the text."""
    pages = [_page(rows) for rows in _paged(_rows(reply, umbrella))]
    if reply.is_card and len(pages) > 1:
        pages = [_merged(pages)]
    for actions in _actions(reply.buttons):
        if not pages or len(pages[-1].blocks) == MOST_BLOCKS:
            pages.append(Page("Choose one:", []))
        pages[-1].blocks.append(actions)
    return pages


def clipped(text: str, length: int) -> str:
    units = text.encode("utf-16-le", errors="replace")
    if len(units) <= 2 * length:
        return text
    return units[: 2 * (length - 1)].decode("utf-16-le", errors="ignore") + "…"


def view(sections: Sequence[Reply], tenant: str, umbrella: str) -> Json:
    drawn: list[Json] = []
    for section in sections:
        following = [{"type": "divider"}] * bool(drawn) + blocks(section, umbrella)
        if len(drawn) + len(following) >= VIEW_BLOCKS:
            drawn += blocks(_MORE, umbrella)
            break
        drawn += following
    return {"type": "home", "private_metadata": Opening(tenant, home=True).pack(), "blocks": drawn}


def _merged(pages: list[Page]) -> Page:
    """A card is edited in place, so it has to be one message. Only its notification is cut."""
    lengths = accumulate(len(unescape(page.text)) for page in pages)
    kept = [page for page, length in zip(pages, lengths, strict=True) if length <= CARD_LENGTH]
    if len(kept) < len(pages):
        kept.append(_page([_Row((Plain("…"),))]))
    return Page(pages[0].text, [block for page in kept for block in page.blocks])


def _size(text: str) -> int:
    return len(escape(text).encode(errors="replace"))


def _rows(reply: Reply, umbrella: str) -> Iterator[_Row]:
    for index, block in enumerate(reply.body):
        if isinstance(block, Table):
            for text in block.text.splitlines():
                yield from (_Row(spans, index) for spans in _wrapped(Line((Plain(text),))))
        else:
            spelt = tuple(
                Command(spell(span.text, umbrella)) if isinstance(span, Command) else span
                for span in block.spans
            )
            yield from (_Row(spans) for spans in _wrapped(Line(spelt)))


def _wrapped(line: Line) -> Iterator[tuple[Span, ...]]:
    """Break a line that is too long for one message."""
    spans: list[Span] = []
    room = TEXT_BYTES
    for span in line.spans:
        while _size(span.text) > room:
            if not spans or _size(span.text) > TEXT_BYTES:
                cut = _cut(span.text, room)
                spans.append(replace(span, text=span.text[:cut]))
                span = replace(span, text=span.text[cut:])
            yield tuple(spans)
            spans, room = [], TEXT_BYTES
        spans.append(span)
        room -= _size(span.text)
    yield tuple(spans)


def _cut(text: str, room: int) -> int:
    """How many characters fit, ending at a space if that wastes less than half of them."""
    fit = 0
    while (room := room - _size(text[fit])) >= 0:
        fit += 1
    space = max(text.rfind(gap, fit // 2, fit) for gap in " \n")
    return space + 1 if space >= 0 else fit


def _paged(rows: Iterator[_Row]) -> Iterator[list[_Row]]:
    pages: list[list[_Row]] = [[]]
    used = 0
    for row in rows:
        size = _size(row.text)
        if used + size > TEXT_BYTES:
            pages.append([])
            used = 0
        pages[-1].append(row)
        used += size + 1
    for page in pages:
        if filled := [index for index, row in enumerate(page) if row.text.strip()]:
            yield page[filled[0] : filled[-1] + 1]


def _page(rows: list[_Row]) -> Page:
    parts = []
    for table, group in groupby(rows, lambda row: row.table):
        spans = [span for row in group for span in (Plain("\n"), *row.spans)][1:]
        kind = "rich_text_section" if table is None else "rich_text_preformatted"
        # Slack refuses an empty element, as a blank line between two tables would be.
        elements = list(_elements(spans, prose=table is None)) or [_text("\n")]
        parts.append({"type": kind, "elements": elements})
    text = escape("\n".join(row.text for row in rows))
    return Page(text, [{"type": "rich_text", "elements": parts}])


def _elements(spans: Sequence[Span], *, prose: bool) -> Iterator[Json]:
    for span in _joined(spans):
        if isinstance(span, Mention) and _USER_ID.fullmatch(span.user):
            yield {"type": "user", "user_id": span.user}
        elif isinstance(span, Time) and span.at.timestamp() > 0:
            yield {
                "type": "date",
                "timestamp": int(span.at.timestamp()),
                "format": "{date_short} {time}",
                "fallback": span.text,
            }
        elif isinstance(span, Command):
            yield _text(span.text, "code")
        elif prose:
            yield from _prose(span.text, "bold" if isinstance(span, Bold) else None)
        else:
            yield _text(span.text)


def _prose(text: str, style: str | None) -> Iterator[Json]:
    for words, url in markup.split(text):
        if url:
            # Its label is its own address, so nobody can disguise where it leads.
            yield _text(words, style) | {"type": "link", "url": url}
            continue
        # A workspace's own emoji has only a name, and must go back as an emoji.
        for index, piece in enumerate(NAMED.split(words)):
            if index % 2:
                yield {"type": "emoji", "name": piece}
            elif piece:
                yield _text(piece, style)


def _joined(spans: Sequence[Span]) -> Iterator[Span]:
    for plain, run in groupby((s for s in spans if s.text), lambda s: isinstance(s, Plain)):
        alike = list(run)
        yield from [Plain("".join(span.text for span in alike))] if plain else alike


def _text(text: str, style: str | None = None) -> Json:
    return {"type": "text", "text": text} | ({"style": {style: True}} if style else {})


def _actions(rows: Sequence[Sequence[Button]]) -> Iterator[Json]:
    for number, row in enumerate(rows):
        buttons = [
            {
                "type": "button",
                "action_id": f"run-{number}-{place}",
                "text": {"type": "plain_text", "text": _label(button.label), "emoji": True},
                **({"url": button.url} if button.url else {"value": button.command}),
            }
            for place, button in enumerate(row)
        ]
        for start in range(0, len(buttons), ROW_BUTTONS):
            yield {"type": "actions", "elements": buttons[start : start + ROW_BUTTONS]}


def _label(label: str) -> str:
    return clipped(" ".join(label.split()) or "…", LABEL_LENGTH)
