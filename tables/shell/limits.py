"""A table's own limits, on top of the game's rules."""

from collections.abc import Mapping

from django.utils.translation import gettext_noop as _

from tables.machine.commands import Amount
from tables.models import Table
from tables.rules.money import Money, in_chips
from tables.rules.refusal import Refusal
from tables.rules.round import Bet
from tables.rules.ruleset import Rules
from tables.wording import parse_amount, say


def parse_bet(box: int, amount: Amount, side_bets: Mapping[str, Amount], for_dealer: Amount) -> Bet:
    stakes = {name: parse_amount(str(stake)) for name, stake in side_bets.items()}
    staked = {name: stake for name, stake in stakes.items() if stake}
    return Bet(box, parse_amount(str(amount)), staked, parse_amount(str(for_dealer)))


def is_empty(bet: Bet) -> bool:
    return not (bet.amount or bet.side_bets or bet.for_dealer)


def check_box_exists(table: Table, box: int) -> None:
    if box > table.box_count:
        raise Refusal(_("This table has boxes 1 to {last}."), last=table.box_count)


def check_bet_for_dealer(table: Table, bet: Bet) -> None:
    if table.is_credit and bet.for_dealer:
        raise Refusal(_("At a credit table, tip the dealer from the balance."))


def limit_breach(table: Table, rules: Rules, bet: Bet) -> Refusal | None:
    if not table.min_bet <= bet.amount <= table.max_bet or bet.for_dealer > table.max_bet:
        return Refusal(
            _("Bets at this table are {least} to {most}."),
            least=Money(table.min_bet),
            most=Money(table.max_bet),
        )
    for side_bet, stake in bet.side_bets.items():
        if not table.min_side_bet <= stake <= table.max_side_bet:
            return Refusal(
                _("{side_bet} takes {least} to {most}."),
                side_bet=rules.name_of(side_bet),
                least=Money(table.min_side_bet),
                most=Money(table.max_side_bet),
            )
    return None


def rounding_warning(table: Table, rules: Rules) -> str:
    """The odds leave rounding out, and on a bet of a few chips it can outweigh the house edge."""
    bet, chip = table.min_bet, rules.smallest_chip
    shares = [(_("a blackjack pays {paid}, not {exact}"), *rules.blackjack_odds)]
    if rules.surrender:
        shares.append((_("a surrender gets back {paid}, not {exact}"), 1, 2))
    gifts = [
        say(sentence, paid=Money(paid), exact=Money(bet * times // over))
        for sentence, times, over in shares
        if (paid := in_chips(bet * times, over, chip, down=rules.round_down)) * over > bet * times
    ]
    sentence = _("On the minimum bet {gifts}. Rounding up to a chip can cost the house its edge.")
    return say(sentence, gifts="; ".join(gifts)) if gifts else ""
