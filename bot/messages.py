"""What passes between an adapter and the bot: data, never markup."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from typing import Any, ClassVar, Literal

from domain import bidi
from domain.errors import Assent

BUTTON_BYTES = 64
POPUP_LENGTH = 200


@dataclass(frozen=True)
class Sender:
    platform: str  # "telegram", "slack" or "terminal"
    tenant: str  # the Slack workspace; empty elsewhere
    id: str
    name: str  # empty if it could not be looked up: the stored name is kept
    zone: str | None = None  # an IANA name, where the platform knows it
    handle: str | None = None  # what follows "@" when others name this person
    visitor: bool = False  # a guest, or from another workspace: sees only their own channels


@dataclass(frozen=True)
class Channel:
    """A Slack channel or a Telegram group."""

    platform: str
    tenant: str
    id: str
    name: str = ""  # empty keeps the stored name
    private: bool | None = None  # None keeps what is stored; a new channel is private


class Via(StrEnum):
    TYPED = "typed"
    BUTTON = "button"
    FORM = "form"  # a form's Submit or one of its buttons, or a shortcut that brings fields
    HOME = "home"  # the Home tab was opened or needs redrawing; the text is "/home"
    EDIT = "edit"  # a sent message was edited


@dataclass(frozen=True)
class Attachment:
    """A file that was sent, and is still with the platform."""

    name: str
    size: int  # in bytes; 0 if the platform does not say
    reference: str  # for the adapter's `download`


@dataclass(frozen=True)
class Incoming:
    """One command, bare value or button press.

    `text` has the platform's wrapping removed: `/p2.5@bot 900` arrives as `/p2.5 900`, and
    `/likelier questions` as `questions`. For a button it is the button's `command`.
    """

    key: str  # the same when the platform delivers this again; unique across platforms
    sender: Sender
    channel: Channel | None  # None in a direct chat
    at: datetime
    text: str
    via: Via = Via.TYPED
    message_id: str | None = None  # the typed message, or the one that holds the button
    reply_to: str | None = None  # the message replied to, or the root of the thread
    thread: str | None = None  # the thread or topic in which to reply
    visible: bool = False  # the whole channel can read what was typed
    addressed: bool = True  # False for a group's bare `/command`, which may be another bot's
    anonymous: bool = False  # sent on behalf of a chat, so `sender` is a placeholder
    can_open_form: bool = False  # this very delivery lets the adapter open a form
    respond_to: str | None = None  # the adapter's own note on how to reply; handed back as it is
    fields: Mapping[str, str] = field(default_factory=dict)  # a form's values, by name
    mentioned: tuple[Sender, ...] = ()  # people whom the text names, where the platform says who
    attachment: Attachment | None = None
    sent_at: datetime | None = None  # by the platform's clock, where it says; never after `at`
    wording: str | None = None  # a digest to keep, by which an edit can be told from a reaction


class _Shown:
    """Anybody's text may be in the fields named here, so it is kept from reordering the rest."""

    _texts: ClassVar[tuple[str, ...]] = ("text",)

    def __post_init__(self) -> None:
        for name in self._texts:
            if (text := getattr(self, name)) and not text.isascii():
                object.__setattr__(self, name, bidi.contained(text))


@dataclass(frozen=True)
class Plain(_Shown):
    """Shown exactly as it is: it formats nothing and pings nobody."""

    text: str
    span: Literal["plain"] = "plain"


@dataclass(frozen=True)
class Bold(_Shown):
    """As literal as `Plain`, in bold."""

    text: str
    span: Literal["bold"] = "bold"


@dataclass(frozen=True)
class Mention(_Shown):
    """A person on the platform that the message goes to. `text` is their name."""

    text: str
    user: str
    span: Literal["mention"] = "mention"


@dataclass(frozen=True)
class Time:
    """An instant. `text` names its zone; a platform may show the reader's local time instead."""

    text: str
    at: datetime
    span: Literal["time"] = "time"


@dataclass(frozen=True)
class Command(_Shown):
    """Something to type, such as `/show 42`, which each platform spells its own way."""

    text: str
    span: Literal["command"] = "command"


