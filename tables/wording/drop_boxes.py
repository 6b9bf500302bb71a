"""The name of a drop box, wherever people must tell one from another."""

from django.utils.dateformat import format as date_text
from django.utils.translation import gettext

from tables.models import Casino, Count


def drop_box_name(closer: Count) -> str:
    """A table that reopens has two boxes in one shift, so the name has its closer's number."""
    return gettext("{table} · {shift} · {day} · closer {number} at {at:%H:%M}").format(
        table=closer.table_id,
        shift=closer.shift,
        day=date_text(closer.gaming_day, "j M"),
        number=closer.id,
        at=closer.at.astimezone(Casino.current().zone),
    )
