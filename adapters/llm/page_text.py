"""The words that a reader would see on a page."""

import codecs
import re
from html.parser import HTMLParser

UNSEEN = {"script", "style", "noscript", "template", "svg", "iframe", "select", "nav", "footer"}
CAN_HIDE = {"div", "span", "section", "ul", "table"}  # these are always closed
CELLS = {"td", "th"}
INLINE = set("a abbr b bdi cite code em font i mark q s small span strong sub time u wbr".split())  # noqa: SIM905
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_ENDLESS_NUMBER = re.compile(r"&#\d{10,};?")  # the parser raises on these, as on some `<![`
_DECLARED = re.compile(rb"""(?:charset|encoding)=["']?([\w-]+)""", re.IGNORECASE)
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
# What browsers know. Python has codecs that are no character sets, and some are very slow.
_CHARSETS = re.compile(r"utf-(8|16.*)|iso.*|cp\d+|koi8.*|shift_jis|euc_.*|gb.*|big5.*|mac-.*")


def text_of(body: bytes, kind: str, charset: str | None) -> str:
    text = _decoded(body, charset)
    if "html" in kind:
        reader = _Reader()
        # Not closed, because on an unfinished page that takes quadratic time.
        reader.feed(_ENDLESS_NUMBER.sub("", text).replace("<![", "<!x[") + "<br>")
        text = "".join(reader.pieces)
    lines = (" ".join(line.split()) for line in _CONTROLS.sub("", text).splitlines())
    return "\n".join(filter(None, (line.removeprefix("| ") for line in lines)))


def _decoded(body: bytes, charset: str | None) -> str:
    if body.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        charset = "utf-16"
    elif body.startswith(codecs.BOM_UTF8):
        charset = None
    elif not charset and (declared := _DECLARED.search(body[:2048])):
        charset = declared[1].decode()
    try:
        name = codecs.lookup(charset or "").name
    except (LookupError, ValueError):
        name = ""
    if _CHARSETS.fullmatch(name):
        return body.decode("cp1252" if name == "iso8859-1" else name, "replace")
    try:
        return body.decode("utf-8-sig")
    except UnicodeDecodeError:
        return body.decode("cp1252", "replace")


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._skipping: str | None = None
        self._depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._skipping:
            self._depth += tag == self._skipping
        elif tag in UNSEEN or (tag in CAN_HIDE and _is_hidden(dict(attrs))):
            self._skipping, self._depth = tag, 1
        elif tag in CELLS:
            self.pieces.append(" | ")
        else:
            self._break_at(tag)

    def handle_endtag(self, tag: str) -> None:
        if self._skipping:
            self._depth -= tag == self._skipping
            self._skipping = self._skipping if self._depth else None
        elif tag not in CELLS:
            self._break_at(tag)

    def handle_data(self, data: str) -> None:
        if not self._skipping:
            self.pieces.append(re.sub(r"\s+", " ", data))

    def _break_at(self, tag: str) -> None:
        if tag not in INLINE:
            # A footnote's mark must not become part of the number before it.
            self.pieces.append(" " if tag == "sup" else "\n")


def _is_hidden(attributes: dict[str, str | None]) -> bool:
    return "hidden" in attributes or bool(_HIDING.search(attributes.get("style") or ""))
