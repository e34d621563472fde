"""A platform with workspaces and real membership, which notes all that each person is handed."""

from collections import defaultdict
from itertools import count

from bot.messages import Channel, Incoming, Sender, Via
from bot.ports.chat import Membership, Traits

LIKE_SLACK = Traits(has_workspaces=True)
LIKE_TELEGRAM = Traits(whispers=False, writes_first=False)


class World:
    name = "chat"

    def __init__(self, traits):
        self.traits = traits
        self.members = defaultdict(set)  # by channel
        self.tenants = defaultdict(lambda: "home")  # by person or channel
        self.private = set()
        self.received = defaultdict(list)  # by person: replies, forms, pop-ups and errors
        self.buttons = []  # (where it is, its command), whoever it was drawn for
        self._ids = count()

    def send(self, rig, person, text, channel=None, via=Via.TYPED, *, wait=True, **more):
        tenant = self.tenants[person]
        where = channel and Channel(self.name, tenant, channel, channel, channel in self.private)
        incoming = Incoming(
            key=str(next(self._ids)),
            sender=Sender(self.name, tenant, person, person, handle=person),
            channel=where,
            at=rig.clock(),
            text=text,
            via=via,
            can_open_form=self.traits.whispers,
            **more,
        )
        handled = rig.run(rig.service.handle(incoming))
        self.received[person] += [handled.popup, handled.form, handled.errors, *handled.home]
        rig.run(rig.service.deliver(handled))
        if wait:
            rig.catch_up()
        return handled

    async def post(self, message_id, message):
        self.received["site"].append(message)

    def parts(self, message):
        async def send():
            to = message.to
            for person in [to.user] if to.user else self.members[to.channel]:
                self.received[person].append(message.reply)
            self.buttons += [
                (to.channel, each.command) for row in message.reply.buttons for each in row
            ]
            return str(next(self._ids))

        return [send]

    async def membership(self, channel, user):
        return Membership.MEMBER if user in self.members[channel.id] else Membership.ABSENT

    async def why_cannot_post(self, channel):
        return None

    async def is_private(self, channel):
        return channel.id in self.private

    async def remove(self, channel, message_id):
        return True
