"""The reports that go into an inspector's pack."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from tables.audit.inspection.exclusions import EXCLUSIONS
from tables.audit.reports.catalogue import REPORTS
from tables.audit.reports.report import Report


class Part(NamedTuple):
    #: Its files' name, less their endings.
    name: str
    report: Report
    layout: str = ""
    #: Says what it is, where the report's own words are for another layout.
    about: str | Promise = ""

    @property
    def title(self) -> str:
        title = str(self.report.title)
        return f"{title}: {self.report.layout(self.layout).title}" if self.layout else title

    @property
    def description(self) -> str:
        return str(self.about or self.report.answers)


PARTS = (
    Part("incidents", REPORTS["incidents"]),
    Part("incident-notes", REPORTS["incidents"], "note", _("Who added what to each, and when.")),
    Part("conversations", REPORTS["conversations"]),
    Part("limits", REPORTS["limits"]),
    Part("exclusions", EXCLUSIONS),
    Part("cash", REPORTS["cash"]),
    Part(
        "cash-transactions",
        REPORTS["cash"],
        "entry",
        _("Each transaction behind those sums."),
    ),
    Part("exceptions", REPORTS["exceptions"]),
)
