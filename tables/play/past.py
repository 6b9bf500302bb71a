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
    at_the_seat = Sitting.objects.filter(table_id=row.table_id, seat__box=box)
    had_come = at_the_seat.filter(started_at__lte=row.started_at)
    return had_come.exclude(ended_at__lt=row.started_at).order_by("id").last()
