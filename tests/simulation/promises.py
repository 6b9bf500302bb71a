"""What must hold after every step, whatever was sent."""

from collections import Counter
from datetime import UTC, datetime

import msgspec
from msgspec.structs import replace

from devices.readings import CardRead
from tables.audit.proof.offline.walk import Trail, Walk
from tables.blackjack.rules.slots import slot_at
from tables.core.refusal import Refusal
from tables.log.entries import Entry, link, read_entry
from tables.log.findings import Fault
from tables.log.steps import checkpoint_of, entries_of, rebuild
from tables.machine import commands as c
from tables.machine import events as e
from tables.machine.inputs import Read
from tables.play.store.face_down import feed
from tables.play.store.stored import MACHINE_VERSION
from tests.simulation.assumptions import Assumptions
from tests.simulation.by_place import ChipsByPlace
from tests.simulation.felt import DECK
from tests.simulation.screen import Wrong, spelt
from tests.simulation.two_people import TwoPeople

ANOTHER = dict(zip(DECK, DECK[17:] + DECK[:17], strict=True))
#: The log says in these why a reading of a card drew none.
NOT_DRAWN = ("reread_dropped", "card_set_aside", "reading_set_aside", "reading_while_rated")
_encode = msgspec.json.Encoder().encode


class Promises:
    def __init__(self, table, created):
        self.records, self.peeked = {}, set()
        self.walk = Walk(Trail(log="T1"), lambda number, _event: self.records.get(number))
        self.chips, self.two_people = ChipsByPlace(table), TwoPeople()
        self.assumptions = Assumptions()
        self.log_length, self.rebuilt, self.last_card = 0, None, None
        #: Gathers the log's text, if it is a list.
        self.texts = None
        self._log_alone(created)
        self.checkpoint(table)

    def checkpoint(self, table):
        self._log_alone(checkpoint_of(table, MACHINE_VERSION))
        if self.rebuilt != table:
            raise Wrong("A checkpoint does not hold the table.")
        # They never change here, and comparing them at every step would be slow.
        self.rebuilt.rules, self.rebuilt.settings = table.rules, table.settings

    def check_step(self, before, face_down, input_, steps, still_down, at, calendar):
        after = steps[-1].table
        told = [each for step in steps for each in step.logged]
        self._check_cards(before, after, input_, told, still_down)
        self._check_secrecy(before, after, face_down, input_, steps, told)
        self.chips.check_step(before, after, told)
        self.two_people.check_step(before, after, input_, told)
        self.assumptions.check_step(before, after, input_, told)
        self._log(entries_of(steps, "T1", at, calendar))
        # The rebuilt table is the log's own, so this also sees a state altered in place.
        if self.rebuilt != after:
            raise Wrong("The log does not rebuild the table.")

    def check_refusal(self, before, face_down, input_, refusal):
        if self.rebuilt != before:
            raise Wrong("A refusal changed the table.")
        if face_down.cards and _twin(before, face_down, input_) != str(refusal):
            raise Wrong("A refusal depends on a face-down card.")

    def check_round(self, table, record, truth, true):
        """`truth` is what should be recorded, and `true` the round itself. A void has neither."""
        script = record.script
        if truth is None:
            is_true = record.void is not None
        else:
            decisions = spelt(script.decisions, script.doubled_for, script.declined)
            parts = (script.cards, script.side_cards, decisions)
            is_true = record.void is None and tuple(map(list, parts)) == truth[:3]
        if not is_true:
            raise Wrong(f"Round {record.number} stands as {script}, but was truly {truth}.")
        nets = {slot_at(*at): net for at, net in true.nets.items()} if true else {}
        self.chips.check_round(table, record.number, nets)
        if true and (found := _bettors_in(record)) != (wanted := _true_bettors(true)):
            raise Wrong(f"Round {record.number} has owners and markers {found}, not {wanted}.")

    def check_the_end(self, table):
        self.walk.finish()

    def _log_alone(self, event):
        number, at = self.log_length + 1, datetime(2027, 1, 1, tzinfo=UTC)
        who = {"by": "Cutcard", "identity": "system", "source": "system"}
        place = {"v": 1, "log": "T1", "number": number, "round": None, "cause": number}
        self._log([Entry(at=at, kind=event.kind_name, event=event, **who, **place)])

    def _log(self, entries):
        texts = [_encode(entry).decode() for entry in entries]
        walk = self.walk
        try:
            for text in texts:
                walk.follow(text, link(walk.trail.head, text))
                for claim in walk.claims:
                    if claim.subject == "round":
                        self.records[claim.key] = claim.columns["record"]
                walk.claims.clear()
        except Fault as fault:
            raise Wrong(f"`verify` fails: {fault}") from None
        self.log_length += len(texts)
        if self.texts is not None:
            self.texts += texts
        self.rebuilt = rebuild(map(read_entry, texts), self.rebuilt)

    def _check_cards(self, before, after, input_, told, still_down):
        """Each card that was drawn has one place, until its round or its shoe ends."""
        places = {card.id: card for card in after.cards}
        if len(places) < len(after.cards):
            raise Wrong("A card is in two places.")
        if still_down.cards.keys() != {card.id for card in after.cards if card.is_hidden}:
            raise Wrong("The face-down values are not those of the face-down cards.")
        known = {card.id: card for card in before.cards}
        drawn, spent, may_end = _comings_and_goings(told)
        what = input_.what
        is_card = isinstance(what, Read) and isinstance(what.delivery.reading, CardRead)
        is_dropped = is_card and told[0].event.kind_name in NOT_DRAWN
        if (is_card or isinstance(what, c.DealCard)) and len(drawn) != (not is_dropped):
            raise Wrong("A card left the shoe, and was not recorded once.")
        if places.keys() - known.keys() - drawn or any(
            n > 1 or i in places for i, n in spent.items()
        ):
            raise Wrong("A card appeared.")
        for lost in (known.keys() | drawn) - places.keys() - spent.keys() - may_end:
            card = known.get(lost)
            if card is None or not (card.place in may_end or card.source == "unread"):
                raise Wrong(f"Card {lost} vanished.")

    def _check_secrecy(self, before, after, face_down, input_, steps, told):
        hole = before.hole
        shown = {each.event.event for each in told if isinstance(each.event, e.CardShown)}
        for step in steps:
            if step.logged[0].event in (e.PeekAnswered(True, True), e.PeekAnswered(False, True)):
                if step.table.hole.id in self.peeked:
                    raise Wrong("The shoe answered two peeks at one card.")
                self.peeked.add(step.table.hole.id)
        now = after.hole
        if now and now.face and not after.round.hole_turned and now.id >= input_.number:
            raise Wrong("The hole card was dealt face up.")
        is_given = after.round is None or after.round.hole_turned
        is_given = is_given or any(isinstance(each.event, e.ApprovalGiven) for each in told)
        if hole and hole.id in shown and not is_given:
            raise Wrong("The hole card was shown before it was turned, on one person's word.")
        # Only the steps up to the first value that is shown, or the peek, can be compared.
        card, neighbour = _card_in(input_.what), self.last_card
        self.last_card = card or neighbour
        is_seen = shown or any(isinstance(it.event, e.CardDrawn) and it.event.card for it in told)
        if card and before.is_open and not is_seen:
            # One twin parts two equal neighbours, and one makes them equal.
            others = {ANOTHER[ANOTHER[card]], neighbour or card}
        else:
            others = {None} if hole and hole.is_hidden else ()
        for other in others:
            twin = _twin(before, face_down, input_, other)
            if (
                isinstance(twin, str)
                or twin[0].table != steps[0].table
                or (_blanked(twin[0].logged) != _blanked(steps[0].logged))
            ):
                raise Wrong("An answer depends on a face-down card.")


