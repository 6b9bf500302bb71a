"""Downloads: at once if they are small, and otherwise as jobs."""

from io import BytesIO
from typing import NamedTuple

import msgspec
from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from tables.access.pages import allow
from tables.audit.exports import jobs
from tables.audit.exports.orders import MEDIA_TYPES, ROUNDS, WAGERS, Format, Order
from tables.audit.reports.catalogue import offered_to
from tables.audit.search.form import SearchForm
from tables.core.actor import Actor, Role
from tables.forms.responses import download, long_download, refusal_on_next_page
from tables.jobs import child_process
from tables.models import Job


class RoundFile(NamedTuple):
    title: str | Promise
    subject: str
    format: Format


ROUND_FILES = {
    "rounds.xlsx": RoundFile(_("Excel, a row a round"), ROUNDS, "xlsx"),
    "wagers.xlsx": RoundFile(_("Excel, a row a wager"), WAGERS, "xlsx"),
    "rounds.csv": RoundFile(_("CSV, a row a round"), ROUNDS, "csv"),
    "wagers.csv": RoundFile(_("CSV, a row a wager"), WAGERS, "csv"),
    "rounds.jsonl": RoundFile(_("Round file"), ROUNDS, "jsonl"),
}


@allow(Role.AUDITOR, Role.MANAGER)
def exports(request: HttpRequest, actor: Actor) -> HttpResponse:
    """Lists this reader's jobs. A POST exports the rounds of a search."""
    form = SearchForm(request.POST, actor)
    if request.method == "POST" and form.is_valid():
        if (file := ROUND_FILES.get(request.POST.get("file", ""))) is None:
            raise BadRequest
        return download_or_queue(request, actor, Order(file.subject, file.format, form.criteria()))
    context = {
        "form": form,
        "fields": [form[name] for name in ("table", "from", "to")],
        "files": ROUND_FILES,
        "jobs": jobs.EXPORT.jobs().filter(owner=actor.identity).reverse(),
        "kept_days": Job.KEPT_FOR.days,
    }
    return render(request, "audit/exports.html", context, status=400 if form.errors else 200)


@allow(Role.AUDITOR, Role.MANAGER)
def job_file(_request: HttpRequest, actor: Actor, job_id: int) -> StreamingHttpResponse:
    ready = jobs.EXPORT.jobs().filter(status=Job.Status.DONE)
    job = get_object_or_404(ready, id=job_id, owner=actor.identity)
    order = msgspec.json.decode(job.arguments, type=Order)
    # Its owner may have had another role, or more tables, when they asked for it.
    if actor.role != Role.AUDITOR and order.subject not in (ROUNDS, WAGERS, *offered_to(actor)):
        raise PermissionDenied
    covered = order.criteria.tables
    if actor.tables is not None and (covered is None or not covered <= actor.tables):
        raise PermissionDenied
    if not job.path.exists():
        raise Http404
    return long_download(job.path.open("rb"), order.file_name, MEDIA_TYPES[order.format])


@require_POST
@allow(Role.AUDITOR, Role.MANAGER)
def discard_job(_request: HttpRequest, actor: Actor, job_id: int) -> HttpResponse:
    jobs.discard(get_object_or_404(jobs.EXPORT.jobs(), id=job_id, owner=actor.identity))
    return redirect("audit-exports")


def download_or_queue(request: HttpRequest, actor: Actor, order: Order) -> HttpResponse:
    order = order.for_a_file()
    is_slow = order.is_slow()
    with refusal_on_next_page(request):
        content = (
            child_process.call(_content_if_small, order) if is_slow else _content_if_small(order)
        )
        if content is not None:
            order.log(actor)
            return download(content, order.file_name, MEDIA_TYPES[order.format])
        jobs.queue(order, actor)
        messages.info(request, _("This export is large, so it is being written in the background."))
    return redirect("audit-exports")


def _content_if_small(order: Order) -> bytes | None:
    file = BytesIO()
    return file.getvalue() if order.write_if_small(file) else None