Span = Plain | Bold | Mention | Time | Command


@dataclass(frozen=True)
class Line:
    """One line or paragraph. With no spans it is a blank line."""

    spans: tuple[Span, ...] = ()
    block: Literal["line"] = "line"

    def __post_init__(self) -> None:
        if self.text.isascii():
            return
        spans, following = list(self.spans), ""
        for at, span in reversed(list(enumerate(spans))):
            if bidi.would_reorder(span.text, following):
                spans[at] = replace(span, text=span.text + bidi.LRM)
                object.__setattr__(self, "spans", tuple(spans))
            following = span.text + following

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


@dataclass(frozen=True)
class Table:
    """Literal cells, narrow enough for a phone. An empty header is left out."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    block: Literal["table"] = "table"

    @property
    def text(self) -> str:
        """The table for a fixed-width font: figures to the right, words to the left."""
        rows = [self.header, *self.rows] if self.header else list(self.rows)
        columns = []
        for column in zip(*rows, strict=True):
            cells = [bidi.contained(cell) for cell in column]
            width = max(map(bidi.width, cells))
            body = cells[1:] if self.header else cells
            words = all(cell[:1].isalpha() for cell in body if cell)
            columns.append([_padded(cell, width, left=words) for cell in cells])
        return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))


def _padded(cell: str, width: int, *, left: bool) -> str:
    padding = " " * (width - bidi.width(cell))
    if bidi.is_right_to_left(cell):  # or the columns beside it would change places
        cell = f"{bidi.LRM}{cell}{bidi.LRM}"
    return cell + padding if left else padding + cell


Block = Line | Table


def line(*parts: str | Span) -> Line:
    return Line(tuple(Plain(part) if isinstance(part, str) else part for part in parts if part))


@dataclass(frozen=True)
class Button(_Shown):
    """Runs `command` as whoever presses it. By the time an adapter sees it, it fits 64 bytes.

    With `opens_direct` it is a link to the bot's direct chat instead, and `command` is the
    start parameter. Only a platform that cannot whisper is given one.
    """

    _texts = ("label",)

    label: str
    command: str
    opens_direct: bool = False
    url: str | None = None  # it opens this, and runs nothing
    mini_app: bool = False  # inside Telegram, which allows that only in a direct chat
    assent: Assent | None = None


@dataclass(frozen=True)
class Chart:
    """A chart still to be drawn, as plain data for `scoring.charts.draw`."""

    kind: str
    data: Mapping[str, Any]
    name: str = "chart.png"
    description: str = ""


@dataclass(frozen=True)
class File(_Shown):
    """A PNG is shown as a picture, anything else as a download."""

    _texts = ("name", "description")

    name: str
    content: bytes = field(repr=False)
    description: str = ""


@dataclass(frozen=True)
class Option(_Shown):
    _texts = ("label",)

    label: str
    value: str


@dataclass(frozen=True)
class Field(_Shown):
    """A line of text; or with `options`, a pick of one. A field left empty arrives as ""."""

    _texts = ("label", "hint")  # the value has a box to itself, and must come back as it went

    name: str
    label: str
    value: str = ""
    hint: str = ""
    optional: bool = False
    multiline: bool = False
    options: tuple[Option, ...] = ()
    suggestions: tuple[str, ...] = ()  # one-tap values, where a form is asked step by step
    stepped: bool = True  # False leaves it out of those steps


@dataclass(frozen=True)
class Form(_Shown):
    """Submitting it, or pressing one of its `buttons`, sends that command with all the fields.

    The result has `errors` (the form stays, showing them), a `form` (which takes its place, with
    its own values), or neither (it closes). Any replies are delivered where it was opened.
    """

    _texts = ("title",)

    title: str  # at most 24 characters
    command: str
    fields: tuple[Field, ...]
    lead: tuple[Line, ...] = ()
    buttons: tuple[Button, ...] = ()
    submit: str = "Save"


class Audience(StrEnum):
    SENDER = "sender"  # never shown to anybody else
    QUIET = "quiet"  # no secret: the sender alone where the platform can whisper, else the chat
    EVERYONE = "everyone"


class Manner(StrEnum):
    NEW = "new"
    REPLACE = "replace"  # takes the place of the message whose button was pressed


@dataclass(frozen=True)
class Reply(_Shown):
    _texts = ("popup",)

    body: tuple[Block, ...]
    buttons: tuple[tuple[Button, ...], ...] = ()  # in rows
    chart: Chart | None = None
    file: File | None = None
    audience: Audience = Audience.SENDER
    manner: Manner = Manner.NEW
    popup: str | None = None  # a short form, enough by itself after a press in a group
    ok: bool = True  # False for a refusal or a question back
    question_id: int | None = None  # replying to this message answers that question
    page: str | None = None  # the path of the same thing in the web view
    unstored: bool = False  # it holds a secret, so it is sent once and never queued
    is_card: bool = False  # the question's shared card, which is then kept up to date

    @property
    def text(self) -> str:
        return "\n".join(block.text for block in self.body)


@dataclass(frozen=True)
class Address:
    """A channel (`channel` alone), a direct chat (`user` alone) or a whisper (both).

    A whisper is seen by that one person, in that channel.
    """

    platform: str
    tenant: str
    channel: str | None = None
    user: str | None = None
    thread: str | None = None


@dataclass(frozen=True)
class Outgoing:
    """A reply ready to send. Adapters read `files`, never `reply.chart` or `reply.file`."""

    to: Address
    reply: Reply
    files: tuple[File, ...] = ()  # the drawn chart, then any other file
    replaces: str | None = None  # the id of a message to edit instead of posting
    edit_only: bool = False  # if that message cannot be edited, send nothing
    respond_to: str | None = None  # from the `Incoming` that caused it


@dataclass(frozen=True)
class Delivery:
    """A message on its way, with the outbox's notes on it. Adapters only pass it on."""

    message: Outgoing
    place: str  # the chat, by our own ids; messages to one place keep their order
    outbox_id: int | None = None  # None if it could not be stored, or has nobody to belong to
    parts_sent: int = 0
    attempts: int = 0
    leased_until: datetime | None = None  # till then, no other process sends it
    behind: int | None = None  # the last row that was under way to its chat when it was made


