"""The pages in Chromium, as a team would use them."""

import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.in_process import in_process
from tests.support.web import served, sign_in_path

pytestmark = pytest.mark.browser
expect.set_options(timeout=60_000)
MARKUP = '<img src=x onerror="alert(1)"><b>'


class Tour:
    """Notes every console error, dialog and request that leaves the site."""

    def __init__(self, browser, chat, site, width, scheme):
        self.chat, self.site, self.faults = chat, site, []
        self._browser, self._options = (
            browser,
            {"viewport": {"width": width, "height": 800}, "color_scheme": scheme},
        )

    def open(self, person=None):
        page = self._browser.new_context(base_url=self.site.url, **self._options).new_page()
        page.on("console", lambda it: it.type == "error" and self.faults.append(it.text))
        page.on("pageerror", lambda it: self.faults.append(str(it)))
        page.on("dialog", lambda it: self.faults.append(it.message))
        page.on(
            "request", lambda it: it.url.startswith(self.site.url) or self.faults.append(it.url)
        )
        if person:
            page.goto(sign_in_path(self.chat.say(person, "/web")[0].text))
            self.check(page)
            self.press(page, "Sign in")
        return page

    def press(self, page, name):
        with page.expect_navigation():
            page.get_by_role("button", name=name, exact=True).press("Enter")

    def check(self, page):
        found = Axe().run(page).response["violations"]
        assert [
            (each["id"], each["nodes"][0]["html"])
            for each in found
            if each["impact"] in ("serious", "critical")
        ] == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
        assert page.locator("main img, main b").count() == 0
        assert self.faults == []

    def ask(self, page, text, kind, options=None):
        page.get_by_role("link", name="Ask", exact=True).click()
        page.get_by_label("Question").fill(text)
        page.get_by_label("Kind of answer").select_option(kind)
        if options:
            page.locator("[name=options]").fill(options)
        self.press(page, "Ask it")
        expect(page.locator("h1")).to_contain_text(text)

    def answer(self, page, *values):
        for box, value in zip(
            page.locator("form[data-kind] label input").all(), values, strict=True
        ):
            box.fill(value)
        page.get_by_label("Because").fill(MARKUP)
        self.press(page, "Save my answer")
        expect(page.get_by_role("status")).to_have_text("Your answer is saved.")


@pytest.fixture(params=[(375, "dark"), (1280, "light")], ids=["phone", "desktop"])
def tour(request, database_url):
    chromium = shutil.which("chromium") or pytest.fail("This needs Debian's chromium.")
    with (
        in_process(database_url) as chat,
        served(chat.rig) as site,
        sync_playwright() as playwright,
    ):
        chat.play("[in #team]\nana> /whoami\nraj> /whoami\nbo> /whoami")
        yield Tour(playwright.chromium.launch(executable_path=chromium), chat, site, *request.param)


def test_from_signing_in_to_a_shared_summary(tour):
    ana, raj, chat = tour.open("ana"), tour.open("raj"), tour.chat
    space = ana.url
    for kind, options, values in [
        ("yesno", None, ["70"]),
        ("choice", f"Acme\n{MARKUP}", ["60", "40"]),
        ("ordered", "Low\nMiddle\nHigh", ["20", "50", "30"]),
        ("multi", "EU\nUS", ["90", "80"]),
        ("date", None, ["2027-04-01", "2027-05-01", "2027-07-01"]),
        ("number", None, ["10", "20", "30"]),
    ]:
        tour.ask(ana, f"What about {MARKUP} as {kind}?", kind, options)
        tour.answer(ana, *values)
        tour.check(ana)

    # The axis runs from 0 to 40, so its end is a high of 40.
    high = ana.locator(".range circle").last
    high.hover()
    ana.mouse.down()
    box = ana.locator(".range").bounding_box()
    ana.mouse.move(box["x"] + box["width"] + 5, box["y"] + 24)
    ana.mouse.up()
    expect(ana.get_by_label("High (P90)")).to_have_value("40")
    tour.press(ana, "Save my answer")

    ana.get_by_role("link", name="Presenter's view").click()
    tour.press(ana, "Start a round")
    expect(ana.locator(".count")).to_have_text("1")
    raj.goto("/q/6")
    tour.answer(raj, "50", "60", "90")
    chat.say("bo", "/answer 6 20 30 45")
    expect(ana.locator(".count")).to_have_text("3")
    assert "60" not in ana.locator("main").inner_text()
    tour.check(ana)
    tour.press(ana, "Reveal")
    expect(ana.locator("main")).to_contain_text("raj is highest and ana is lowest")
    tour.check(ana)

    raj.reload()
    raj.get_by_text("Say what happened").click()
    raj.get_by_label("Outcome").fill("35")
    tour.press(raj, "Send it for review")
    chat.wait(days=1)
    ana.goto(f"{space}/review")
    tour.check(ana)
    tour.press(ana, "Approve")
    ana.goto("/q/1")
    ana.get_by_text("Say what happened").click()
    ana.get_by_label("Outcome").select_option("Yes")
    tour.press(ana, "Resolve it")
    expect(ana.locator(".facts")).to_contain_text("Resolved: Happened")
    chat.wait(seconds=1)

    for path in ("/q/6", f"{space}?status=all", f"{space}/ask", f"{space}/leaderboard", "/me"):
        ana.goto(path)
        tour.check(ana)
    ana.get_by_role("link", name="Inside your range").click()
    expect(ana.locator("tbody")).to_contain_text("Inside: 35")
    tour.check(ana)

    ana.goto(f"{space}/summary")
    tour.press(ana, "Make a link")
    tour.check(ana)
    executive = tour.open()
    executive.goto(ana.locator("#shared-link").input_value())
    expect(executive.locator("tbody tr")).to_have_text([re.compile(r"as number\?.*35", re.DOTALL)])
    tour.check(executive)