def _bettors_in(record):
    """By box and place: whose bet it is, and the worth of its markers."""
    worth = Counter()
    for wager in record.replay()[1]:
        worth[wager.slot] += wager.free_stake
    bets = record.script.bets
    return {(bet.box, bet.place): (record.owners.get(bet.slot), worth[bet.slot]) for bet in bets}


def _true_bettors(true):
    return {at: (bet.owner, true.markers(*at) * bet.amount) for at, bet in true.bets.items()}


def _comings_and_goings(told):
    """The cards drawn, those in ended rounds, and the cards and places that may have ended."""
    drawn, spent, may_end, set_aside = set(), Counter(), set(), set()
    for each in told:
        event = each.event
        if isinstance(event, e.CardDrawn):
            drawn.add(each.number)
        elif e.result_of(event):
            record = event.record
            spent.update(by.event for by in record.card_origins + record.side_card_origins)
            # What a paid round's amendment put in and did not need goes to the discards.
            may_end |= drawn if e.result_of(event).is_restated else {"discarded"}
        elif isinstance(event, e.ShoeEnded | e.Shuffled):
            may_end |= {"burned", "discarded", "removed"} | set_aside
        elif isinstance(event, e.CardBurned | e.CardShown | e.CardDiscarded | e.ReadingDropped):
            set_aside.add(event.event)
    return drawn, spent, may_end


def _card_in(what):
    given = what.delivery.reading if isinstance(what, Read) else what
    return given.card if isinstance(given, CardRead | c.DealCard) and given.card in DECK else None


def _twin(table, face_down, input_, card=None):
    """The same step with another value for every face-down card, and `card` for the input's."""
    cards = {id_: replace(it, card=ANOTHER[it.card]) for id_, it in face_down.cards.items()}
    what = input_.what
    if card and isinstance(what, c.DealCard):
        input_ = replace(input_, what=replace(what, card=card))
    elif card:
        other = replace(what.delivery.reading, card=card)
        input_ = replace(input_, what=replace(what, delivery=replace(what.delivery, reading=other)))
    try:
        return feed(table, replace(face_down, cards=cards), input_, str)[0]
    except Refusal as refusal:
        return str(refusal)


def _blanked(told):
    """Without commitments, and the values of burned cards whose shoe has ended."""
    hidden = e.CardDrawn | e.CardShown | e.ShoeEnded
    return [type(each.event) if isinstance(each.event, hidden) else each for each in told]
