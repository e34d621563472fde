"""Holds any `Reply` or `Form` to Slack's limits, with no server."""

from adapters.slack import forms
from adapters.slack.markup import with_emoji
from adapters.slack.origin import Opening, Origin
from adapters.slack.rendering import render
from bot.messages import Line, Mention
from tests.adapters.slack import limits
from tests.adapters.slack.server.views import View

# As long as Slack's own ids, names and response URLs get.
_ID = "C" * 20
_ORIGIN = Origin("https://example.com/" + "x" * 200, _ID, _ID, "1800000000.000001")
_OPENING = Opening(_ID, False, _ID, "x" * 80, "1800000000.000001", _ORIGIN.pack())


def check_reply(reply):
    pages = render(reply)
    named = {
        span.user
        for block in reply.body
        if isinstance(block, Line)
        for span in block.spans
        if isinstance(span, Mention)
    }
    for page in pages:
        assert page.text.strip(), "Slack needs text for its notifications"
        assert limits.length(page.text) <= limits.TEXT, "the fallback text is too long"
        assert not {"<", ">"} & set(page.text), "the fallback text is not escaped"
        faults = limits.block_faults(page.blocks)
        assert not faults, faults
        pinged = set(limits.pings({"text": page.text, "blocks": page.blocks}))
        assert pinged <= named, f"it would ping {pinged - named}"

    # Spelling a command may add the umbrella, but nothing may be lost in a split.
    def letters(text):
        return "".join(text.split()).replace("/likelier", "/")

    shown = "".join(limits.unescaped(page.text) for page in pages)
    if reply.is_card:
        assert len(pages) == 1, "a card must be one message"
        assert not limits.seen(pages[0].blocks).endswith("\n…"), "the card was cut"
    else:
        assert letters(shown).startswith(letters(reply.text)), "text was lost"
    nodes = [node for page in pages for node in limits.walk(page.blocks)]
    commands = [node.get("value", "") for node in nodes if node.get("type") == "button"]
    wanted = [button.command for row in reply.buttons for button in row]
    assert commands == wanted, "a button was lost"


def check_form(form):
    drawn = forms.view(form, _OPENING, "likelier")
    faults = limits.view_faults(drawn)
    assert not faults, faults
    assert drawn["title"]["text"] == form.title, "the title was cut"
    assert drawn["submit"]["text"] == form.submit, "Submit's label was cut"
    view = View("V1", "U1", drawn)
    view.draw(drawn)
    assert [each["value"] for each in view.buttons] == [each.command for each in form.buttons]
    assert len(view.inputs) == len(form.fields), "two fields have one label"
    untouched = view.payload(_ID, _ID)
    wanted = {field.name: with_emoji(field.value) for field in form.fields}
    assert forms.fields(untouched) == wanted, "a value would not come back as it was given"
    complaining = forms.with_errors(untouched, dict.fromkeys(wanted, "Wrong."))
    assert not limits.view_faults(complaining), "there is no room for errors"
