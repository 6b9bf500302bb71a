"""Keeps a table's cautions current through its own steps. `limit_watch` sees to all else."""

from collections.abc import Iterable

from msgspec.structs import replace

from tables.blackjack.rules.slots import slot_label
from tables.core.event import Event
from tables.core.sentences import News
from tables.log import events as e
from tables.models import Alert, Casino, Sitting
from tables.play.store.stored import Stored
from tables.players.limits.cautions import ask_to_stop, cautions_for, follow_with_alerts
from tables.players.limits.standing import may_have_limits

_CHANGE_A_STANDING = (
    e.RoundFinished,
    e.Amendment,
    e.SittingBegan,
    e.SittingEnded,
    e.PlayerNamed,
    e.PlayerRated,
)


def after_events(table_code: str, stored: Stored, events: Iterable[Event]) -> Stored:
    """Call it once their rows are booked."""
    events = list(events)
    if any(map(_changes_a_standing, events)):
        stored = reviewed(stored)
    for event in events:
        if isinstance(event, e.RoundStarted) and not stored.table.is_credit:
            _tell_of_bets(table_code, stored, event)
    return stored


def reviewed(stored: Stored) -> Stored:
    was, seated = stored.cautions, stored.table.sittings.values()
    if not (was or may_have_limits(it.player for it in seated)):
        return stored
    concerned = {it.id for it in seated}
    sittings = Sitting.objects.select_related("player__merged_into").in_bulk(concerned | {*was})
    now = cautions_for([sittings[id_] for id_ in concerned])
    for id_, sitting in sittings.items():
        if now.get(id_) != was.get(id_):
            follow_with_alerts(sitting, now.get(id_))
    return replace(stored, cautions=now)


def _changes_a_standing(event: Event) -> bool:
    if isinstance(event, e.MoneyMoved):
        return event.purpose in ("buy_in", "reversal")
    return isinstance(event, _CHANGE_A_STANDING)


def _tell_of_bets(table_code: str, stored: Stored, started: e.RoundStarted) -> None:
    """Chips on the felt are recorded, whoever's they are."""
    for id_ in set(started.owners.values()):
        if (caution := stored.cautions.get(id_)) and caution.must_stop:
            ask_to_stop(Sitting.objects.get(id=id_), caution)
    for bet in started.bets if Casino.current().is_card_only else ():
        if bet.slot not in started.owners:
            message = News.BET_WITH_NO_CARD(box=slot_label(bet.slot))
            key, link = f"no_card:box:{bet.slot}", f"/pit/tables/{table_code}"
            Alert.raise_once(Alert.Kind.LIMIT, table_code, key, message, link)
