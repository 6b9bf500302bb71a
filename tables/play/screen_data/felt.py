"""The cards and wagers on the felt, with every total, amount and sentence worked out."""

from collections.abc import Collection
from decimal import Decimal

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _
from msgspec import Struct
from msgspec.structs import replace

from tables.blackjack.rules.record import RoundRecord, Source
from tables.blackjack.rules.round import DEALER, Bet, Box, Due, Hand, MarkerReason, Round
from tables.blackjack.rules.settlement import CHARLIE, EVEN_MONEY, MAIN, Wager
from tables.blackjack.rules.side_bets.bet import ratio_of
from tables.blackjack.rules.slots import FRONT, Slot, box_and_place, box_in, slot_at
from tables.core.cards import Card, count, make_blackjack
from tables.core.money import to_decimal
from tables.machine.state import TableState
from tables.wording.sentences import say, wager_name

_PLAIN_RESULTS = {
    "blackjack": _("Blackjack"),
    "bust": _("Bust"),
    "surrender": _("Surrendered"),
    "dead": _("Dead hand: bet returned"),
    "void": _("Void: bet returned"),
}


class Marker(Struct):
    reason: MarkerReason
    worth: Decimal


class Result(Struct):
    outcome: str
    text: str
    net: Decimal
    #: Stake plus winnings.
    returned: Decimal


class HandView(Struct, omit_defaults=True):
    cards: tuple[Card, ...]
    total: str
    is_active: bool = False
    is_doubled: bool = False
    stake: Decimal | None = None
    markers: list[Marker] = []
    result: Result | None = None
    #: A remark, such as that the hand stood because its player's time ran out.
    note: str = ""


class SideWager(Struct, omit_defaults=True):
    """A side bet, insurance, or a bet for the dealer."""

    id: str
    name: str
    stake: Decimal
    result: Result | None = None


class StakeView(Struct, omit_defaults=True):
    """What a bet has on one hand."""

    #: The hand, from 1.
    hand: int
    stake: Decimal
    markers: list[Marker] = []
    result: Result | None = None
    note: str = ""
    declined_double: bool = False


class PlaceView(Struct, omit_defaults=True):
    place: int
    #: A bet that declined a split has nothing on the new hand.
    stakes: list[StakeView]
    side_wagers: list[SideWager] = []
    net: Decimal | None = None


class BoxView(Struct, omit_defaults=True):
    """Its money is the front's, except for `behind`."""

    box: int
    hands: list[HandView]
    side_wagers: list[SideWager] = []
    #: Set once all of the bet's wagers are decided.
    net: Decimal | None = None
    behind: list[PlaceView] = []


class DealerView(Struct):
    cards: tuple[Card, ...]
    total: str
    has_face_down_card: bool
    is_active: bool


class Felt(Struct):
    round: int
    #: The round is over, and stays in view until the next one starts.
    is_over: bool
    is_void: bool
    dealer: DealerView
    side_cards: tuple[Card, ...]
    boxes: list[BoxView]


class BetView(Struct, omit_defaults=True):
    box: int
    bet: Decimal
    side_bets: dict[str, Decimal]
    for_dealer: Decimal
    place: int = FRONT
    #: The box and place where its player sits or stands, if that is elsewhere.
    player_at: tuple[int, int] | None = None


def bet_view(bet: Bet) -> BetView:
    side_bets = {name: to_decimal(stake) for name, stake in bet.side_bets.items()}
    amount, for_dealer = to_decimal(bet.amount), to_decimal(bet.for_dealer)
    player_at = box_and_place(bet.player_at) if bet.player_at else None
    return BetView(bet.box, amount, side_bets, for_dealer, bet.place, player_at)


def total_text(cards: tuple[Card, ...], *, from_split: bool = False) -> str:
    if not cards:
        return ""
    if make_blackjack(cards) and not from_split:
        return say(_("Blackjack"))
    total, soft = count(cards)
    if soft and total < 21 and len(cards) > 1:
        return say(_("Soft {total}"), total=total)
    return str(total)


class Felts:
    """One round's felt for each of its viewers, in the active language.

    A box's wagers are put into words once, and only if somebody sees them.
    """

    def __init__(
        self,
        number: int,
        round_: Round,
        wagers: list[Wager],
        due: Due | None,
        timed_out: Collection[Due] = (),
    ) -> None:
        """`due` is None for a round that has ended."""
        self._round, self._wagers, self._timed_out = round_, wagers, timed_out
        self._with_money: dict[int, BoxView] = {}
        active = (due.box, due.hand) if due and due.step in ("card", "decision") else None
        dealer = DealerView(
            round_.dealer, total_text(round_.dealer), round_.hole == "down", active == (DEALER, 0)
        )
        boxes = [_cards_on(box, active) for box in round_.boxes.values()]
        is_void = wagers[0].outcome == "void"
        self.cards = Felt(number, due is None, is_void, dealer, round_.side_cards, boxes)

    def whole(self) -> Felt:
        return replace(self.cards, boxes=[self._whole_box(box) for box in self.cards.boxes])

    def with_money_of(self, slots: Collection[Slot]) -> Felt:
        """Everybody's cards, and only those slots' wagers."""
        own = set(map(box_in, slots))
        boxes = [self._box_for(box, slots) if box.box in own else box for box in self.cards.boxes]
        return replace(self.cards, boxes=boxes)

    def _box_for(self, cards: BoxView, slots: Collection[Slot]) -> BoxView:
        whole = self._whole_box(cards)
        behind = [it for it in whole.behind if slot_at(cards.box, it.place) in slots]
        return replace(whole if slot_at(cards.box) in slots else cards, behind=behind)

    def _whole_box(self, cards: BoxView) -> BoxView:
        number = cards.box
        if number not in self._with_money:
            wagers = [wager for wager in self._wagers if wager.box == number]
            self._with_money[number] = whole = _with_wagers(cards, self._round, wagers)
            for due in self._timed_out:
                if due.box == number:
                    _note_timeout(whole.hands[due.hand])
        return self._with_money[number]


