"""Finds the way of playing a round that meets what was said, and departs least from the record.

It is a search for the cheapest path. The shoe's order and the moments at which keys were pressed
are trusted most. It sees no face-down value, since the table holds none.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from heapq import heappop, heappush
from itertools import count

from msgspec.structs import replace

from tables.blackjack.rules.betting import start_round
from tables.blackjack.rules.dealing import turn_hole_card, what_is_due
from tables.blackjack.rules.decisions import costs_of, objection
from tables.blackjack.rules.round import Due
from tables.blackjack.rules.slots import FRONT, place_in, slot_at
from tables.core.refusal import Refusal
from tables.machine import dealing
from tables.machine.editing.evidence import Evidence, Key, Made, Out
from tables.machine.editing.stakes import covered
from tables.machine.editing.way import (
    DEALERS,
    LOOSE,
    SIDE,
    Decide,
    Rows,
    Way,
    in_the_way,
    peek_at,
    row_of,
    with_card,
    with_decision,
)

# What each departure from the record costs.
NEARLY_NOTHING = 1
KEY_AT_ANOTHER_MOMENT = 10
CARD_LEFT_OVER = 15
FORGOTTEN_STAND = 20
WRONG_KEY = 30
FORGOTTEN_SPLIT = 35
UNLIKELY_PLAY = 40
UNFINISHED = 40
SHIFTED_HOLE_CARD = 45
CARD_OUT_OF_ORDER = 70
#: A search gives up after so many steps, about ten times what the worst slips take.
MOST_STEPS = 6_000

#: What may happen next. None is that the round has got no further.
_Next = Out | Decide | None


def work_out(evidence: Evidence) -> Way | None:
    return _Search(evidence).run()


class _Search:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.pins, self.presses = evidence, evidence.pins, evidence.presses
        self.by_key = {card.key: card for card in evidence.cards}
        self.timed = sum(1 << it.key for it in evidence.cards if it.drawn and not it.is_side)
        was = evidence.table.in_play()[0]
        self.is_turned = was.hole_turned or evidence.is_paid

    def run(self) -> Way | None:
        round_ = start_round(self.evidence.table.rules, self.evidence.round.bets)
        rows: Rows = {("box", box): ((),) for box in round_.boxes}
        way = Way(round_, what_is_due(round_), rows | {DEALERS: ((),), SIDE: ((),)})
        order, seen, cost = count(), set(), 0
        waiting: list[tuple[int, int, Way, _Next]] = []
        for _step in range(MOST_STEPS):
            if (state := _state_of(way)) not in seen and self._keeps_pins(way):
                seen.add(state)
                for more, option in self._options(way):
                    # Among equals, the way that has got furthest goes on.
                    heappush(waiting, (cost + more, -next(order), way, option))
            if not waiting:
                return None
            cost, _order, way, option = heappop(waiting)
            if option is None:
                return way
            way = with_card(way, option) if isinstance(option, Out) else with_decision(way, option)
            way = self._past_formalities(way)
        return None

    def _past_formalities(self, way: Way) -> Way:
        round_, due = way.round, way.due
        while due.step in ("insurance", "peek", "turn"):
            if due.step == "insurance":
                for slot, cover in self.evidence.round.insurance.items():
                    # One that these cards or bets do not allow is dropped.
                    with suppress(Refusal):
                        round_ = covered(round_, slot, cover)
                round_ = replace(round_, insurance_closed=True)
            elif due.step == "peek":
                peek = peek_at(self.evidence, round_, self._hole(way))
                round_ = replace(round_, peeked_blackjack=bool(peek))
            elif self.is_turned and (face := self._hole(way).face):
                round_ = turn_hole_card(round_, face)
            else:
                break
            due = what_is_due(round_)
        return way if round_ is way.round else way._replace(round=round_, due=due)

    def _waits_for_a_formality(self, way: Way) -> bool:
        """Whether play has not begun, and insurance is open or the peek unknown."""
        round_, is_closed = way.round, self.evidence.round.insurance_closed or self.is_turned
        has_peek = round_.peeked_blackjack is not None
        is_unpeeked = has_peek and peek_at(self.evidence, round_, self._hole(way)) is None
        return not way.turns and (is_unpeeked or (round_.insurance_closed and not is_closed))

    def _hole(self, way: Way) -> Out:
        return self.by_key[way.rows[DEALERS][0][1]]

    def _options(self, way: Way) -> Iterator[tuple[int, _Next]]:
        may_end = True
        if way.due.step == "decision":
            after = way.rows["box", way.due.box][way.due.hand][-1]
            if after in self.evidence.said:
                said = self.evidence.said[after]
                yield from self._as_said(way, said) if said else ()
                may_end = said is None
            else:
                yield from self._decisions(way)
                stands = dealing.stands_by_itself(self.evidence.table, way.round.hand_at(way.due))
                may_end = not stands or self._waits_for_a_formality(way)
        elif way.due.step not in ("turn", "pay"):
            for cost, card in self._cards(way):
                may_end = may_end and (card.key in self.pins or not _may_lie(card, way.due))
                if _may_lie(card, way.due):
                    yield cost, card
        if may_end and (at_the_end := self._cost_of_ending(way)) is not None:
            yield at_the_end, None

    def _cards(self, way: Way) -> Iterator[tuple[int, Out]]:
        """The next in the shoe's order, and the one just touched, which alone may leave it."""
        row, how = row_of(way.due), self.evidence.latest_is
        latest = None if how == "as_it_was" else self.evidence.latest
        is_side = row == SIDE and self.evidence.table.hardware.has_side_reader
        deck = [card for card in self.evidence.cards if card.is_side == is_side]
        left = [it for it in deck if not way.has(it) and self.pins.get(it.key, row)[:2] != LOOSE]
        for card in [it for it in left if it.key != latest][:1]:
            if self.pins.get(card.key, row)[:2] == row:
                yield 0, card
        for card in left:
            if card.key == latest and self.pins[latest][:2] == row:
                if how == "moved":
                    is_next = card is left[0] and not any(map(way.has, deck[deck.index(card) :]))
                    yield CARD_OUT_OF_ORDER * (not is_next), card
                elif how == "new" or way.round.is_dealt:
                    # It is likelier to have been missed late than early.
                    yield NEARLY_NOTHING * (len(way.rows[row][way.due.hand]) < 2), card

    def _as_said(self, way: Way, said: Made) -> Iterator[tuple[int, Decide]]:
        if made := self._allowed(way, said):
            yield 0, Decide(made, "said", way.presses_used)
            for cost, keyed in self._keyed(way):
                # A double ends its hand, so a Stand that was keyed for it is left for no other.
                is_own = self.presses[keyed.presses_used - 1].went_to == way.due
                is_spent = is_own and (keyed.made.decision, made.decision) == ("stand", "double")
                if keyed.made.decision == made.decision or is_spent:
                    yield cost, keyed._replace(made=made, how="said")

    def _decisions(self, way: Way) -> Iterator[tuple[int, Decide]]:
        hand, used = way.round.hand_at(way.due), way.presses_used
        if not objection("split", way.round, way.due):
            yield FORGOTTEN_SPLIT, Decide(Made("split"), "guessed", used)
        if dealing.stands_by_itself(self.evidence.table, hand):
            yield 0, Decide(Made("stand"), "assumed", used)
        else:
            cost = FORGOTTEN_STAND if hand.total > 11 else UNLIKELY_PLAY
            yield cost, Decide(Made("stand"), "guessed", used)
        cards = [it for _cost, it in self._cards(way) if it.face or it.key in self.pins]
        if cards and not objection("hit", way.round, way.due):
            if hand.total < 17 or hand.soft:
                is_held = not any(card.was_dealt for card in cards)
                yield NEARLY_NOTHING * is_held, Decide(Made("hit"), "assumed", used)
            else:
                yield UNLIKELY_PLAY, Decide(Made("hit"), "guessed", used)
        yield from self._keyed(way)

    def _keyed(self, way: Way) -> Iterator[tuple[int, Decide]]:
        """The next key that was pressed, or a later one if those before it were wrong."""
        for index, press in enumerate(self.presses[way.presses_used :], way.presses_used):
            earlier = self.timed & ((1 << press.cards_before) - 1)
            if made := self._allowed(way, press.made):
                cost = WRONG_KEY * (index - way.presses_used)
                cost += KEY_AT_ANOTHER_MOMENT * (way.used & self.timed != earlier)
                cost += NEARLY_NOTHING * (press.went_to != way.due)
                yield cost, Decide(made, "keyed", index + 1)
            if earlier & ~way.used:
                return

    def _allowed(self, way: Way, made: Made) -> Made | None:
        """The decision on this hand, without an amount or a decline that it cannot have here."""
        round_, due = way.round, way.due
        if objection(made.decision, round_, due):
            return None
        if made.amount and objection(made.decision, round_, due, made.amount):
            made = made._replace(amount=None)
        if not made.declined:
            return made
        slots = [slot_at(due.box, place) for place in made.declined]
        moved = filter(None, [self.evidence.new_slots.get(slot, slot) for slot in slots])
        places = set(map(place_in, moved)) & costs_of(made.decision, round_, due).keys()
        return made._replace(declined=tuple(sorted(places - {FRONT})))

    def _cost_of_ending(self, way: Way) -> int | None:
        """None if the round cannot end here, for what was said."""
        evidence, blind = self.evidence, in_the_way(self.evidence, way)
        left = [card for card in evidence.cards if not (way.has(card) or card.is_side)]
        # Nothing can be told of what comes after a card that is in the way.
        beyond = {it.key for it in left if blind and (it is blind or it.key != evidence.latest)}
        said = {key for key, made in evidence.said.items() if made} - beyond
        if said - {turn.after for turn in way.turns}:
            return None
        if not self._keeps_pins(way, self.pins.keys() - beyond):
            return None
        presses = self.presses[way.presses_used :]
        if blind:
            unused = sum(press.cards_before <= blind.key for press in presses)
            unmet = len(beyond & self.pins.keys())
            return SHIFTED_HOLE_CARD + WRONG_KEY * unused + CARD_OUT_OF_ORDER * unmet
        spare = sum(card.was_dealt and card.key not in self.pins for card in left)
        is_unfinished = evidence.is_paid and way.due.step != "pay"
        return WRONG_KEY * len(presses) + CARD_LEFT_OVER * spare + UNFINISHED * is_unfinished

    def _keeps_pins(self, way: Way, at_the_end: Collection[Key] = ()) -> bool:
        """Those on the boxes that have been played, and those that must be kept `at_the_end`."""
        due = way.due
        for key, pin in self.pins.items():
            is_end = key in at_the_end
            hands = way.rows.get(pin[:2], ())
            is_played = pin.row == "box" and way.round.is_dealt and not 0 < due.box <= pin.box
            if pin.row == "loose" or not (is_end or is_played):
                continue
            lies = [(hand, keys.index(key)) for hand, keys in enumerate(hands) if key in keys]
            if not lies and is_end and row_of(due) == pin[:2]:
                # The table is about to deal it there.
                is_due = due.step == "turn" or (due.step == "card" and not self.by_key[key].face)
                lies = [(due.hand, len(hands[due.hand]))] * is_due
            if not any(pin.hand in (None, hand) and pin.nth in (None, nth) for hand, nth in lies):
                return False
        return True


def _may_lie(card: Out, due: Due) -> bool:
    return due.step == "hole" or card.face is not None


def _state_of(way: Way) -> tuple[object, ...]:
    """All that the rest of the round depends on. Of two ways alike in it, the cheaper will do."""
    due, boxes = way.due, way.round.boxes
    played = [hand for box in boxes if not 0 < due.box <= box for hand in boxes[box].hands]
    is_any_live = any(not (it.is_bust or it.is_surrendered or it.is_blackjack) for it in played)
    to_play = [keys for (row, box), keys in way.rows.items() if row != "box" or 0 < due.box <= box]
    last = boxes[due.box].hands[due.hand].last_decision if due.box else None
    if not way.round.is_dealt:
        to_play = list(way.rows.values())
    return due, way.used, way.presses_used, is_any_live, last, *to_play