@dataclass(frozen=True)
class Handled:
    """The result of one `Incoming`, already committed. Acknowledge, then deliver it."""

    incoming: Incoming
    deliveries: tuple[Delivery, ...] = ()
    popup: str | None = None  # the answer to a button press, on a platform that cannot whisper
    open_direct: str | None = None  # or: take the presser to the direct chat, with this parameter
    exposed: bool = False  # an answer was typed where others can read it
    form: Form | None = None  # to open at once; only where the platform has forms
    errors: Mapping[str, str] = field(default_factory=dict)  # by field; "" is the whole form
    home: tuple[Reply, ...] = ()  # the Home tab's sections, after `Via.HOME`
    command: str = ""  # the name of the one that ran
    failed: bool = False  # a fault or an outage kept it from being saved

    def __post_init__(self) -> None:
        if self.popup:
            object.__setattr__(self, "popup", bidi.contained(self.popup))
        if self.errors:
            errors = {name: bidi.contained(text) for name, text in self.errors.items()}
            object.__setattr__(self, "errors", errors)


@dataclass(frozen=True)
class Joined:
    sender: Sender
    channel: Channel


@dataclass(frozen=True)
class Left:
    channel: Channel
    user: str


@dataclass(frozen=True)
class Moved:
    """A channel has a new id, as when a Telegram group becomes a supergroup."""

    channel: Channel
    new_id: str


@dataclass(frozen=True)
class Reachable:
    """A person blocked or unblocked the bot, or a channel removed or added it."""

    address: Address
    reachable: bool


@dataclass(frozen=True)
class Unseen:
    """The pop-up for a press could no longer be shown, so its words go to the direct chat."""

    press: Incoming
    text: str | None  # None if the press was handled before, by a process that then died


@dataclass(frozen=True)
class OwnWorkspace:
    """Which workspace the operator's own bot token belongs to. None if there is no such token."""

    platform: str
    tenant: str | None


Event = Joined | Left | Moved | Reachable | Unseen | OwnWorkspace
