"""A round as the editor shows it. Each touch gives a new sketch, and the table is not changed."""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from tables.blackjack.rules.decisions import check_may_decline, has_ended, objection
from tables.blackjack.rules.round import DECISIONS, Decision, Due, Round
from tables.blackjack.rules.script import Position, play
from tables.blackjack.rules.slots import place_in, slot_at
from tables.core.cards import Card
from tables.core.message import Message
from tables.core.refusal import Refusal
from tables.core.sentences import Question, Rule, Why
from tables.machine import commands as c
from tables.machine import limits
from tables.machine.editing import touches as t
from tables.machine.editing.evidence import Evidence, Key, Made, Out, Pin, evidence_in
from tables.machine.editing.stakes import Stakes
from tables.machine.editing.stating import edits_for, script_of
from tables.machine.editing.way import LOOSE, Way, in_the_way, peek_at
from tables.machine.editing.working_out import work_out
from tables.machine.prompts import place_name
from tables.machine.state import TableState


class Asked(NamedTuple):
    message: Message
    at: t.Lie
    #: With none, the card is to be named.
    answers: tuple[t.Did, ...] = ()


class Sketch:
    def __init__(self, evidence: Evidence, way: Way, stakes: Stakes) -> None:
        placed = [step for step in way.steps if isinstance(step, Out)]
        left = [card for card in evidence.cards if not way.has(card)]
        # The cards now have this order, so a pin need only hold a card to its hand.
        pins = {key: pin._replace(nth=None) for key, pin in evidence.pins.items()}
        self.evidence = replace(
            evidence, cards=(*placed, *left), pins=pins, latest=None, latest_is="as_it_was"
        )
        self.way, self.stakes = way, stakes
        self._loose = [card for card in left if not card.is_side]

    @classmethod
    def of(cls, table: TableState, *, is_paid: bool = False) -> "Sketch":
        evidence = evidence_in(table, is_paid=is_paid)
        return cls(evidence, _met(work_out(evidence)), Stakes())

    def after(self, touch: t.Touch) -> "Sketch":
        """The latest touch holds. Earlier ones give way if they cannot all be true."""
        stakes, evidence = self.stakes, self.evidence
        if isinstance(touch, c.EditBet | c.EditSkipped | c.EditInsurance):
            stakes, evidence = stakes.after(touch, evidence, self.position.round)
            return Sketch(evidence, _met(work_out(evidence)), stakes)
        way = work_out(said := self._with(touch, evidence))
        if way is None and (evidence.pins or evidence.said):
            way = work_out(said := self._with(touch, replace(evidence, pins={}, said={})))
        return Sketch(said, _met(way), stakes)

    @cached_property
    def position(self) -> Position:
        return play(self.evidence.table.rules, script_of(self.evidence, self.way))

    @property
    def loose(self) -> list[Card | None]:
        return [card.face for card in self._rows_loose()]

    @property
    def edits(self) -> list[c.Edit]:
        return [*self.stakes.edits, *edits_for(self.evidence, self.way, self.stakes)]

    @property
    def question(self) -> Asked | None:
        if (blind := in_the_way(self.evidence, self.way)) is not None:
            loose = self._rows_loose()
            at = (
                t.Lie("loose", nth=loose.index(blind)) if blind in loose else t.Lie("dealer", nth=1)
            )
            return Asked(Question.WHICH_CARD(), at)
        return self._hit_or_double()

    def could_have(self, box: int, hand: int) -> list[Decision | None]:
        options: list[Decision | None] = [*DECISIONS, None]
        return [it for it in options if self._moments(t.Did(box, it, hand), is_open=True)]

    def _rows_loose(self) -> list[Out]:
        """With those that the table will hold until insurance is closed or the peek is keyed."""
        side = self.way.rows["side", 0][0]
        dealt = [it for it in self.evidence.cards if self.way.has(it) and it.key not in side]
        return dealt[self.position.cards_used :] + self._loose

    def _hit_or_double(self) -> Asked | None:
        """The same card lies there either way, and no key says which it was."""
        after = {turn.after: turn for turn in self.way.turns}
        for turn, card in pairwise([*self.way.steps, *self._loose[:1]]):
            if isinstance(turn, Out) or not isinstance(card, Out) or turn.made.decision != "hit":
                continue
            then, due = after.get(card.key), turn.due
            is_guess = then and (then.made.decision, then.how) == ("stand", "guessed")
            is_unkeyed = not then or then.how == "assumed" or self._stood_before(card, due)
            is_moved = card.key in self.evidence.pins and is_unkeyed
            is_last = not then or then.made.decision == "stand"
            is_open = turn.how in ("assumed", "guessed") and is_last and (is_guess or is_moved)
            if is_open and not objection("double", turn.round, due):
                nth = len(turn.round.hand_at(due).cards) - 1
                answers = (
                    t.Did(due.box, "hit", due.hand, nth),
                    t.Did(due.box, "double", due.hand, nth),
                )
                asked = Question.HIT_OR_DOUBLE(place=place_name(self.way.round, due))
                return Asked(asked, t.Lie("box", due.box, due.hand, nth + 1), answers)
        return None

    def _stood_before(self, card: Out, due: Due) -> bool:
        """A Stand that was keyed before the card was drawn may have been meant as Double."""
        early = (it for it in self.evidence.presses if card.drawn and it.cards_before <= card.key)
        return any((it.made.decision, it.went_to) == ("stand", due) for it in early)

    def _with(self, touch: t.CardTouch | t.Did | c.EditPeek, evidence: Evidence) -> Evidence:
        if isinstance(touch, c.EditPeek):
            return self._with_peek(touch.blackjack, evidence)
        if isinstance(touch, t.Did):
            return self._with_decision(touch, evidence)
        if isinstance(touch, t.AddCard):
            taken = [card.key for card in evidence.cards]
            new = Out(max([len(evidence.table.cards), *taken]) + 1, _face(touch.card))
            evidence = _with_pin(replace(evidence, cards=(*evidence.cards, new)), new, touch.to)
            is_drawn = touch.to.nth and self.way.rows.get(("box", touch.to.box), ())[1:]
            return replace(evidence, latest_is="drawn" if is_drawn else "new")
        card = self._card_at(touch.at)
        if isinstance(touch, t.MoveCard):
            return replace(_with_pin(evidence, card, touch.to), latest_is="moved")
        if isinstance(touch, t.ChangeCard):
            return _with_card(evidence, card._replace(face=_face(touch.card)))
        return replace(
            evidence,
            cards=tuple(it for it in evidence.cards if it.key != card.key),
            pins={key: pin for key, pin in evidence.pins.items() if key != card.key},
            said={key: made for key, made in evidence.said.items() if key != card.key},
        )

    def _with_peek(self, blackjack: bool, evidence: Evidence) -> Evidence:
        if self.way.round.peeked_blackjack is None:
            raise Refusal(Why.NO_PEEK)
        said, hole = replace(evidence, peek=blackjack), self._card_at(t.Lie("dealer", nth=1))
        if peek_at(said, self.way.round, hole) != blackjack:
            raise Refusal(Rule.CONTRADICTS_PEEK)
        return said

    def _with_decision(self, did: t.Did, evidence: Evidence) -> Evidence:
        moments = self._moments(did, is_open=True) or self._moments(did, is_open=False)
        if not moments:
            raise Refusal(Why.CANNOT_LIE_SO)
        key, round_, due = moments[0]
        made = None
        if did.decision:
            amount = None if did.amount is None else limits.cents(did.amount)
            if refusal := objection(did.decision, round_, due, amount):
                raise refusal
            check_may_decline(did.decision, round_, due, tuple(did.declined))
            slots = [self.stakes.as_it_lay(evidence, slot_at(did.box, it)) for it in did.declined]
            made = Made(did.decision, amount, tuple(map(place_in, slots)))
        pins = {key: Pin("box", did.box)} | evidence.pins
        was = next((turn.made.decision for turn in self.way.turns if turn.after == key), None)
        if "split" in (did.decision, was):
            # The box's hands are numbered afresh.
            pins |= {at: Pin("box", did.box) for at in pins if pins[at].box == did.box}
        return replace(evidence, pins=pins, said=evidence.said | {key: made}, latest=key)

    def _moments(self, did: t.Did, *, is_open: bool) -> list[tuple[Key, Round, Due]]:
        """When the hand may have made that decision, the likeliest first."""
        way = self.way
        hands = way.rows.get(("box", did.box), ())
        if did.hand >= len(hands) or not way.round.is_dealt or way.round.boxes[did.box].is_dead:
            return []
        keys, box = hands[did.hand], way.round.boxes[did.box]
        moments = {turn.after: (turn.round, turn.due) for turn in way.turns}
        if len(keys) > 1 and not has_ended(box.hands[did.hand], box, way.round.rules):
            moments.setdefault(keys[-1], (way.round, Due("decision", did.box, did.hand)))
        last = len(keys) - 1
        likeliest = {"split": [1, 0], "surrender": [1], "double": [last - 1 or 1, 1]}
        nths = likeliest.get(did.decision or "", [last, last - 1]) if did.nth is None else [did.nth]
        found = [(key, *moments[key]) for n in nths for key in keys[n : n + 1] if key in moments]
        return [
            it
            for it in found
            if not (is_open and did.decision and objection(did.decision, *it[1:]))
        ]

    def _card_at(self, at: t.Lie) -> Out:
        hands = self.way.rows.get((at.row, at.box if at.row == "box" else 0), ())
        if at.row == LOOSE[0]:
            hands = (tuple(card.key for card in self._rows_loose()),)
        if at.hand >= len(hands) or at.nth is None or at.nth >= len(hands[at.hand]):
            raise Refusal(Why.NO_CARD_THERE)
        return next(card for card in self.evidence.cards if card.key == hands[at.hand][at.nth])


def _met(way: Way | None) -> Way:
    if way is None:
        raise Refusal(Why.CANNOT_LIE_SO)
    return way


def _face(card: str) -> Card | None:
    return None if card == c.UNREAD else card


def _with_card(evidence: Evidence, card: Out) -> Evidence:
    return replace(
        evidence, cards=tuple(card if it.key == card.key else it for it in evidence.cards)
    )


def _with_pin(evidence: Evidence, card: Out, to: t.Lie) -> Evidence:
    if to.row == "box" and all(bet.box != to.box for bet in evidence.round.bets):
        raise Refusal(Why.BOX_HAS_NO_BET, box=to.box)
    is_side = to.row == "side" and evidence.table.hardware.has_side_reader
    pin = Pin(to.row, to.box if to.row == "box" else 0, to.hand, to.nth)
    said = {key: made for key, made in evidence.said.items() if key != card.key}
    evidence = _with_card(evidence, card._replace(is_side=is_side))
    return replace(evidence, pins=evidence.pins | {card.key: pin}, said=said, latest=card.key)
