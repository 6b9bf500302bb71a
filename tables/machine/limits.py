"""A table's own limits, on top of the game's rules."""

from decimal import Decimal

from tables.blackjack.rules.betting import check_bet
from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.settlement import FOR_DEALER, MAIN
from tables.core.money import Money, to_cents
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.machine.commands import Amount, EditBet, PlaceBet
from tables.machine.facts import Settings
from tables.machine.state import TableState


def cents(amount: Amount) -> int:
    return to_cents(Decimal(amount)) if amount else 0


def bet_in(sent: PlaceBet | EditBet) -> Bet | None:
    """The bet that a command or an edit places. None clears the box."""
    stakes = {name: stake for name, typed in sent.side_bets.items() if (stake := cents(typed))}
    bet = Bet(sent.box, cents(sent.bet), stakes, cents(sent.for_dealer))
    return bet if bet.amount or stakes or bet.for_dealer else None


def check_box_exists(settings: Settings, box: int) -> None:
    if box > settings.box_count:
        raise Refusal(Why.BOX_RANGE, last=settings.box_count)


def check_can_be_played(settings: Settings, rules: Rules, bet: Bet) -> None:
    """Even a bet that is found on the felt must pass this."""
    check_box_exists(settings, bet.box)
    check_bet(rules, bet)
    if settings.kind == "credit" and bet.for_dealer:
        raise Refusal(Why.TIP_FROM_BALANCE)


def minimum_on(table: TableState, box: int) -> int:
    kept, whose = table.kept_minimums.get(box, (table.settings.min_bet, None))
    sitting = table.sitting_on(box)
    is_still_there = whose is None or (sitting and sitting.id == whose)
    return min(kept, table.settings.min_bet) if is_still_there else table.settings.min_bet


def minimums_as_they_stand(table: TableState) -> dict[int, tuple[int, int | None]]:
    """The minimum on each box that has a player, with their sitting if they have one."""
    players: dict[int, int | None] = {} if table.is_credit else dict.fromkeys(table.last_bets)
    players |= {box: sitting.id for sitting in table.sittings.values() for box in sitting.boxes}
    return {box: (minimum_on(table, box), players[box]) for box in sorted(players)}


def large_bet_line(table: TableState) -> int:
    """A single bet of more than this is large."""
    return table.settings.min_bet * table.settings.large_bet_minimums


def last_stakes_on(table: TableState, box: int) -> dict[str, int]:
    """The most that may go on a box once a card is out: its last bet, or else the minimum."""
    last = table.last_bets.get(box, (Bet(box, table.settings.min_bet), None))[0]
    return stakes_of(last) | {FOR_DEALER: 0}


def stakes_of(bet: Bet) -> dict[str, int]:
    return {MAIN: bet.amount, FOR_DEALER: bet.for_dealer, **bet.side_bets}


def side_bet_limits(table: TableState, side_bet: str) -> tuple[int, int]:
    usual = table.settings.min_side_bet, table.settings.max_side_bet
    return table.rules.side_bet_limits.get(side_bet, usual)


def limit_breach(table: TableState, bet: Bet) -> Refusal | None:
    least, most = minimum_on(table, bet.box), table.settings.max_bet
    if not least <= bet.amount <= most or bet.for_dealer > most:
        return Refusal(Why.BET_LIMITS, least=Money(least), most=Money(most))
    for side_bet, stake in bet.side_bets.items():
        least, most = side_bet_limits(table, side_bet)
        if not least <= stake <= most:
            name = table.rules.name_of(side_bet)
            return Refusal(Why.SIDE_BET_LIMITS, side_bet=name, least=Money(least), most=Money(most))
    return None
