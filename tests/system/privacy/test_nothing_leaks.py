"""Every command and every button, from each person who must not see something."""

import re
from datetime import timedelta

import pytest

from adapters.terminal.clock import StillClock
from bot.chat.command import DECLARED
from bot.core.context import Policy
from bot.messages import Via
from bot.ports.outside import Outside
from tests.support.driving import MONDAY, Rig
from tests.support.in_process import ChartsAsData
from tests.support.scripted import scripted_ai
from tests.system.privacy.world import LIKE_SLACK, LIKE_TELEGRAM, World

# Ana's answers, as text and as a chart's data; her own questions; and Dan's proposed outcome.
HIDDEN = (
    r"\b83%",
    r"\b0\.83\b",
    r"\b7,?771\b",
    "barometer",
    "abdicate",
    r"\b6,?161\b",
    "scuttlebutt",
)
# The AI's answers, and the evidence that Ana pasted for it.
HIDDEN += (r"\b37%|\b0\.37\b", r"\b8,?882\b", "seaweed", "tip-off")
# What the private channel holds, hidden or not.
PRIVATE = (*HIDDEN, "Zanzibar", "Initech", "secrets", r"\b4,?242\b", r"\b64%", "almanac")
ARGUMENTS = [
    "",
    *map(str, range(1, 8)),
    "#2 b",
    "#1 yes",
    "#3 1 2 3",
    "in:secrets",
    "in:~3",
    "1 in:~3",
    "in:workspace",
    "type:all status:all",
    "json",
    "all post",
    "3 ranges",
    "blind",
    "sort:move",
    "1-7 tag:x",
    "9",
    "11",
    "7-10 5 5 9 1",
    "#9 if:#7",
    "Will it? for:#1",
]
FOR_THE_AI = [
    f"{verb} {number} {words}"
    for verb, words in (("forecast", ""), ("forecast", "It is cloudy."), ("resolve", "It is done."))
    for number in range(1, 8)
]
ANSWERS = ("answer", "p", "sure", "answered", "fill", "picked", "because", "answers")


def think(request):
    """Its telltale figures are only for those of Ana's questions that stay unresolved."""
    hers = re.search("Zanzibar sign|in Zanzibar|Initech|abdicate", request.prompt)
    turned = re.search("is No|NOT", request.prompt)
    percent = (63 if turned else 37) if hers else 50
    evidence = re.search(r"Evidence E1.*?: (.*)", request.prompt)
    finding = {"quote": evidence and evidence[1], "evidence": "E1", "known_on": None}
    finding |= {"outcome": "exactly", "value": 5} if "How" in request.prompt else {"outcome": "yes"}
    said = finding | dict.fromkeys(("low", "middle", "high"), 8882 if hers else 5)
    said |= {"know_percent": 90, "private": False, "true_percent": 90, "percent": percent}
    fields = request.shape.model_fields
    if request.shape.__name__ == "Weighing":
        return dict.fromkeys(fields, 33)
    # Option A gets settled, which rightly shows everyone's figure for it.
    said |= {"A": 50, "B": percent} if "reason" in fields else {"A": finding, "B": finding}
    said |= dict.fromkeys(("early", "middle", "late"), "2030-01-01") if "late" in fields else {}
    said |= {"kind": "yesno", "question": "Will it?", "criteria": "Fairly.", "closes": "2030-01-01"}
    return said | {"reason": "of the seaweed" if hers else "of nothing"}


@pytest.fixture
def ai():
    return scripted_ai(think)


@pytest.fixture(params=[LIKE_SLACK, LIKE_TELEGRAM], ids=["whispers", "groups"])
def scene(request, database_url, ai):
    world = World(request.param)
    rig = Rig(
        database_url,
        world,
        StillClock(MONDAY),
        charts=ChartsAsData(),
        policy=Policy(ai_model="scripted", ai_allow=frozenset({"everyone"}), sync=True),
        outside=Outside(sync=world),
        ai=ai,
    )
    world.members["secrets"] = {"ana", "dan", "member", "leaver"}
    world.members["lobby"] = {"ana", "member", "leaver", "outsider"}
    world.members["elsewhere"] = {"stranger"}
    world.tenants["stranger"] = "away"
    world.private.add("secrets")
    yield world, rig
    rig.stop()
    assert not rig.faults.texts, rig.faults.texts[0]
    # No person's answer and no training question goes to the model either.
    assert not re.search(
        r"83%|barometer|scuttlebutt|7771|6161|4242|almanac|How big", ai.model.heard
    )


