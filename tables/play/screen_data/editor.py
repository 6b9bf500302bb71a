"""What the editor shows after some touches. It is built from the machine's state alone, so it
holds no face-down value but one that its own user has typed."""

from collections.abc import Iterator
from decimal import Decimal
from hashlib import sha256
from typing import Annotated
from uuid import uuid4

import msgspec
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _
from msgspec import Meta, Struct

from tables.blackjack.rules.decisions import costs_of
from tables.blackjack.rules.round import Decision, Round
from tables.blackjack.rules.settlement import wagers_of
from tables.blackjack.rules.slots import FRONT
from tables.core.cards import Card
from tables.core.money import to_decimal
from tables.core.refusal import Refusal
from tables.machine import commands as c
from tables.machine.editing import Sketch
from tables.machine.editing.touches import MOST_TOUCHES, Did, Lie, Touch
from tables.machine.facts import Hardware
from tables.machine.state import TableState, table_of
from tables.play.screen_data.felt import BetView, Felt, Felts, bet_view
from tables.play.screen_data.preview import Preview, preview_of
from tables.play.store.change import Change
from tables.play.store.lookups import check_is_not_archived, paid_round
from tables.play.store.normalising import plainly
from tables.wording.sentences import say


class Touched(Struct, omit_defaults=True):
    #: Unless given, the round in play or else the last one.
    round: c.Number | None = None
    #: From the editor's first view, so that no touch is read against a round that has moved on.
    basis: Annotated[str, Meta(max_length=64)] = ""
    touches: Annotated[list[Touch], Meta(max_length=MOST_TOUCHES)] = []


class PaidFor(Struct):
    """A double or a split that bets behind could decline."""

    did: Did
    followers: list[int]


class HandPlayed(Struct):
    box: int
    hand: int
    did: Decision | None
    could_have: list[Decision | None]
    #: Its own double first, and then its box's splits.
    paid: list[PaidFor]


class CoverView(Struct):
    box: int
    place: int
    insurance: Decimal
    even_money: bool


class QuestionView(Struct):
    text: str
    at: Lie
    #: With none, the card at `at` is to be named.
    answers: tuple[Did, ...]


class EditorView(Struct, kw_only=True):
    round: int
    #: A digest of the round as recorded, which was so at the table's `seq`.
    basis: str
    seq: int
    felt: Felt
    loose: list[Card | None]
    #: Where the card last drawn lies, until anything is touched.
    last_card: Lie | None
    hands: list[HandPlayed]
    bets: list[BetView]
    covers: list[CoverView]
    dead_boxes: list[int]
    peek: bool | None
    #: These follow the round's own rules, which may no longer be the table's.
    side_bets: dict[str, str]
    bets_per_box: int
    has_side_cards: bool
    doubles_for_less: bool
    offers_even_money: bool
    question: QuestionView | None
    edits: list[c.Edit]
    #: Set once there is something to send. Otherwise `remark` may say what is lacking.
    preview: Preview | None = None
    remark: str = ""


class EditorAnswer(Struct, omit_defaults=True):
    shown: EditorView | None = None
    refusal: str = ""
    #: The round is no longer as the editor found it, so no touch holds.
    is_stale: bool = False


def editor_of(change: Change, touched: Touched) -> EditorAnswer:
    """`change` is only read."""
    try:
        table, is_paid = laid_out(change, touched.round)
        basis = _basis_of(table, is_paid)
        if touched.basis not in ("", basis):
            moved_on = gettext("The round has changed since you began, so nothing was recorded.")
            return EditorAnswer(refusal=moved_on, is_stale=True)
        sketch = Sketch.of(table, is_paid=is_paid)
        last_card = None if touched.touches else _last_card(sketch)
        for touch in touched.touches:
            sketch = sketch.after(plainly(touch))
    except Refusal as refusal:
        return EditorAnswer(refusal=say(refusal))
    shown = _view_of(sketch, basis, change.state.seq, last_card)
    if touched.touches and not shown.question:
        _add_preview(shown, change, table)
    return EditorAnswer(shown)


