"""Finding a person's channels without asking the platform about every one."""

import pytest

from adapters.terminal.clock import StillClock
from bot.services import access
from tests.dialogues.in_process import ChartsAsData
from tests.driving import MONDAY, Rig
from tests.privacy.world import LIKE_SLACK, World


class Counting(World):
    def __init__(self):
        super().__init__(LIKE_SLACK)
        self.asked = set()

    async def membership(self, channel, user):
        self.asked.add((channel.id, user))
        return await super().membership(channel, user)


@pytest.fixture
def world(database_url, monkeypatch):
    """Ana has asked in six channels. Bo is in all but the fifth, and has spoken in the first."""
    monkeypatch.setattr(access, "MOST_UNSEEN", 2)
    world = Counting()
    world.rig = Rig(database_url, world, StillClock(MONDAY), painter=ChartsAsData())
    try:
        for n in range(1, 7):
            world.members[f"c{n}"] = {"ana"} if n == 5 else {"ana", "bo"}
            world.send(world.rig, "ana", f"/ask Will {n} happen?", f"c{n}")
        world.send(world.rig, "bo", "/whoami", "c1")
        yield world
    finally:
        world.rig.stop()


def listed(world, text="/questions"):
    reply = world.send(world.rig, "bo", text).parcels[0].message.reply
    return [n for n in range(1, 7) if f"Will {n} happen?" in reply.text]


def test_a_list_covers_ones_own_channels_and_the_busiest(world):
    assert listed(world) == [1, 6]
    assert {channel for channel, user in world.asked if user == "bo"} == {"c1", "c5", "c6"}


def test_a_quiet_channel_is_reached_by_name_or_number_and_then_stays(world):
    assert listed(world, "/questions in:c2") == [2]
    assert listed(world, "/show 3") == [3]
    assert listed(world, "/questions in:c5") == []
    assert listed(world) == [1, 2, 3, 6]
