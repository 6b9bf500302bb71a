"""A round's result as a round file states it, and whether a claimed one is true."""

from decimal import Decimal
from typing import Annotated

from msgspec import Meta, Struct, json

from tables.blackjack.rules.round import Round
from tables.blackjack.rules.settlement import FOR_DEALER, INSURANCE, MAIN, wagers_of
from tables.blackjack.rules.slots import FRONT
from tables.core.cards import parse_cards
from tables.core.money import to_decimal
from tables.core.refusal import Refusal
from tables.core.refusal import gettext_noop as _

Words = Annotated[str, Meta(max_length=4000)]
_encode = json.Encoder().encode


class HandResult(Struct):
    cards: Words
    outcome: str
    markers: int
    net: Decimal


class BehindResult(Struct, omit_defaults=True, kw_only=True):
    #: On all its hands.
    markers: int
    side_bets: dict[str, Decimal] = {}
    insurance: Decimal | None = None
    net: Decimal


class BoxResult(Struct, omit_defaults=True, kw_only=True):
    """`net` is the whole box's, and the other amounts are the front's."""

    box: int
    hands: list[HandResult]
    side_bets: dict[str, Decimal] = {}
    insurance: Decimal | None = None
    for_dealer: Decimal | None = None
    behind: list[BehindResult] = []
    net: Decimal

    def add_wager(
        self,
        place: int,
        kind: str,
        cents: int,
        cards: str = "",
        outcome: str = "",
        markers: int = 0,
    ) -> None:
        """Places must come in order. The last three values are a main wager's."""
        net = to_decimal(cents)
        self.net += net
        own: BoxResult | BehindResult = self
        if place != FRONT:
            if len(self.behind) < place - FRONT:
                self.behind.append(BehindResult(markers=0, net=Decimal()))
            own = self.behind[-1]
            own.net += net
        if kind == MAIN:
            if isinstance(own, BehindResult):
                own.markers += markers
            else:
                self.hands.append(HandResult(cards, outcome, markers, net))
        elif kind == INSURANCE:
            own.insurance = net
        elif kind == FOR_DEALER:
            self.for_dealer = net
        else:
            own.side_bets[kind] = net


class Result(Struct):
    dealer: Words
    boxes: list[BoxResult]


def result_of(round_: Round) -> Result:
    boxes = {number: BoxResult(box=number, hands=[], net=Decimal()) for number in round_.boxes}
    for it in wagers_of(round_):
        if it.kind == MAIN:
            hand = round_.boxes[it.box].hands[it.hand]
            cards, outcome = " ".join(hand.cards), it.outcome or ""
            boxes[it.box].add_wager(it.place, MAIN, it.net, cards, outcome, len(hand.markers))
        else:
            boxes[it.box].add_wager(it.place, it.kind, it.net)
    return Result(" ".join(round_.dealer), list(boxes.values()))


def check_claim(claim: Result, result: Result) -> None:
    if _encode(claim) == _encode(result):
        return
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
        "dealer": " ".join(parse_cards(result.dealer)),
        "boxes": sorted(box.box for box in result.boxes),
    }
    for box in result.boxes:
        nets: dict[str, Decimal | None] = {}
        for number, hand in enumerate(box.hands, start=1):
            facts[f"box {box.box} hand {number} cards"] = " ".join(parse_cards(hand.cards))
            facts[f"box {box.box} hand {number} outcome"] = hand.outcome.strip().lower()
            facts[f"box {box.box} hand {number} markers"] = hand.markers
            nets[f"hand {number} net"] = hand.net
        for place, behind in enumerate(box.behind, start=FRONT + 1):
            facts[f"box {box.box} place {place} markers"] = behind.markers
            nets |= {f"place {place} {name}": net for name, net in _nets_in(behind).items()}
        for name, net in (nets | {FOR_DEALER: box.for_dealer} | _nets_in(box)).items():
            if net is not None:
                # Comparing a signalling NaN would raise.
                facts[f"box {box.box} {name}"] = net if net.is_finite() else str(net)
    return facts


def _nets_in(own: BoxResult | BehindResult) -> dict[str, Decimal | None]:
    side_bets = {f"side bet {name.lower()}": net for name, net in own.side_bets.items()}
    return {**side_bets, INSURANCE: own.insurance, "net": own.net}
