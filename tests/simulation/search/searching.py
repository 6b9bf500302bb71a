"""Tries every sequence of a dealer's actions from one moment of a round, before a witness."""

import re
from collections import Counter
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from devices.protocol import Delivery
from devices.readings import Button
from tables.core.refusal import Refusal
from tables.machine import events as e
from tables.machine.commands import Command
from tables.machine.inputs import Found, Input, PaidRound, Read
from tables.machine.state import TableState
from tables.play.store.face_down import FaceDown, feed
from tests.simulation.one_person import Witness
from tests.simulation.pure_table import PEOPLE, SPOOL, PureTable, spelt_out
from tests.simulation.screen import Wrong
from tests.simulation.search.actions import LATER

# Events are numbered from here, so that a number or a time can be told by its length.
FIRST_EVENT = 7_000_000
_EVENT, _TIME = re.compile(rb"\b7\d{6}\b"), re.compile(rb"\b18\d{8}(?:\.\d+)?")


class Moment(NamedTuple):
    table: TableState
    face_down: FaceDown
    witness: Witness
    now: float
    number: int
    #: What led to it.
    path: tuple = ()

    @classmethod
    def opening(cls, venue):
        opened = PureTable(venue)
        return cls(opened.state, opened.face_down, Witness(), opened.now, FIRST_EVENT)

    def after(self, action):
        """None if the table refuses. Raises `Wrong` if it should have."""
        now, what, who = self.now + action.after, action.what, "dealer"
        if not isinstance(what, Command):
            role = "buttons" if isinstance(what, Button) else "shoe"
            what, who = Read(SPOOL, Delivery(self.number, now, role, what, False)), "agent"
        last = self.table.last_round
        found = Found(
            signer=action.signer and PEOPLE[action.signer][0],
            sitting=max(self.table.sittings, default=0) + 1,
            paid=last and PaidRound(last, 1, self.table.settings, {}),
        )
        input_ = Input(what, *PEOPLE[who], now, self.number, None, found)
        try:
            steps, face_down = feed(self.table, self.face_down, input_, str)
        except Refusal:
            return None
        table, told = steps[-1].table, [each for step in steps for each in step.logged]
        path = (*self.path, action)
        try:
            if any(isinstance(each.event, e.ApprovalGiven) for each in told):
                raise Wrong("One person alone approved a request.")
            witness = self.witness.watch(self.table, table, input_, told)
        except Wrong as wrong:
            lines = [f"after {each.after} s: {spelt_out(each.what)}" for each in path]
            raise Wrong("\n".join([str(wrong), *lines])) from None
        return Moment(table, face_down, witness, now, self.number + len(told), path)

    def key(self):
        """The same for two moments that differ only in their numbering, notices and old times."""
        table = self.table
        unread = dict.fromkeys(("rules", "seq", "notice", "last_press", "hardware"))
        round_ = table.round and replace(
            table.round, flags=(), told=(), markers_told={}, stakes_told=None
        )
        cards = [card for card in table.cards if card.place != "removed"]
        hidden = [self.face_down.cards[card.id].card for card in cards if card.is_hidden]
        parts = replace(table, round=round_, cards=cards, **unread), hidden, self.witness
        text = msgspec.json.encode(parts)
        ranks = {it: b"#%d" % rank for rank, it in enumerate(sorted(set(_EVENT.findall(text))))}
        text = _TIME.sub(lambda at: b"%.1f" % min(self.now - float(at[0]), LATER), text)
        return hash(_EVENT.sub(lambda number: ranks[number[0]], text))


def search(start, actions, depth=4):
    """Raises `Wrong` with a shortest sequence. Otherwise counts the actions and the states."""
    tally, known, level = Counter(), {start.key()}, [start]
    for still_to_go in reversed(range(depth)):
        following = []
        for moment in level:
            for action in actions(moment.table):
                tally["actions tried"] += 1
                reached = moment.after(action)
                if reached and still_to_go and (key := reached.key()) not in known:
                    known.add(key)
                    following.append(reached)
        tally["states searched"] += len(level)
        level = following
    return tally
