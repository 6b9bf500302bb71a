"""A rated table's live view: its seats, and who has just left them."""

from typing import Any

from django.db.models import Sum
from django.template.loader import render_to_string

from tables.cage.periods import dropped
from tables.models import Sitting
from tables.pit.live.feed import Regions
from tables.pit.live.table import TablePage
from tables.pit.players.rating_cards import latest_card
from tables.play.store.snapshot import Snapshot

RECENTLY_LEFT = 10


class RatedTablePage(TablePage):
    def _play(self, snapshot: Snapshot, **_context: Any) -> Regions:
        table, seated = snapshot.table, {each.home_box: each for each in snapshot.sittings}
        left = Sitting.objects.filter(table=table, ended_at__isnull=False, wagers=None)
        return {
            "seats": {
                str(seat): _drawn("seat", seated.get(seat), seat=seat, table=table)
                for seat in range(1, table.box_count + 1)
                if table.is_open
            },
            "left": {
                str(sitting.id): _drawn("left", sitting, table=table)
                for sitting in left.order_by("-ended_at")[:RECENTLY_LEFT]
            },
        }


def _drawn(template: str, sitting: Sitting | None, **context: Any) -> str:
    if sitting:
        bought = dropped().filter(sitting=sitting).aggregate(sum=Sum("amount", default=0))["sum"]
        card = latest_card(sitting.id)
        context |= {name: card and getattr(card, name) for name in ("average_bet", "chips_out")}
        context |= {"sitting": sitting, "bought": bought}
    return render_to_string(f"pit/rated/{template}.html", context)
