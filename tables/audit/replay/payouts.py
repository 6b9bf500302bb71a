"""Every wager of an ended round, with the sum that gives its result."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext_noop as _

from tables.blackjack.rules.record import RoundRecord
from tables.blackjack.rules.round import Round
from tables.blackjack.rules.settlement import FOR_DEALER, INSURANCE, MAIN, Wager
from tables.blackjack.rules.side_bet_timing import sight_of
from tables.blackjack.rules.side_bets.bet import ratio_of
from tables.blackjack.rules.slots import Slot, slot_at
from tables.core.cards import Card
from tables.core.money import Money
from tables.play.screen_data.felt import result_text, total_text
from tables.wording.rounds import card_text
from tables.wording.sentences import amount_text, say, wager_name

_DECLINED = {"double": _("Declined the double"), "split": _("Declined the split")}


class Payout(NamedTuple):
    wager: Wager
    name: str
    #: The cards that decided the wager: the hand's, or all that a side bet looks at.
    cards: tuple[Card, ...]
    total: str
    result: str
    arithmetic: str

    @property
    def cards_text(self) -> str:
        return " ".join(map(card_text, self.cards))


def payouts_of(record: RoundRecord) -> Iterator[Payout]:
    round_, wagers = record.replay()
    declines = _declines(record)
    for wager in wagers:
        name, result = wager_name(wager.kind, round_.rules), result_text(wager, round_)
        total = ""
        if wager.kind == MAIN:
            hands = round_.boxes[wager.box].hands
            hand = hands[wager.hand]
            cards, total = hand.cards, total_text(hand.cards, from_split=hand.from_split)
            result = ". ".join([result, *dict.fromkeys(declines[wager.slot, wager.hand])])
            if len(hands) > 1:
                name = say(_("Hand {hand}"), hand=wager.hand + 1)
        else:
            cards = _cards_seen(wager, round_)
        yield Payout(wager, name, cards, total, result, _arithmetic(wager, round_))


def _declines(record: RoundRecord) -> dict[tuple[Slot, int], list[str]]:
    """What each bet did not follow, by its slot and hand."""
    declines, script = defaultdict(list), record.script
    for index, due in enumerate(record.played[0].decided):
        for place in script.declined.get(index, ()):
            said = say(_DECLINED[script.decisions[index]])
            declines[slot_at(due.box, place), due.hand].append(said)
    return declines


def _cards_seen(wager: Wager, round_: Round) -> tuple[Card, ...]:
    if wager.kind == FOR_DEALER or wager.outcome in ("void", "dead"):
        return ()
    if wager.kind == INSURANCE:
        return round_.dealer[:2]
    seen = sight_of(round_.rules.side_bet(wager.kind), round_.boxes[wager.box], round_, wager.place)
    return seen.box + seen.others + round_.dealer[len(seen.others) : 2] * seen.dealer_blackjack


def _arithmetic(wager: Wager, round_: Round) -> str:
    stake, net = Money(wager.stake), Money(wager.net)
    match wager.outcome:
        case "win" if wager.line and wager.kind in round_.rules.paytables:
            wins, to = ratio_of(round_.rules.paytables[wager.kind][wager.line])
            at_odds = f"{amount_text(stake)} × {wins}" + (f" ÷ {to}" if to > 1 else "")
            return _rounded(at_odds, net, wager, round_)
        case "win":
            return f"{_winning_sum(wager, round_)} = {amount_text(net)}"
        case "blackjack":
            times, over = round_.rules.blackjack_odds
            return _rounded(f"{amount_text(stake)} × {times} ÷ {over}", net, wager, round_)
        case "surrender":
            half = _rounded(f"{amount_text(stake)} ÷ 2", stake + net, wager, round_)
            return say(_("{half} goes back"), half=half)
    if not stake:
        return say(_("No money at stake: a marker costs nothing"))
    if not net:
        return say(_("{stake} goes back"), stake=stake)
    if -net < stake:
        sentence = _("Only the original bet of {lost} is taken, out of {stake}")
        return say(sentence, lost=Money(-net), stake=stake)
    if wager.free_stake:
        return say(_("{stake} is taken; a marker costs nothing"), stake=stake)
    return say(_("{stake} is taken"), stake=stake)


def _winning_sum(wager: Wager, round_: Round) -> str:
    if wager.kind != MAIN:
        return f"{amount_text(wager.stake)} × {wager.net // wager.stake}"
    box = round_.boxes[wager.box]
    terms = [say(_("{stake} staked"), stake=Money(wager.stake))] if wager.stake else []
    marker = say(_("{worth} marker"), worth=Money(box.bet_at(wager.place).amount))
    terms += [marker] * len(box.hands[wager.hand].markers)
    return f"({' + '.join(terms)}) × 1" if len(terms) > 1 else f"{terms[0]} × 1"


def _rounded(sum_: str, paid: int, wager: Wager, round_: Round) -> str:
    if not wager.rounding:
        return f"{sum_} = {amount_text(paid)}"
    return say(
        _("{sum} = {exact}, rounded to {paid} for chips of {chip}"),
        sum=sum_,
        exact=Money(paid - wager.rounding),
        paid=Money(paid),
        chip=Money(round_.rules.smallest_chip),
    )