def felts_on_table(state: TableState) -> Felts | None:
    if state.round is None:
        return (
            felts_of_record(state.last_round) if state.last_round and state.records_rounds else None
        )
    in_play, position = state.in_play()
    timed_out = _timed_out(position.decided, [choice.source for choice in in_play.choices])
    felts = Felts(in_play.number, position.round, state.wagers, position.due, timed_out)
    dealer = felts.cards.dealer
    if in_play.hole_turned and dealer.has_face_down_card and state.hole and state.hole.face:
        # It was turned before an amendment, or it belies the peek. Either way it has been seen.
        cards = (*dealer.cards, state.hole.face)
        felts.cards.dealer = DealerView(cards, total_text(cards), False, False)
    return felts


def felts_of_record(record: RoundRecord) -> Felts:
    sources = [origin.source for origin in record.decision_origins]
    timed_out = _timed_out(record.played[0].decided, sources)
    return Felts(record.number, *record.replay(), None, timed_out)


def _timed_out(decided: tuple[Due, ...], sources: list[Source]) -> list[Due]:
    return [due for due, source in zip(decided, sources, strict=False) if source == "timed_out"]


def _note_timeout(hand: HandView) -> None:
    hand.note = say(_("Time ran out"))
    if hand.result:
        hand.result.text = say(_("Time ran out. {result}"), result=hand.result.text)


def _cards_on(box: Box, active: tuple[int, int] | None) -> BoxView:
    hands = [
        HandView(
            hand.cards,
            total_text(hand.cards, from_split=hand.from_split),
            active == (box.number, index),
            hand.last_decision == "double",
        )
        for index, hand in enumerate(box.hands)
    ]
    return BoxView(box.number, hands)


def _with_wagers(cards: BoxView, round_: Round, wagers: list[Wager]) -> BoxView:
    box = round_.boxes[cards.box]
    front, *behind = (
        _bet_on_felt(box, bet, round_, [wager for wager in wagers if wager.place == bet.place])
        for bet in box.bets
    )
    hands = [
        replace(hand, stake=own.stake, markers=own.markers, result=own.result, note=own.note)
        for hand, own in zip(cards.hands, front.stakes, strict=True)
    ]
    return BoxView(box.number, hands, front.side_wagers, front.net, behind)


def _bet_on_felt(box: Box, bet: Bet, round_: Round, wagers: list[Wager]) -> PlaceView:
    view = PlaceView(bet.place, [], [])
    for wager in wagers:
        stake = to_decimal(wager.stake)
        if wager.kind != MAIN:
            result = _result(wager, round_)
            name = wager_name(wager.kind, round_.rules)
            view.side_wagers.append(SideWager(wager.kind, name, stake, result))
            continue
        hand = box.hands[wager.hand]
        markers = [Marker(reason, to_decimal(bet.amount)) for reason in hand.markers]
        result = _result(wager, round_)
        note = say(_("Even money")) if bet.place in box.even_money else ""
        declined = _declined_double(bet, hand)
        view.stakes.append(StakeView(wager.hand + 1, stake, markers, result, note, declined))
    if all(wager.outcome for wager in wagers):
        view.net = to_decimal(sum(wager.net for wager in wagers))
    return view


def _declined_double(bet: Bet, hand: Hand) -> bool:
    """The double was paid for, and the bet has only what it had before."""
    is_paid = hand.last_decision == "double" and "double" not in hand.markers
    return is_paid and hand.stakes[bet.place] == (0 if "split" in hand.markers else bet.amount)


def _result(wager: Wager, round_: Round) -> Result | None:
    if wager.outcome is None:
        return None
    net, returned = to_decimal(wager.net), to_decimal(wager.stake + wager.net)
    return Result(wager.outcome, result_text(wager, round_), net, returned)


def result_text(wager: Wager, round_: Round) -> str:
    if wager.kind == MAIN:
        return _hand_text(wager, round_.boxes[wager.box].hands[wager.hand], round_)
    return _side_wager_text(wager, round_)


def _hand_text(wager: Wager, hand: Hand, round_: Round) -> str:
    if wager.outcome in _PLAIN_RESULTS:
        return say(_PLAIN_RESULTS[wager.outcome])
    if wager.line == CHARLIE:
        return say(_("{cards}-card Charlie: win"), cards=len(hand.cards))
    if wager.line == EVEN_MONEY:
        return say(_("Even money"))
    dealer = round_.dealer_total
    if round_.dealer_has_blackjack:
        sentence = _("Both have blackjack: push") if hand.is_blackjack else _("Dealer blackjack")
    elif wager.outcome == "push":
        sentence = _("Dealer {dealer}: push")
    elif wager.outcome == "win":
        sentence = _("Dealer busts: win") if dealer > 21 else _("{total} beats {dealer}: win")
    else:
        sentence = _("Dealer {dealer} beats {total}")
    return say(sentence, dealer=dealer, total=hand.total)


def _side_wager_text(wager: Wager, round_: Round) -> str:
    if wager.line and wager.kind in round_.rules.paytables:
        # A casino may have written the name, so it must never be used as a format string.
        name = gettext(round_.rules.side_bet(wager.kind).line(wager.line).name)
        wins, to = ratio_of(round_.rules.paytables[wager.kind][wager.line])
        return say(_("{line}, {wins} to {to}"), line=name, wins=wins, to=to)
    if wager.net:
        return say(_("Won") if wager.net > 0 else _("Lost"))
    return say(_("Returned"))
