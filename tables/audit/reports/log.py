"""Every event, so that nothing is recorded that no report shows."""

from functools import partial

from django.utils.translation import gettext_lazy as _

from tables.audit import event_sentences
from tables.audit.reports.exceptions import EVENT_COLUMNS, logged
from tables.audit.reports.report import Layout, Report

LOG = Report(
    _("Everything logged"),
    _("Every event of the tables' logs and the office's, routine ones too."),
    _("Each event is in one of these layouts. The play is long, so choose one table and day."),
    {
        "floor": Layout(_("The floor"), EVENT_COLUMNS, partial(logged, event_sentences.FLOOR)),
        "office": Layout(_("The office"), EVENT_COLUMNS, partial(logged, event_sentences.OFFICE)),
        "play": Layout(_("The play"), EVENT_COLUMNS, partial(logged, event_sentences.PLAY)),
    },
)
