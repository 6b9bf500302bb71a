"""What is true now of the fact behind each alert, so that none goes on stating what has passed.

An alert's key names its fact. A kind that is not listed here either tells of something that
happened, and stands until it is acknowledged, or is ended by whatever it waits for.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tables.core.event import Event
from tables.core.message import Message
from tables.core.money import Money
from tables.core.sentences import News
from tables.log import events as e
from tables.models import Alert, Drop, Exclusion, Round, Sitting, SlipVoid
from tables.play.store import drop_watch, large_wagers
from tables.play.store.snapshot import read_snapshot
from tables.players import cash_watch
from tables.players.limits.lookalikes import still_alike

Kind = Alert.Kind
#: Each timed review takes this many standing alerts, at random if there are more.
MOST_REVIEWED = 100


class Fact(NamedTuple):
    #: What the alert should say now. None if the fact has passed.
    message: Callable[[Alert], Message | None]
    #: The events of the alert's table after which it is reviewed at once.
    changed_by: tuple[type[Event], ...] = ()


def review_after(table_code: str, events: Iterable[Event]) -> None:
    """Call it once a table's change is saved."""
    events = [it for it in events if not isinstance(it, e.MoneyMoved) or _moves_a_debt(it)]
    kinds = {kind for kind in FACTS for it in events if isinstance(it, FACTS[kind].changed_by)}
    if kinds:
        _review(Alert.objects.filter(kind__in=kinds, table=table_code, closed_at=None))


def review_standing() -> None:
    """For facts that change elsewhere than at the alert's table, or with time."""
    _review(Alert.objects.filter(kind__in=FACTS, closed_at=None).order_by("?")[:MOST_REVIEWED])


def debt_of(sitting: Sitting) -> Message | None:
    if not sitting.owed:
        return None
    sentence = News.PLAYER_OWES if sitting.owed > 0 else News.PLAYER_IS_OWED
    corrections = sitting.entries.filter(kind="correction").order_by("id")
    round_number = corrections.values_list("round_number", flat=True).last() or 0
    return sentence(round=round_number, box=sitting.seat_label, amount=Money(abs(sitting.owed)))


def _review(alerts: Iterable[Alert]) -> None:
    Alert.review(alerts, lambda alert: FACTS[alert.kind].message(alert))


def _moves_a_debt(moved: e.MoneyMoved) -> bool:
    return "owed" in (moved.source, moved.destination)


def _debt(alert: Alert) -> Message | None:
    return debt_of(Sitting.objects.get(id=alert.subject[0]))


def _variance(alert: Alert) -> Message | None:
    """A count's variance never passes, since the tray is then taken to hold what was found."""
    match alert.subject:
        case "drop", id_:
            drop = Drop.objects.filter(closer__drops=int(id_)).latest("id")
            stands = drop.id == int(id_) and drop_watch.gap_in(drop)
            return drop_watch.finding_of(drop) if stands else None
        case "credit", number:
            has_passed = SlipVoid.objects.filter(slip__number=number).exists()
        case _:
            has_passed = False
    return None if has_passed else alert.message


def _impossible_card(alert: Alert) -> Message | None:
    """It passes if the card is put right, and not if the round goes on or is voided."""
    said: Message = alert.message
    if said.code != News.IMPOSSIBLE_CARD.code:
        return said
    number, state = int(str(said.values["last"])), read_snapshot(str(alert.table_id)).state
    if state.round and state.round.number == number:
        stands = bool(state.fault) or "impossible_card" in state.round.flags
    else:
        flags = Round.objects.filter(table=alert.table_id, number=number).values_list("flags")
        stands = any({"impossible_card", "void"} & {*each.split()} for (each,) in flags)
    return said if stands else None


def _while_excluded(alert: Alert) -> Message | None:
    match alert.subject:
        case "stopped" | "lift", id_:
            has_passed = not Exclusion.objects.standing().filter(id=id_).exists()
        case _:
            has_passed = False
    return None if has_passed else alert.message


_AMENDED = (e.Amendment, e.BettingReopened)
_RENAMED = (e.PlayerNamed, e.SeatTied)
FACTS: dict[str, Fact] = {
    Kind.CASH: Fact(cash_watch.cash_duty, _RENAMED),
    Kind.IDENTIFY: Fact(cash_watch.identification_wanted, _RENAMED),
    Kind.OWED: Fact(_debt, (e.MoneyMoved,)),
    Kind.VARIANCE: Fact(_variance, (e.DropEntered, e.SlipVoided, e.BuyInReversed, e.EnteredLate)),
    Kind.LARGE_BET: Fact(large_wagers.large_bet, _AMENDED),
    Kind.LARGE_PAYOUT: Fact(large_wagers.large_payout, _AMENDED),
    Kind.IMPOSSIBLE_CARD: Fact(_impossible_card, _AMENDED),
    Kind.LIMIT: Fact(still_alike, _RENAMED),
    Kind.EXCLUDED: Fact(_while_excluded),
    Kind.SECOND_PERSON: Fact(_while_excluded),
}
