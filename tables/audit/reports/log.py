"""Every event, so that nothing is recorded that no report shows."""

from functools import partial

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from tables.audit.reports.exceptions import EVENT_COLUMNS, logged
from tables.audit.reports.report import Layout, Report
from tables.core.event import KINDS, Journal


def _layout(title: str | Promise, journal: Journal) -> Layout:
    kinds = [kind for kind in KINDS.values() if kind.journal == journal]
    return Layout(title, EVENT_COLUMNS, partial(logged, kinds))


LOG = Report(
    _("Everything logged"),
    _("Every event of the tables' logs and the office's, routine ones too."),
    _("Each event is in one of these layouts. The play is long, so choose one table and day."),
    {
        "floor": _layout(_("The floor"), "floor"),
        "office": _layout(_("The office"), "office"),
        "play": _layout(_("The play"), "play"),
    },
)
