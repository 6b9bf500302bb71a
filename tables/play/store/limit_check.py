"""The one check of players' limits at a table: on whoever a step seats, or takes money from.

It refuses only what has not happened yet. Play, amendments, a mended buy-in and a name given to
somebody already seated are the truth, and are recorded.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from tables.blackjack.rules.round import Bet
from tables.core.actor import Role
from tables.core.event import Event
from tables.core.sentences import LimitName, News, Why
from tables.log.entries import Entry
from tables.machine import events as e
from tables.machine.inputs import Input
from tables.machine.state import TableState
from tables.models import Alert, Player, Sitting
from tables.models.player_limit import Limit
from tables.players.limits.cautions import about, link_to
from tables.players.limits.lookalikes import lookalikes_of
from tables.players.limits.standing import (
    Gauge,
    Who,
    house_limits,
    limits_on,
    may_have_limits,
    standing_of,
    standings_of,
)
from tables.players.people import lock_person
from tables.players.refusals import NotSeated
from tables.players.stopping import Stop


@dataclass
class _Asked:
    """What a step asks for one sitting."""

    is_seating: bool = False
    bought: int = 0
    cash: int = 0
    #: How much more is staked from the balance.
    raised: int = 0

    @property
    def is_at_the_door(self) -> bool:
        return self.is_seating or self.bought > 0

    def is_forbidden_by(self, gauge: Gauge) -> bool:
        if gauge.limit.is_on_buy_ins:
            return (self.cash if gauge.limit == Limit.CASH_CAP else self.bought) > gauge.left
        return gauge.is_reached or (gauge.limit.is_loss and self.raised > gauge.left)


def check_limits(
    before: TableState,
    after: TableState,
    input_: Input,
    entries: Iterable[Entry[Event]],
    newly_typed: Player | None,
) -> None:
    """Call it before the entries are booked."""
    for id_, asked in _asked_for(before, after, entries).items():
        player_id = after.sittings[id_].player
        if not (asked.is_at_the_door or asked.raised > 0):
            continue
        standing = _standing_under_lock(id_, player_id)
        if forbidding := [it for it in standing if asked.is_forbidden_by(it)]:
            sitting = Sitting.objects.get(id=id_)
            sitting.player_id = player_id
            gauge = max(forbidding, key=lambda it: it.stops_play)
            raise _refusal(sitting, asked, gauge, input_.role)
        if newly_typed and newly_typed.id == player_id:
            _check_lookalikes(newly_typed, asked, Sitting.objects.get(id=id_).table_id)


def forbids_buy_in(who: Who | None, amount: int, *, is_cash: bool) -> bool:
    """A forecast for a screen, which takes no lock. None is somebody who is not yet known."""
    unused = [Gauge(limit, most, 0) for limit, most in house_limits().items()]
    asked = _Asked(bought=amount, cash=amount * is_cash)
    return any(map(asked.is_forbidden_by, standing_of(who) if who else unused))


def _asked_for(
    before: TableState, after: TableState, entries: Iterable[Entry[Event]]
) -> dict[int, _Asked]:
    asked = defaultdict[int, _Asked](_Asked)
    for entry in entries:
        match event := entry.event:
            case e.SittingBegan():
                asked[event.sitting].is_seating = True
            case e.MoneyMoved(purpose="buy_in", replaces=None):
                asked[event.sitting_id].bought += event.amount
                asked[event.sitting_id].cash += event.amount * (event.source == "cash")
            case e.BetsChanged() if after.is_credit:
                slots = {*event.cleared, *(bet.slot for bet in event.bets)}
                gone = [bet for slot, bet in before.bets.items() if slot in slots]
                for sign, table, bets in ((1, after, event.bets), (-1, before, gone)):
                    for bet in bets:
                        if bettor := table.bettor_of(bet):
                            asked[bettor.id].raised += sign * _stakes_of(bet)
    return asked


def _stakes_of(bet: Bet) -> int:
    return bet.amount + sum(bet.side_bets.values())


def _standing_under_lock(sitting_id: int, player_id: int | None) -> list[Gauge]:
    """Two tables must not both spend the last of a limit."""
    if not may_have_limits([player_id]):
        return []
    return standing_of(lock_person(player_id) if player_id else Sitting.objects.get(id=sitting_id))


def _check_lookalikes(newly_typed: Player, asked: _Asked, table_code: str) -> None:
    """A new spelling is no way past a limit. The refusal undoes the record."""
    people = lookalikes_of(newly_typed.id)
    standings = standings_of(limits_on(people)) if people else {}
    for person in people:
        if forbidding := [
            it.limit for it in standings.get(person, []) if asked.is_forbidden_by(it)
        ]:
            finding = News.MAY_BE_AT_A_LIMIT(
                name=newly_typed.name, limited=person.label, limit=LimitName.of(forbidding[0])()
            )
            key, link = f"alike:refused:{person.id}", f"/pit/players/{person.id}"
            raise Stop(Why.OVER_THEIR_LIMIT, finding, Alert.Kind.LIMIT, table_code, key, link)


def _refusal(sitting: Sitting, asked: _Asked, gauge: Gauge, role: str) -> NotSeated:
    """Staff are not told which limit it is, since others are listening. The pit's alert says."""
    if gauge.limit == Limit.CARD_ONLY:
        return NotSeated(Why.CARD_ONLY)
    if role == Role.SEAT:
        return NotSeated(Why.YOUR_LIMIT_IS_REACHED if gauge.is_reached else Why.OVER_YOUR_LIMIT)
    if gauge.limit == Limit.CASH_CAP and not gauge.used:
        # It says nothing of the player, whose record may be undone with the buy-in.
        return NotSeated(Why.OVER_THE_CASH_CAP)
    if not asked.is_at_the_door:
        return NotSeated(Why.OVER_THEIR_LIMIT)
    finding, link = about(News.REFUSED_AT_A_LIMIT, sitting, gauge.limit), link_to(sitting)
    key = (
        f"refused:player:{sitting.player.person_id}" if sitting.player else f"refused:{sitting.id}"
    )
    return Stop(Why.OVER_THEIR_LIMIT, finding, Alert.Kind.LIMIT, sitting.table_id, key, link)
