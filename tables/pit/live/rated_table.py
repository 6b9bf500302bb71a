"""A rated table's live view: its seats, and who has just left them."""

from typing import Any

from django.template.loader import render_to_string

from tables.blackjack.rules.slots import box_and_place, slot_label
from tables.pit.live.feed import Regions
from tables.pit.live.table import TablePage
from tables.pit.players.stays import left_at, stays_of
from tables.play.store.snapshot import Snapshot
from tables.players.limits.setting import limits_by_person
from tables.wording.sentences import text_of

RECENTLY_LEFT = 10


class RatedTablePage(TablePage):
    def _play(self, snapshot: Snapshot, **_context: Any) -> Regions:
        table = snapshot.table
        seated = {stay.sitting.home: stay._asdict() for stay in stays_of(snapshot.sittings)}
        own = limits_by_person([it.player.person_id for it in snapshot.sittings if it.player])
        for sitting in snapshot.sittings:
            limits = own.get(sitting.player.person_id) if sitting.player else None
            seated[sitting.home] |= {
                "caution": snapshot.stored.cautions.get(sitting.id),
                "has_a_loss_limit": limits and any(it.is_loss for it in limits.in_force),
            }
        slots = sorted({*range(1, table.box_count + 1), *seated}, key=box_and_place)
        return {
            "seats": {
                str(at): _drawn(
                    "seat", seat=text_of(slot_label(at)), table=table, **seated.get(at, {})
                )
                for at in slots
                if table.is_open
            },
            "left": {
                str(stay.sitting.id): _drawn("left", table=table, **stay._asdict())
                for stay in stays_of(left_at(table)[:RECENTLY_LEFT])
            },
        }


def _drawn(template: str, **context: Any) -> str:
    return render_to_string(f"pit/rated/{template}.html", context)
