"""A table's own limits, on top of the game's rules."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

from tables.blackjack.rules.betting import check_bet
from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.settlement import FOR_DEALER, MAIN
from tables.blackjack.rules.slots import Slot, box_and_place
from tables.core.money import Money, to_cents
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.machine.commands import Amount, EditBet, PlaceBet
from tables.machine.facts import Settings
from tables.machine.state import TableState


def cents(amount: Amount) -> int:
    return to_cents(Decimal(amount)) if amount else 0


def bet_in(sent: PlaceBet | EditBet) -> Bet | None:
    """The bet that a command or an edit places. None clears its place."""
    stakes = {name: stake for name, typed in sent.side_bets.items() if (stake := cents(typed))}
    bet = Bet(sent.box, cents(sent.bet), stakes, cents(sent.for_dealer), place=sent.place)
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


def minimum_on(table: TableState, slot: Slot) -> int:
    """For the player who sits or stands there, wherever they bet."""
    kept, whose = table.kept_minimums.get(slot, (table.settings.min_bet, None))
    sitting = table.sitting_on(*box_and_place(slot))
    is_still_there = whose is None or (sitting and sitting.id == whose)
    return min(kept, table.settings.min_bet) if is_still_there else table.settings.min_bet


def minimums_as_they_stand(table: TableState) -> dict[Slot, tuple[int, int | None]]:
    """The minimum on each slot that has a player, with their sitting if they have one."""
    last = [] if table.is_credit else [bet.player_slot for bet, _by in table.last_bets.values()]
    players: dict[Slot, int | None] = dict.fromkeys(last)
    players |= {slot: sitting.id for sitting in table.sittings.values() for slot in sitting.slots}
    return {slot: (minimum_on(table, slot), players[slot]) for slot in sorted(players)}


def large_bet_line(table: TableState) -> int:
    """A stake of more than this is large. Those of one kind on one box count together."""
    return table.settings.min_bet * table.settings.large_bet_minimums


def last_stakes_of(table: TableState, bet: Bet) -> dict[str, int]:
    """The most that its player may put there once a card is out: their last, or the minimum."""
    for last, _owner in table.last_bets.values():
        if (last.box, last.player_slot) == (bet.box, bet.player_slot):
            return stakes_of(last) | {FOR_DEALER: 0}
    return {MAIN: table.settings.min_bet}


def stakes_together(bets: Iterable[Bet]) -> Counter[tuple[int, str]]:
    """By box and kind."""
    together: Counter[tuple[int, str]] = Counter()
    for bet in bets:
        together.update({(bet.box, kind): stake for kind, stake in stakes_of(bet).items()})
    return together


def stakes_of(bet: Bet) -> dict[str, int]:
    return {MAIN: bet.amount, FOR_DEALER: bet.for_dealer, **bet.side_bets}


def side_bet_limits(table: TableState, side_bet: str) -> tuple[int, int]:
    usual = table.settings.min_side_bet, table.settings.max_side_bet
    return table.rules.side_bet_limits.get(side_bet, usual)


def is_over_the_box_maximum(table: TableState, box: int, bets: Iterable[Bet]) -> bool:
    together = sum([bet.amount for bet in bets if bet.box == box])
    return together > table.settings.max_bet and not table.settings.max_is_for_each_bet


def limit_breach(table: TableState, bet: Bet, among: Iterable[Bet]) -> Refusal | None:
    """`among` has all the bets that would be down, this one too."""
    least, most = minimum_on(table, bet.player_slot), table.settings.max_bet
    if not least <= bet.amount <= most or bet.for_dealer > most:
        return Refusal(Why.BET_LIMITS, least=Money(least), most=Money(most))
    if is_over_the_box_maximum(table, bet.box, among):
        return Refusal(Why.BOX_MAXIMUM, box=bet.box, most=Money(most))
    for side_bet, stake in bet.side_bets.items():
        least, most = side_bet_limits(table, side_bet)
        if not least <= stake <= most:
            name = table.rules.name_of(side_bet)
            return Refusal(Why.SIDE_BET_LIMITS, side_bet=name, least=Money(least), most=Money(most))
    return None
