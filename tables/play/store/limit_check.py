"""The one check of players' limits at a table: on whoever a step seats, or takes money from.

It refuses only what has not happened yet. Play, amendments, a mended buy-in and a name given to
somebody already seated are the truth, and are recorded.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q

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
from tables.players.limits.lookalikes import held_to_limits_of
from tables.players.limits.standing import (
    Gauge,
    Who,
    house_limits,
    may_have_limits,
    standing_of,
    standing_with,
)
from tables.players.people import lock_people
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

    def forbidding(self, standing: Iterable[Gauge]) -> Gauge | None:
        """The gravest limit that forbids it."""
        found = filter(self._is_forbidden_by, standing)
        return max(found, key=lambda it: it.must_stop, default=None)

    def _is_forbidden_by(self, gauge: Gauge) -> bool:
        if gauge.limit.is_on_buy_ins:
            return (self.cash if gauge.limit == Limit.CASH_CAP else self.bought) > gauge.left
        return gauge.is_reached or (gauge.limit.is_loss and self.raised > gauge.left)


def check_limits(
    before: TableState, after: TableState, input_: Input, entries: Iterable[Entry[Event]]
) -> None:
    """Call it before the entries are booked."""
    asking = {
        id_: asked
        for id_, asked in _asked_for(before, after, entries).items()
        if asked.is_at_the_door or asked.raised > 0
    }
    players = {id_: after.sittings[id_].player for id_ in asking}
    limited = {id_ for id_, player_id in players.items() if may_have_limits([player_id])}
    alike = {id_: held_to_limits_of(it) for id_, it in players.items() if it}
    # Two tables must not both spend the last of a limit.
    people = lock_people(
        [it for id_ in limited if (it := players[id_])]
        + [person.id for others in alike.values() for person in others]
    )
    for id_, asked in asking.items():
        if id_ not in limited and not alike.get(id_):
            continue
        sitting = Sitting.objects.get(id=id_)
        # The step may be naming it, and then its row is nobody's yet.
        sitting.player_id = player_id = players[id_]
        if id_ in limited:
            own = standing_with(people[player_id], Q(id=id_)) if player_id else standing_of(sitting)
            if gauge := asked.forbidding(own):
                raise _refusal(sitting, asked, gauge, input_.role)
        for person in alike.get(id_, ()):
            _check_as_if_merged(sitting, people[person.id], asked, input_.role)


def forbids_buy_in(who: Who | None, amount: int, *, is_cash: bool) -> bool:
    """A forecast for a screen, which takes no lock. None is somebody who is not yet known."""
    unused = [Gauge(limit, most, 0) for limit, most in house_limits().items()]
    asked = _Asked(bought=amount, cash=amount * is_cash)
    return asked.forbidding(standing_of(who) if who else unused) is not None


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


def _check_as_if_merged(sitting: Sitting, person: Player, asked: _Asked, role: str) -> None:
    """A new spelling is no way past a limit. The refusal undoes a record that the step has made."""
    player = Player.objects.get(id=sitting.player_id or 0)
    theirs = Q(id=sitting.id) | Q(player__in=player.records)
    if gauge := asked.forbidding(standing_with(person, theirs)):
        finding = News.MAY_BE_AT_A_LIMIT(
            name=player.label, limited=person.label, limit=LimitName.of(gauge.limit)()
        )
        key, link = f"alike:refused:{person.id}", f"/pit/players/{person.id}"
        # The limit may be a stranger's, so a seat is not told of it.
        why = Why.CANNOT_BET if role == Role.SEAT else Why.OVER_THEIR_LIMIT
        raise Stop(why, finding, Alert.Kind.LIMIT, sitting.table_id, key, link)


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
