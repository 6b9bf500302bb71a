"""One line of a round file, to and from a script."""

import re
from decimal import Decimal
from typing import Annotated, Any, cast

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from tables.rules.cards import Card, parse_card
from tables.rules.money import to_cents, to_decimal
from tables.rules.refusal import Refusal
from tables.rules.refusal import gettext_noop as _
from tables.rules.round import DECISIONS, Bet, Decision, Round, Skipped
from tables.rules.ruleset import Rules, house_options, rules_for
from tables.rules.script import Script, play_to_the_end
from tables.rules.settlement import FOR_DEALER, INSURANCE, MAIN, wagers_of

Words = Annotated[str, Meta(max_length=4000)]
_WORD = re.compile(r"[^\s,;]+")


class HandResult(Struct):
    cards: Words
    outcome: str
    markers: int
    net: Decimal


class BoxResult(Struct, omit_defaults=True, kw_only=True):
    box: int
    hands: list[HandResult]
    side_bets: dict[str, Decimal] = {}
    insurance: Decimal | None = None
    for_dealer: Decimal | None = None
    net: Decimal


class Result(Struct):
    dealer: Words
    boxes: list[BoxResult]


class BoxLine(Struct, omit_defaults=True):
    box: int
    bet: Decimal
    side_bets: dict[str, Decimal] = {}
    insurance: Decimal | None = None
    for_dealer: Decimal | None = None
    skipped: Skipped | None = None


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
    rules = rules_for(line.game.strip().lower(), line.rules)
    result = result_of(play_to_the_end(rules, script_of(line)))
    if line.result and line.result != result:
        _check_claim(_tidied(line.result), result)
    return result


def script_of(line: RoundLine) -> Script:
    try:
        bets = tuple(_bet_of(box) for box in line.boxes)
        insurance = {box.box: to_cents(box.insurance) for box in line.boxes if box.insurance}
    except ValueError as fault:
        raise Refusal("{fault}", fault=fault) from None
    return Script(
        bets,
        _cards_in(line.cards),
        _cards_in(line.side_cards),
        tuple(_decision(word) for word in _WORD.findall(line.decisions)),
        insurance,
    )


def line_of(id_: str, rules: Rules, script: Script, void: str | None = None) -> RoundLine:
    """A finished or void round, as `settle` takes it."""
    return RoundLine(
        id=id_,
        game=rules.game,
        rules=house_options(rules),
        boxes=[_box_line(bet, script.insurance.get(bet.box, 0)) for bet in script.bets],
        cards=" ".join(card or "??" for card in script.cards),
        side_cards=" ".join(script.side_cards),
        decisions=" ".join(script.decisions),
        void=void,
        result=None if void is not None else result_of(play_to_the_end(rules, script)),
    )


def result_of(round_: Round) -> Result:
    boxes = {number: BoxResult(box=number, hands=[], net=Decimal()) for number in round_.boxes}
    for wager in wagers_of(round_):
        box, net = boxes[wager.box], to_decimal(wager.net)
        box.net += net
        if wager.kind == MAIN:
            hand = round_.boxes[wager.box].hands[wager.hand]
            cards = " ".join(hand.cards)
            box.hands.append(HandResult(cards, str(wager.outcome), len(hand.markers), net))
        elif wager.kind == INSURANCE:
            box.insurance = net
        elif wager.kind == FOR_DEALER:
            box.for_dealer = net
        else:
            box.side_bets[wager.kind] = net
    return Result(" ".join(round_.dealer), list(boxes.values()))


def _bet_of(box: BoxLine) -> Bet:
    side_bets = {name.lower(): to_cents(stake) for name, stake in box.side_bets.items() if stake}
    for_dealer = to_cents(box.for_dealer) if box.for_dealer else 0
    return Bet(box.box, to_cents(box.bet), side_bets, for_dealer, box.skipped)


def _box_line(bet: Bet, insurance: int) -> BoxLine:
    return BoxLine(
        bet.box,
        to_decimal(bet.amount),
        {name: to_decimal(stake) for name, stake in bet.side_bets.items()},
        to_decimal(insurance) if insurance else None,
        to_decimal(bet.for_dealer) if bet.for_dealer else None,
        bet.skipped,
    )


def _cards_in(text: str) -> tuple[Card, ...]:
    return tuple(map(parse_card, _WORD.findall(text)))


def _decision(word: str) -> Decision:
    if word.lower() not in DECISIONS:
        raise Refusal(
            _("“{word}” is not a decision. Use hit, stand, double, split or surrender."),
            word=word[:20],
        )
    return cast(Decision, word.lower())


def _tidied(claim: Result) -> Result:
    """The same result, spelt and ordered as `result_of` would."""
    boxes = [
        replace(
            box,
            side_bets={name.lower(): net for name, net in box.side_bets.items()},
            hands=[
                replace(hand, cards=" ".join(_cards_in(hand.cards)), outcome=hand.outcome.lower())
                for hand in box.hands
            ],
        )
        for box in sorted(claim.boxes, key=lambda box: box.box)
    ]
    return Result(" ".join(_cards_in(claim.dealer)), boxes)


def _check_claim(claim: Result, result: Result) -> None:
    if claim.dealer != result.dealer:
        raise Refusal(
            _("The recorded result gives the dealer {claimed}, but the cards give {dealt}."),
            claimed=claim.dealer,
            dealt=result.dealer,
        )
    if len(claim.boxes) != len(result.boxes):
        raise Refusal(_("The recorded result does not list the boxes that were played."))
    for claimed, computed in zip(claim.boxes, result.boxes, strict=True):
        if claimed != computed:
            raise Refusal(
                _("The recorded result differs on box {box}, where the rules give {computed}."),
                box=computed.box,
                computed=msgspec.json.encode(computed).decode(),
            )
