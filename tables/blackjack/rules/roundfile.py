"""One line of a round file, to and from a script."""

import re
from decimal import Decimal
from typing import Annotated, Any, cast

from msgspec import Meta, Struct
from msgspec.structs import replace

from tables.blackjack.rules.betting import check_box_number
from tables.blackjack.rules.round import DECISIONS, Bet, Decision, Skipped
from tables.blackjack.rules.round_result import Result, Words, check_claim, result_of
from tables.blackjack.rules.ruleset import Rules, house_options, rules_for
from tables.blackjack.rules.script import Script, play, play_to_the_end
from tables.blackjack.rules.slots import FRONT, Slot, slot_at, slot_label
from tables.core.cards import WORD, parse_cards
from tables.core.message import Value
from tables.core.money import to_cents, to_decimal
from tables.core.refusal import Refusal
from tables.core.refusal import gettext_noop as _

_DECISIONS = frozenset(DECISIONS)
_DOUBLE_FOR_LESS = re.compile(r"double:([0-9]{1,12}(?:\.[0-9]{1,2})?)", re.IGNORECASE)


class BehindLine(Struct, omit_defaults=True):
    bet: Decimal
    side_bets: dict[str, Decimal] = {}
    insurance: Decimal | None = None
    #: Read only so that the rules can refuse it.
    for_dealer: Decimal | None = None
    even_money: bool = False
    player: str | int | None = None
    #: The decisions that it did not follow, counted from 0.
    declined: Annotated[list[int], Meta(max_length=100)] = []


class BoxLine(Struct, omit_defaults=True):
    box: int
    bet: Decimal
    side_bets: dict[str, Decimal] = {}
    insurance: Decimal | None = None
    for_dealer: Decimal | None = None
    skipped: Skipped | None = None
    even_money: bool = False
    #: Who played it, by an id that lasts. Nothing in the rules depends on it.
    player: str | int | None = None
    #: Places 2 and 3.
    behind: list[BehindLine] = []

    def by_slot(self) -> "dict[Slot, BoxLine | BehindLine]":
        lines: list[BoxLine | BehindLine] = [self, *self.behind]
        return {slot_at(self.box, place): it for place, it in enumerate(lines, start=FRONT)}


class RoundLine(Struct, omit_defaults=True, kw_only=True):
    id: str | int | None = None
    game: str
    rules: dict[str, Any] = {}
    boxes: list[BoxLine]
    cards: Words = ""
    side_cards: Words = ""
    decisions: Words = ""
    void: str | None = None
    result: Result | None = None


def settle(line: RoundLine) -> Result:
    """Plays the line, and holds it to the result that it claims."""
    result = result_of(play_to_the_end(_rules_of(line), script_of(line)))
    if line.result:
        check_claim(line.result, result)
    return result


def script_of(line: RoundLine) -> Script:
    bets, insurance, even_money, declines = [], {}, [], []
    for box in line.boxes:
        lines: tuple[BoxLine | BehindLine, ...] = (box, *box.behind)
        for place, own in enumerate(lines, FRONT):
            bets.append(bet := _bet_of(own, box, place))
            if own.insurance:
                insurance[bet.slot] = _cents(own.insurance, box, place)
            if own.even_money:
                even_money.append(bet.slot)
            if isinstance(own, BehindLine):
                declines += [(bet, index) for index in own.declined]
    cards, side_cards = parse_cards(line.cards), parse_cards(line.side_cards)
    decisions, doubled_for = _decisions_in(line.decisions)
    script = Script(
        tuple(bets),
        cards,
        side_cards,
        decisions,
        insurance,
        even_money=tuple(even_money),
        doubled_for=doubled_for,
    )
    return _with_declines(_rules_of(line), script, declines) if declines else script


def line_of(id_: str, rules: Rules, script: Script, void: str | None = None) -> RoundLine:
    """A finished or void round, as `settle` takes it."""
    result = None if void is not None else result_of(play_to_the_end(rules, script))
    return replace(inputs_of(id_, rules, script), void=void, result=result)


def inputs_of(id_: str, rules: Rules, script: Script) -> RoundLine:
    return RoundLine(
        id=id_,
        game=rules.game,
        rules=house_options(rules),
        boxes=_box_lines(rules, script),
        cards=" ".join(card or "??" for card in script.cards),
        side_cards=" ".join(script.side_cards),
        decisions=" ".join(_words_for_decisions(script)),
    )