def laid_out(change: Change, number: int | None) -> tuple[TableState, bool]:
    """A table with that round on it, and whether the round has been paid."""
    state = change.state
    if state.round and number in (None, state.round.number):
        return state, False
    if number is None and state.last_round is None:
        raise Refusal(_("No round has been dealt yet."))
    number = state.round_number - 1 if number is None else number
    check_is_not_archived(change.table.code, number)
    paid = paid_round(change, number)
    if paid is None or paid.record.void is not None:
        raise Refusal(_("Round {round} is void, or was never dealt."), round=number)
    then = table_of(paid.record, paid.settings, paid.seated)
    # It says whether side cards came in the shoe's order.
    then.hardware = Hardware(devices=state.hardware.devices)
    return then, True


def _basis_of(table: TableState, is_paid: bool) -> str:
    cards = [(card.id, card.place, card.face) for card in table.cards]
    recorded = table.round_number, is_paid, cards, table.script(table.in_play()[0])
    return sha256(msgspec.json.encode(recorded)).hexdigest()


def _view_of(sketch: Sketch, basis: str, seq: int, last_card: Lie | None) -> EditorView:
    round_, due, asked = sketch.position.round, sketch.position.due, sketch.question
    rules, boxes, number = round_.rules, round_.boxes.values(), sketch.evidence.round.number
    return EditorView(
        round=number,
        basis=basis,
        seq=seq,
        felt=Felts(number, round_, wagers_of(round_), due).whole(),
        loose=sketch.loose,
        last_card=last_card,
        hands=_hands_of(sketch),
        bets=[bet_view(bet) for box in boxes for bet in box.bets],
        covers=_covers_on(round_),
        dead_boxes=[box.number for box in boxes if box.is_dead],
        peek=None if round_.hole == "turned" else round_.peeked_blackjack,
        side_bets={side_bet: rules.name_of(side_bet) for side_bet in rules.paytables},
        bets_per_box=rules.bets_per_box,
        has_side_cards=round_.side_cards_wanted > 0,
        doubles_for_less=rules.double_for_less,
        offers_even_money=rules.offers_even_money,
        question=asked and QuestionView(say(asked.message), asked.at, asked.answers),
        edits=sketch.edits,
    )


def _add_preview(shown: EditorView, change: Change, table: TableState) -> None:
    if not shown.edits:
        shown.remark = gettext("That is the round as it was recorded.")
        return
    try:
        command = c.Correct(id=uuid4(), round=shown.round, edits=shown.edits)
        shown.preview = preview_of(change, command, table)
    except Refusal as refusal:
        shown.remark = say(refusal)


def _lie_of(sketch: Sketch, key: int) -> Lie | None:
    for (row, box), hands in sketch.way.rows.items():
        for hand, keys in enumerate(hands):
            if key in keys:
                return Lie(row, box, hand, keys.index(key))
    return None


def _last_card(sketch: Sketch) -> Lie | None:
    cards = sketch.evidence.cards
    if sketch.loose:
        return Lie("loose", nth=len(sketch.loose) - 1)
    return _lie_of(sketch, cards[-1].key) if cards else None


def _hands_of(sketch: Sketch) -> list[HandPlayed]:
    paid = list(_paid_for(sketch))
    return [
        HandPlayed(
            box.number,
            index,
            hand.last_decision,
            sketch.could_have(box.number, index),
            [
                each
                for each in reversed(paid)
                if each.did.box == box.number
                and (each.did.decision == "split" or each.did.hand == index)
            ],
        )
        for box in sketch.position.round.boxes.values()
        for index, hand in enumerate(box.hands)
    ]


def _paid_for(sketch: Sketch) -> Iterator[PaidFor]:
    for turn in sketch.way.turns:
        decision, less, declined = turn.made
        followers = [it for it in costs_of(decision, turn.round, turn.due) if it != FRONT]
        if followers and (at := _lie_of(sketch, turn.after)):
            amount = None if less is None else str(to_decimal(less))
            yield PaidFor(Did(at.box, decision, at.hand, at.nth, amount, [*declined]), followers)


def _covers_on(round_: Round) -> list[CoverView]:
    return [
        CoverView(box.number, it, to_decimal(box.insurance.get(it, 0)), it in box.even_money)
        for box in round_.boxes.values()
        for it in sorted({*box.insurance, *box.even_money})
    ]
