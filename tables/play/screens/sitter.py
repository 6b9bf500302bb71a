"""Whose a seat's screen is."""

from django.shortcuts import get_object_or_404

from tables.models import Sitting, Table
from tables.play.store.snapshot import Snapshot


def sitting_at(table_code: str, box: int) -> Sitting | None:
    """Never that of a neighbour who plays this box, or of somebody who stands behind it."""
    seated = Snapshot(get_object_or_404(Table, code=table_code)).state.sitting_at_seat(box)
    rows = Sitting.objects.select_related("player__merged_into")
    return rows.get(id=seated.id) if seated else None
