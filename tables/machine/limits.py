"""A table's own limits, on top of the game's rules."""

from decimal import Decimal

from tables.machine.commands import Amount, EditBet, PlaceBet
from tables.machine.facts import Settings
from tables.rules.betting import check_bet
from tables.rules.money import Money, to_cents
from tables.rules.refusal import Refusal
from tables.rules.refusal import gettext_noop as _
from tables.rules.round import Bet
from tables.rules.ruleset import Rules


def cents(amount: Amount) -> int:
    return to_cents(Decimal(amount)) if amount else 0


def bet_in(sent: PlaceBet | EditBet) -> Bet | None:
    """None clears the box."""
    stakes = {name: stake for name, typed in sent.side_bets.items() if (stake := cents(typed))}
    bet = Bet(sent.box, cents(sent.bet), stakes, cents(sent.for_dealer))
    return bet if bet.amount or stakes or bet.for_dealer else None


def check_box_exists(settings: Settings, box: int) -> None:
    if box > settings.box_count:
        raise Refusal(_("This table has boxes 1 to {last}."), last=settings.box_count)


def check_can_be_played(settings: Settings, rules: Rules, bet: Bet) -> None:
    """Even a bet that is found on the felt must pass this."""
    check_box_exists(settings, bet.box)
    check_bet(rules, bet)
    if settings.kind == "credit" and bet.for_dealer:
        raise Refusal(_("At a credit table, tip the dealer from the balance."))


def limit_breach(settings: Settings, rules: Rules, bet: Bet) -> Refusal | None:
    if not settings.min_bet <= bet.amount <= settings.max_bet or bet.for_dealer > settings.max_bet:
        return Refusal(
            _("Bets at this table are {least} to {most}."),
            least=Money(settings.min_bet),
            most=Money(settings.max_bet),
        )
    for side_bet, stake in bet.side_bets.items():
        if not settings.min_side_bet <= stake <= settings.max_side_bet:
            return Refusal(
                _("{side_bet} takes {least} to {most}."),
                side_bet=rules.name_of(side_bet),
                least=Money(settings.min_side_bet),
                most=Money(settings.max_side_bet),
            )
    return None
