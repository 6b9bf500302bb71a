"""What a side bet is shown of a round, and when that is enough to decide it."""

from tables.blackjack.rules.round import Box, Round
from tables.blackjack.rules.side_bets.bet import SideBet
from tables.blackjack.rules.side_bets.measures import Sight
from tables.blackjack.rules.slots import FRONT


def sight_of(bet: SideBet, box: Box, round_: Round, place: int) -> Sight:
    """What a side bet sees of the felt now, which may be too early to decide it."""
    blackjack = bet.reads_dealer_blackjack and round_.dealer_has_blackjack
    match bet.looks_at:
        case "box":
            return Sight(box.first_two, (), blackjack)
        case "box_and_up_card":
            return Sight(box.first_two, round_.dealer[:1], blackjack)
        case "box_and_dealer":
            return Sight(box.first_two, round_.dealer[:2], blackjack)
        case "box_and_side_cards":
            return Sight(box.first_two, round_.side_cards)
        case "dealer_hand":
            return Sight((), round_.dealer, blackjack)
        case "markers":
            return Sight(markers=box.markers_of(place))


def waits_for_second_card(bet: SideBet, box: Box, round_: Round) -> bool:
    """Whether the dealer's second card, which is not yet face up, could matter to it."""
    if len(round_.dealer) > 1:
        return False
    if bet.looks_at in ("box_and_dealer", "dealer_hand"):
        return True
    if not (bet.reads_dealer_blackjack and round_.dealer_may_have_blackjack):
        return False
    # Only markers differ from place to place, and they wait for no card.
    seen = sight_of(bet, box, round_, FRONT)
    return bet.best_line(seen) != bet.best_line(Sight(seen.box, seen.others, True))
