"""How keys and cards reach the table, and what goes wrong on the way."""

from devices.readings import Button, CardRead, Gap, Misread
from tables.machine import commands as c
from tests.simulation.felt import DECK
from tests.simulation.screen import parts_of

DECISIONS = {
    "hit": c.Hit,
    "stand": c.Stand,
    "double": c.Double,
    "split": c.Split,
    "surrender": c.Surrender,
}


class Wiring:
    def __init__(self, table, venue, luck):
        self.table, self.venue, self.luck = table, venue, luck
        #: The readings that wait while the link is down.
        self.spool, self.is_keying_too = None, False

    def drop_link(self):
        self.spool, self.is_keying_too = [], self.luck.chance.random() < 0.5
        self.table.link_down()

    def restore_link(self):
        if self.spool is not None:
            spooled, self.spool, self.is_keying_too = self.spool, None, False
            self.table.link_up(spooled)

    def press(self, decision, *, is_prompt=False):
        is_on_keypad = self.venue.has_keypad and decision in DECISIONS
        if is_on_keypad:
            self.read(Button(decision), after=0.2 if is_prompt else 2)
            if self.luck.slips_into("a double tap", 0.03):
                self.read(Button(decision), after=0.1)
        if not is_on_keypad or self.is_keying_too:
            self.send_decision("dealer", decision, pressed=is_prompt, after=0.2 if is_prompt else 2)

    def send_decision(self, who, decision, **fields):
        name, more = parts_of(decision)
        self.table.send(who, DECISIONS[name], **more, **fields)

    def read(self, reading, role="shoe", after=2):
        is_button = isinstance(reading, Button)
        rescans = self.venue.reader == "scanner" and not is_button
        delivery = self.table.spool(reading, "buttons" if is_button else role, rescans, after)
        self.pass_on(delivery)

    def pass_on(self, delivery, *found):
        """`found` is what the server would look up for it, if anything."""
        if self.spool is not None:
            self.spool.append((delivery, *found))
            return
        self.table.deliver(delivery, *found)
        if self.luck.slips_into("a reading delivered twice", 0.004):
            self.table.deliver(delivery, *found)

    def send_card(self, card, role="shoe"):
        if self.venue.reader:
            is_quick = self.venue.reader == "scanner" and self.luck.chance.random() < 0.2
            self.read(CardRead(card), role, after=0.5 if is_quick else 2)
            self.say_how_many("two_cards")
        if not self.venue.reader or self.is_keying_too:
            self.table.send("dealer", c.DealCard, card=card)

    def say_how_many(self, answer):
        """The dealer mostly sees the question about two scans at once."""
        is_asked = "two_cards" in self.table.screen.answers
        if is_asked and not self.luck.slips_into("a question overlooked", 0.2):
            self.table.send("dealer", c.Answer, answer=answer)

    def draw(self, card, kind):
        role = "side" if kind == "side" and self.venue.has_side_reader else "shoe"
        what, odds = ("a face-down card", 0.035) if kind == "hole" else ("a card", 0.008)
        if self.luck.slips_into(f"{what} recorded wrongly", odds):
            card = self.luck.chance.choice(DECK)
        if self.luck.slips_into("a card that is never recorded", 0.006):
            if self.venue.reader and self.luck.chance.random() < 0.5:
                self.read(Gap("lost_frame"))
        elif self.venue.reader and self.luck.slips_into(f"{what} not read", odds):
            self.read(Misread(), role)
            if kind != "hole":
                self.table.send("dealer", c.DealCard, card=card)
        else:
            self.send_card(card, role)
            if self.venue.reader == "scanner" and self.luck.slips_into("a card read twice", 0.008):
                self.read(CardRead(card), role, after=self.luck.chance.choice([0.3, 0.3, 1]))
                self.say_how_many("read_twice")
