"""How a table stood when one of its rounds began."""

from copy import copy

from tables.models import Event, Round, Sitting, Table


def table_as_it_was(table: Table, row: Round) -> Table:
    """A copy with that round's kind, boxes and limits. It is not for saving."""
    then = copy(table)
    changes = Event.objects.filter(kind="table_configured", at__gte=row.started_at)
    for event in changes.filter(log=table.code, round_number__gt=row.number).order_by("-number"):
        vars(then).update(event.content["data"]["before"])
    return then


def sitting_then(row: Round, box: int) -> Sitting | None:
    """Whoever had that seat, or else a neighbour who has claimed its box."""
    had_come = Sitting.objects.filter(table_id=row.table_id, started_at__lte=row.started_at)
    seated = list(had_come.exclude(ended_at__lt=row.started_at).order_by("-id"))
    at_the_seat = [sitting for sitting in seated if sitting.home_box == box]
    return next((sitting for sitting in at_the_seat or seated if box in sitting.boxes), None)
