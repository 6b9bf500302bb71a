"""One line of a round file, to and from a script."""

import re
from decimal import Decimal
from typing import Annotated, Any, cast

from msgspec import Meta, Struct, json
from msgspec.structs import replace

from tables.blackjack.rules.round import DECISIONS, Bet, Decision, Round, Skipped
from tables.blackjack.rules.ruleset import Rules, house_options, rules_for
from tables.blackjack.rules.script import Script, play_to_the_end
from tables.blackjack.rules.settlement import FOR_DEALER, INSURANCE, MAIN, wagers_of
from tables.core.cards import DECK, Card, parse_card
from tables.core.money import to_cents, to_decimal
from tables.core.refusal import Refusal
from tables.core.refusal import gettext_noop as _

Words = Annotated[str, Meta(max_length=4000)]
_CARDS, _DECISIONS = frozenset(DECK), frozenset(DECISIONS)
_encode = json.Encoder().encode
_WORD = re.compile(r"[^\s,;]+")
_DOUBLE_FOR_LESS = re.compile(r"double:([0-9]{1,12}(?:\.[0-9]{1,2})?)", re.IGNORECASE)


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

    def add_hand(self, cards: str, outcome: str, markers: int, cents: int) -> None:
        self.hands.append(HandResult(cards, outcome, markers, to_decimal(cents)))
        self.net += self.hands[-1].net

    def add_side_wager(self, kind: str, cents: int) -> None:
        net = to_decimal(cents)
        self.net += net
        if kind == INSURANCE:
            self.insurance = net
        elif kind == FOR_DEALER:
            self.for_dealer = net
        else:
            self.side_bets[kind] = net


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
    even_money: bool = False
    #: Who played it, by an id that lasts. Nothing in the rules depends on it.
    player: str | int | None = None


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
    if line.result and not _is_spelt_alike(line.result, result):
        _check_claim(line.result, result)
    return result


def script_of(line: RoundLine) -> Script:
    bets, insurance, even_money = [], {}, []
    for box in line.boxes:
        bets.append(_bet_of(box))
        if box.insurance:
            insurance[box.box] = _cents(box.insurance, box)
        if box.even_money:
            even_money.append(box.box)
    cards, side_cards = _cards_in(line.cards), _cards_in(line.side_cards)
    decisions, doubled_for = _decisions_in(line.decisions)
    return Script(
        tuple(bets),
        cards,
        side_cards,
        decisions,
        insurance,
        even_money=tuple(even_money),
        doubled_for=doubled_for,
    )


def line_of(id_: str, rules: Rules, script: Script, void: str | None = None) -> RoundLine:
    """A finished or void round, as `settle` takes it."""
    result = None if void is not None else result_of(play_to_the_end(rules, script))
    return replace(inputs_of(id_, rules, script), void=void, result=result)


def inputs_of(id_: str, rules: Rules, script: Script) -> RoundLine:
    return RoundLine(
        id=id_,
        game=rules.game,
        rules=house_options(rules),
        boxes=[_box_line(bet, script) for bet in script.bets],
        cards=" ".join(card or "??" for card in script.cards),
        side_cards=" ".join(script.side_cards),
        decisions=" ".join(_words_for_decisions(script)),
    )


def result_of(round_: Round) -> Result:
    boxes = {number: BoxResult(box=number, hands=[], net=Decimal()) for number in round_.boxes}
    for wager in wagers_of(round_):
        box = boxes[wager.box]
        if wager.kind == MAIN:
            hand = round_.boxes[wager.box].hands[wager.hand]
            box.add_hand(" ".join(hand.cards), str(wager.outcome), len(hand.markers), wager.net)
        else:
            box.add_side_wager(wager.kind, wager.net)
    return Result(" ".join(round_.dealer), list(boxes.values()))


def _bet_of(box: BoxLine) -> Bet:
    side_bets = _side_bets_on(box) if box.side_bets else {}
    for_dealer = _cents(box.for_dealer, box) if box.for_dealer else 0
    return Bet(box.box, _cents(box.bet, box), side_bets, for_dealer, box.skipped)


