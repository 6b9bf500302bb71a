"""A look is a supervisor's rough total of a rated tray. It is no count, and moves no book."""

from django.utils.translation import gettext_noop as _

from tables.cage import periods
from tables.core.refusal import Refusal
from tables.models import TrayLook
from tables.play.store.change import Change
from tables.play.store.paperwork import book


def look_at_tray(change: Change, total: int) -> TrayLook:
    if not change.state.is_rated:
        raise Refusal(_("This table's rounds are recorded, so its win needs no look at the tray."))
    return book(change, TrayLook, opener_id=periods.open_period(change).id, total=total)