def set_up(world, rig, hide):
    world.send(rig, "ana", "/whoami", "secrets")
    for person in ("ana", "dan", "member", "leaver", "outsider", "stranger"):
        world.send(rig, person, "/daily 10:00")
    world.send(rig, "ana", "/whoami", "lobby")
    world.send(rig, "ana", "/daily 10:00", "secrets")
    for person, text, channel in [
        ("ana", "/settings ai:auto", "secrets"),
        ("ana", "/settings ai:on", None),
        ("ana", "/settings sync:on", "secrets"),
        ("ana", f"/ask Will Zanzibar sign? hide:{hide} closes:2w", "secrets"),
        ("ana", f"/ask Who joins? | Acme | Initech kind:multi hide:{hide}", "secrets"),
        ("ana", f"/ask How many in Zanzibar? hide:{hide}", "secrets"),
        ("ana", "/ask Did Zanzibar reply?", "secrets"),
        (
            "ana",
            "/ask How big is Zanzibar? truth:4242 source:almanac explanation:almanac in:secrets",
            None,
        ),
        ("ana", "/ask Will I abdicate? 83%", None),
        ("ana", f"/ask Will Zanzibar sign twice? if:#1 hide:{hide}", "secrets"),
        ("ana", f"/ask Will Zanzibar sign by {{date}}? dates:1 May, 1 Jun hide:{hide}", "secrets"),
        ("ana", f"/ask How many in Zanzibar? every:week hide:{hide}", "secrets"),
        ("ana", "/edit 9 for:#1", "secrets"),
        ("ana", "/answer 9-10 83 83", None),
        ("ana", "/answer 7 83", None),
        ("ana", "/answer 11 7771 7771 7771", None),
        ("ana", "/answer 1 83 because of the barometer", None),
        ("ana", "/answer 2 64 83 because of the barometer", None),
        ("ana", "/answer 3 7771 7771 7771", None),
        ("ana", "/answer 4 64", None),
        ("dan", "/answer 4 10", "secrets"),
        ("ana", "/answer 5 6161 6161 6161", None),
        ("leaver", "/answer 4 20", "secrets"),
        ("ana", "/ai forecast 6", None),
        ("ana", "/ai resolve 1 There was a tip-off.", None),
        ("dan", "/resolve 1 yes because of scuttlebutt", None),
    ]:
        world.send(rig, person, text, channel)
    world.members["secrets"].remove("leaver")
    world.received["leaver"].clear()
    rig.clock.now += timedelta(days=1)
    for text in ("/resolve 4 yes", "/resolve 2 a yes", "/show 1", "/show 3", "/review", "/score"):
        world.send(rig, "ana", text, "secrets")


def try_everything(world, rig, person, channel, without=()):
    for name in DECLARED:
        every = ARGUMENTS + FOR_THE_AI if name == "ai" else ARGUMENTS
        for arguments in every if name not in without else ():
            world.send(rig, person, f"/{name} {arguments}", channel, wait=False)
        rig.catch_up()
    world.send(rig, person, "/home", via=Via.HOME)
    # Buttons drawn for anyone are pressed where they lie, as a forged press would be.
    pressed = set()
    while waiting := [each for each in dict.fromkeys(world.buttons) if each not in pressed]:
        for where, command in waiting:
            pressed.add((where, command))
            if command.split()[0][1:] not in (*without, "forgetme", "link", "undo"):
                world.send(rig, person, command, where, Via.BUTTON)
    rig.clock.now += timedelta(days=1)
    rig.catch_up()
    assert len(pressed) > 80


def leaks(world, person, secrets):
    # A space's name is repeated only to someone who has just typed it.
    texts = (
        re.sub("(called |in:)secrets", "", repr(each)) for each in world.received[person] if each
    )
    return [text for text in texts if re.search("|".join(secrets), text)]


@pytest.mark.simulation
@pytest.mark.parametrize(
    ("scene", "person", "channel", "secrets"),
    # Each takes a minute, so those who are not members share the two sorts of platform out.
    [
        *(
            (each, "member", channel, HIDDEN)
            for each in (LIKE_SLACK, LIKE_TELEGRAM)
            for channel in ("secrets", None)
        ),
        (LIKE_SLACK, "outsider", "lobby", PRIVATE),
        (LIKE_TELEGRAM, "outsider", "lobby", PRIVATE),
        (LIKE_TELEGRAM, "outsider", None, PRIVATE),
        (LIKE_TELEGRAM, "leaver", "lobby", PRIVATE),
        (LIKE_SLACK, "leaver", None, PRIVATE),
        (LIKE_SLACK, "stranger", "elsewhere", PRIVATE),
    ],
    ids=lambda each: each if isinstance(each, str) else "whispers" if each is LIKE_SLACK else "",
    indirect=["scene"],
)
def test_a_hidden_or_private_value_is_in_nothing_that_they_receive(scene, person, channel, secrets):
    world, rig = scene
    set_up(world, rig, "close")
    try_everything(world, rig, person, channel)
    assert leaks(world, person, secrets) == []
    assert world.received["site"]
    assert leaks(world, "site", (*HIDDEN, "ana", "4242", "almanac")) == []


@pytest.mark.simulation
def test_what_a_member_does_in_another_channel_shows_it_nothing(scene):
    world, rig = scene
    set_up(world, rig, "close")
    try_everything(world, rig, "member", "lobby")
    assert leaks(world, "outsider", PRIVATE) == []


@pytest.mark.simulation
def test_case_5_whoever_has_not_answered_sees_no_value(scene):
    world, rig = scene
    set_up(world, rig, "answered")
    try_everything(world, rig, "member", "secrets", without=ANSWERS)
    assert leaks(world, "member", HIDDEN) == []


def test_the_search_for_leaks_finds_each_value_where_it_may_be_seen(scene):
    world, rig = scene
    set_up(world, rig, "no")
    world.send(rig, "ana", "/show 2", None)
    everything = repr(world.received["ana"])
    assert [each for each in PRIVATE if not re.search(each, everything)] == []
    world.send(rig, "member", "/show 1")
    assert leaks(world, "member", HIDDEN)