def _side_bets_on(box: BoxLine) -> dict[str, int]:
    stakes = {name.lower(): _cents(stake, box) for name, stake in box.side_bets.items()}
    if len(stakes) < len(box.side_bets):
        raise Refusal(_("Box {box} lists a side bet twice."), box=box.box)
    return {name: stake for name, stake in stakes.items() if stake}


def _cents(amount: Decimal, box: BoxLine) -> int:
    try:
        return to_cents(amount)
    except ValueError as fault:
        raise Refusal(
            _("Box {box} stakes {amount}. {fault}"),
            box=box.box,
            amount=str(amount)[:20],
            fault=fault,
        ) from None


def _box_line(bet: Bet, script: Script) -> BoxLine:
    insurance = script.insurance.get(bet.box)
    return BoxLine(
        bet.box,
        to_decimal(bet.amount),
        {name: to_decimal(stake) for name, stake in bet.side_bets.items()},
        to_decimal(insurance) if insurance else None,
        to_decimal(bet.for_dealer) if bet.for_dealer else None,
        bet.skipped,
        bet.box in script.even_money,
    )


def _cards_in(text: str) -> tuple[Card, ...]:
    words = text.split()
    return tuple(words if _CARDS.issuperset(words) else map(parse_card, _WORD.findall(text)))


def _words_for_decisions(script: Script) -> list[str]:
    words: list[str] = list(script.decisions)
    for place, amount in script.doubled_for.items():
        words[place] += f":{to_decimal(amount)}"
    return words


def _decisions_in(text: str) -> tuple[tuple[Decision, ...], dict[int, int]]:
    if _DECISIONS.issuperset(words := text.split()):
        return cast(tuple[Decision, ...], tuple(words)), {}
    words, doubled_for = _WORD.findall(text), {}
    for place, word in enumerate(words):
        if for_less := _DOUBLE_FOR_LESS.fullmatch(word):
            words[place], doubled_for[place] = "double", to_cents(Decimal(for_less[1]))
    return tuple(map(_decision, words)), doubled_for


def _decision(word: str) -> Decision:
    if word.lower() not in DECISIONS:
        raise Refusal(
            _("“{word}” is not a decision. Use hit, stand, double, split or surrender."),
            word=word[:20],
        )
    return cast(Decision, word.lower())


def _is_spelt_alike(claim: Result, result: Result) -> bool:
    return _encode(claim) == _encode(result)


def _check_claim(claim: Result, result: Result) -> None:
    claimed, computed = _facts_in(claim), _facts_in(result)
    for fact in computed | claimed:
        if claimed.get(fact) != computed.get(fact):
            raise Refusal(
                _("The recorded result differs in {fact}: it has {claimed}, not {computed}."),
                fact=fact[:60],
                claimed=str(claimed.get(fact, "none"))[:60],
                computed=computed.get(fact, "none"),
            )


def _facts_in(result: Result) -> dict[str, object]:
    """Each thing that a result states, by name, however it is spelt or ordered."""
    facts: dict[str, object] = {
        "dealer": " ".join(_cards_in(result.dealer)),
        "boxes": sorted(box.box for box in result.boxes),
    }
    for box in result.boxes:
        nets = {}
        for number, hand in enumerate(box.hands, start=1):
            facts[f"box {box.box} hand {number} cards"] = " ".join(_cards_in(hand.cards))
            facts[f"box {box.box} hand {number} outcome"] = hand.outcome.strip().lower()
            facts[f"box {box.box} hand {number} markers"] = hand.markers
            nets[f"hand {number} net"] = hand.net
        nets |= {f"side bet {name.lower()}": net for name, net in box.side_bets.items()}
        others = {INSURANCE: box.insurance, FOR_DEALER: box.for_dealer, "net": box.net}
        for name, net in (nets | others).items():
            if net is not None:
                # Comparing a signalling NaN would raise.
                facts[f"box {box.box} {name}"] = net if net.is_finite() else str(net)
    return facts
