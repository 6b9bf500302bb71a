"""A standing also changes with time, other tables' play, merges and settings."""

from collections import defaultdict

from django.db.models import QuerySet

from tables.core.actor import SYSTEM
from tables.log.events import HouseRulesLoosened, SeatsChanged
from tables.log.reading import entries_of_kind
from tables.models import Player, PlayerLimit, Sitting, Table
from tables.play.store.cautions import reviewed
from tables.play.store.change import changing
from tables.play.store.snapshot import Snapshot
from tables.players.limits.cautions import Caution, ask_again, cautions_for
from tables.players.limits.lookalikes import look_for_lookalikes
from tables.players.limits.standing import house_limits
from tables.players.seated import seats_concerned


def review_seats_of(player: Player) -> None:
    """Call it outside any transaction, since it takes each of their tables' locks."""
    sittings = _seated().filter(player__in=player.records)
    for code in set(sittings.values_list("table", flat=True)):
        _review(code)
    look_for_lookalikes(seats_concerned([player.id]))


def review_all_seats() -> None:
    """It locks only the tables whose cautions are out of date."""
    if not (house_limits() or _were_limits_ever_used()):
        return
    seated = _seated()
    if not house_limits():
        seated = seated.filter(
            player__in=Player.objects.records_of(PlayerLimit.objects.values("player"))
        )
    sittings = seated.select_related("player__merged_into").in_bulk()
    cautions = cautions_for(sittings.values())
    due = defaultdict[str, dict[int, Caution]](dict)
    for id_, caution in cautions.items():
        due[sittings[id_].table_id][id_] = caution
    cautioned = Table.objects.filter(state__contains='"cautions"')
    shown = {table.code: Snapshot(table).stored.cautions for table in cautioned}
    for code in sorted(due.keys() | shown.keys()):
        if due[code] != shown.get(code, {}):
            _review(code)
    ask_again({sittings[id_]: it for id_, it in cautions.items() if it.must_stop})


def _were_limits_ever_used() -> bool:
    """A table may still show a caution for a limit that has been removed, or switched off."""
    return PlayerLimit.objects.exists() or any(entries_of_kind(HouseRulesLoosened))


def _seated() -> QuerySet[Sitting]:
    return Sitting.objects.filter(ended_at=None)


def _review(table_code: str) -> None:
    with changing(table_code, SYSTEM) as change:
        was, change.stored = change.stored, reviewed(change.stored)
        if change.stored.cautions != was.cautions:
            change.log(SeatsChanged())
