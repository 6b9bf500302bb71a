"""A report, as `cutcard report` writes it."""

from io import BytesIO
from typing import Annotated, Any, Literal

from django.http import Http404, HttpResponse
from django.utils.translation import gettext, gettext_noop
from msgspec import Meta, Struct, field, to_builtins

from tables.api.guard import Caller, Operation, error
from tables.audit.exports.orders import MEDIA_TYPES, Order
from tables.audit.exports.report_form import ReportForm
from tables.audit.reports.catalogue import REPORTS
from tables.core.actor import Role
from tables.core.refusal import Refusal
from tables.jobs import child_process
from tables.machine.move import Malformed
from tables.models.token import Grant

#: An answer is held whole in memory, so that a failure is never a 200 that is cut short.
LARGEST_ANSWER = 50 * 2**20
_Day = Annotated[str, Meta(description="A gaming day, such as 2026-03-31 or yesterday.")]


class ReportQuery(Struct, forbid_unknown_fields=True):
    table: str = ""
    pit: str = ""
    first_day: _Day = field(default="", name="from")
    to: _Day = ""
    player: Annotated[str, Meta(description="A card number, a whole name, or @ and an id.")] = ""
    by: Annotated[str, Meta(description="One of the report's layouts.")] = ""
    cost: Annotated[str, Meta(description="A table-hour's cost to try, such as 30.00.")] = ""
    occupancy: Annotated[str, Meta(description="Percentages by minimum: 5:70; 10:60.")] = ""
    format: Literal["json", "csv", "text", "xlsx"] = "json"


class _Bounded(BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() > LARGEST_ANSWER:
            sentence = gettext_noop("The report is over {most} MB. Ask for fewer days or tables.")
            raise Refusal(sentence, most=LARGEST_ANSWER // 2**20)
        return super().write(data)


def read_report(caller: Caller, query: ReportQuery, name: str) -> HttpResponse:
    """A report's rows, by default for every table and gaming day."""
    if name not in REPORTS:
        raise Http404(gettext("The reports are: {names}.").format(names=", ".join(REPORTS)))
    if REPORTS[name].is_private and caller.actor.role != Role.AUDITOR:
        return error(403, gettext("Only an auditor's token reads this report."))
    form = ReportForm(to_builtins(query), caller.actor, name)
    if not form.is_valid():
        faults = (f"{option}: {errors[0]!s}" for option, errors in form.errors.items())
        raise Malformed("{faults}", faults=" ".join(faults))
    order, file = form.order(), _Bounded()
    # A list of events may be long when few rounds were dealt.
    is_written = not order.is_slow() and order.write_if_small(file)
    content = file.getvalue() if is_written else child_process.call(_written, order)
    order.log(caller.actor)
    return HttpResponse(content, MEDIA_TYPES[order.format])


def _written(order: Order) -> bytes:
    order.write(file := _Bounded())
    return file.getvalue()


#: Its rows are described from each report's own columns.
READ_REPORT = Operation(read_report, frozenset({Grant.REPORTS}), None, ReportQuery)
