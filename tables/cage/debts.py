"""Money owed to or by a player after a correction, and settling it in chips at the table."""

from django.db.models import QuerySet
from django.utils.translation import gettext_noop as _

from tables.cage.periods import open_period
from tables.core.refusal import Refusal
from tables.machine.inputs import Repay
from tables.models import Sitting
from tables.play.store.change import Change


def debts_at(table_code: str) -> QuerySet[Sitting]:
    return Sitting.objects.filter(table_id=table_code).exclude(owed=0).select_related("player")


def settle_debt(change: Change, sitting_id: int, amount: int) -> None:
    """`amount` is what the supervisor saw, which is what changed hands."""
    open_period(change)
    sittings = [*change.sittings, *debts_at(change.table.code)]
    sitting = next((each for each in sittings if each.id == sitting_id), None)
    if sitting is None or amount == 0 or abs(sitting.owed) != amount:
        raise Refusal(_("That amount is no longer owed."))
    change.feed(Repay(sitting.id, sitting.owed))