def _bet_of(own: BoxLine | BehindLine, box: BoxLine, place: int) -> Bet:
    side_bets = _side_bets_of(own, box, place) if own.side_bets else {}
    for_dealer = _cents(own.for_dealer, box, place) if own.for_dealer else 0
    skipped = box.skipped if own is box else None
    return Bet(box.box, _cents(own.bet, box, place), side_bets, for_dealer, skipped, place)


def _side_bets_of(own: BoxLine | BehindLine, box: BoxLine, place: int) -> dict[str, int]:
    stakes = {name.lower(): _cents(stake, box, place) for name, stake in own.side_bets.items()}
    if len(stakes) < len(own.side_bets):
        raise Refusal(_("Box {box} lists a side bet twice."), box=_label(box, place))
    return stakes if all(stakes.values()) else {name: it for name, it in stakes.items() if it}


def _cents(amount: Decimal, box: BoxLine, place: int) -> int:
    try:
        return to_cents(amount)
    except ValueError as fault:
        raise Refusal(
            _("Box {box} stakes {amount}. {fault}"),
            box=_label(box, place),
            amount=str(amount)[:20],
            fault=fault,
        ) from None


def _label(box: BoxLine, place: int) -> Value:
    check_box_number(box.box)
    return slot_label(slot_at(box.box, place))


def _rules_of(line: RoundLine) -> Rules:
    return rules_for(line.game.strip().lower(), line.rules)


def _boxes_that_decided(rules: Rules, script: Script) -> list[int]:
    return [due.box for due in play(rules, replace(script, insurance_closed=True)).decided]


def _with_declines(rules: Rules, script: Script, declines: list[tuple[Bet, int]]) -> Script:
    boxes = dict(enumerate(_boxes_that_decided(rules, script)))
    declined: dict[int, tuple[int, ...]] = {}
    for bet, index in declines:
        if boxes.get(index) != bet.box:
            raise Refusal(
                _("Box {box} declines decision {index}, counting from 0, which was not its box's."),
                box=slot_label(bet.slot),
                index=index,
            )
        declined[index] = tuple(sorted({*declined.get(index, ()), bet.place}))
    return replace(script, declined=declined)


def _box_lines(rules: Rules, script: Script) -> list[BoxLine]:
    boxes: dict[int, BoxLine] = {}
    deciders = _boxes_that_decided(rules, script) if script.declined else []
    for bet in script.bets:
        insurance = script.insurance.get(bet.slot)
        stakes: dict[str, Any] = {
            "bet": to_decimal(bet.amount),
            "side_bets": {name: to_decimal(stake) for name, stake in bet.side_bets.items()},
            "insurance": to_decimal(insurance) if insurance else None,
            "for_dealer": to_decimal(bet.for_dealer) if bet.for_dealer else None,
            "even_money": bet.slot in script.even_money,
        }
        if bet.place == FRONT:
            boxes[bet.box] = BoxLine(bet.box, skipped=bet.skipped, **stakes)
            continue
        declined = [
            index
            for index, box in enumerate(deciders)
            if box == bet.box and bet.place in script.declined.get(index, ())
        ]
        boxes[bet.box].behind.append(BehindLine(declined=declined, **stakes))
    return list(boxes.values())


def _words_for_decisions(script: Script) -> list[str]:
    words: list[str] = list(script.decisions)
    for index, amount in script.doubled_for.items():
        words[index] += f":{to_decimal(amount)}"
    return words


def _decisions_in(text: str) -> tuple[tuple[Decision, ...], dict[int, int]]:
    if _DECISIONS.issuperset(words := text.split()):
        return cast(tuple[Decision, ...], tuple(words)), {}
    words, doubled_for = WORD.findall(text), {}
    for index, word in enumerate(words):
        if for_less := _DOUBLE_FOR_LESS.fullmatch(word):
            words[index], doubled_for[index] = "double", to_cents(Decimal(for_less[1]))
    return tuple(map(_decision, words)), doubled_for


def _decision(word: str) -> Decision:
    if word.lower() not in DECISIONS:
        raise Refusal(
            _("“{word}” is not a decision. Use hit, stand, double, split or surrender."),
            word=word[:20],
        )
    return cast(Decision, word.lower())
