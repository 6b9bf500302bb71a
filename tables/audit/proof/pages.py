"""The auditor's page: how each log stands, the public key, and evidence bundles."""

from contextlib import suppress
from datetime import date
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tables.access.pages import allow
from tables.audit.proof import nightly, sealing
from tables.audit.proof.bundling import BundleOrder, write_bundle
from tables.audit.proof.tasks import SEAL_EVERY_MINUTES
from tables.audit.proof.verify import all_logs
from tables.audit.search.period import PeriodForm
from tables.core.actor import Actor, Role
from tables.core.refusal import Refusal, gettext_noop
from tables.forms.fields import refusal_shown_on, today
from tables.forms.responses import download, long_download
from tables.jobs import child_process
from tables.log import seal_folder
from tables.log.seals import Seal, fingerprint
from tables.models import Round
from tables.models.log import OFFICE_LOG
from tables.wording.sentences import say

#: More would keep the browser waiting for longer than a proxy allows.
MOST_ROUNDS = 30_000


class LogState(NamedTuple):
    log: str
    length: int
    seal: Seal | None
    check: nightly.Check | None
    #: Why the log does not bear its newest seal, which needs no check to see.
    broken_seal: str

    @property
    def unsealed(self) -> int:
        return max(self.length - (self.seal.number if self.seal else 0), 0)

    @property
    def faults(self) -> list[str]:
        if self.check and self.check.finding.fault:
            return [say(self.check.finding.sentences()[0])]
        return [self.broken_seal] if self.broken_seal else []

    @property
    def gaps(self) -> list[str]:
        return list(map(say, self.check.finding.sentences()[1:])) if self.check else []


@require_safe
@allow(Role.AUDITOR)
def proof(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = PeriodForm(None, actor)
    form.initial = {"from": today(), "to": today()}
    return _page(request, actor, form)


@require_POST
@allow(Role.AUDITOR)
def check_now(request: HttpRequest, actor: Actor) -> HttpResponse:
    if not nightly.is_running():
        nightly.CHECK.queue(_logs_of(actor), actor.identity)
    messages.success(request, _("A check is under way. Reload this page to see how it stands."))
    return redirect("audit-proof")


@require_safe
@allow(Role.AUDITOR)
def public_key(_request: HttpRequest, _actor: Actor) -> HttpResponse:
    if (key := _public_key()) is None:
        raise Http404
    return download(seal_folder.public_pem(key), "public_key.pem", "application/x-pem-file")


@require_POST
@allow(Role.AUDITOR)
def bundle(request: HttpRequest, actor: Actor) -> HttpResponseBase:
    form = PeriodForm(request.POST, actor)
    if form.is_valid():
        with refusal_shown_on(form):
            days = form.cleaned_data["from"], form.cleaned_data["to"]
            logs = [log for log in _logs_of(actor) if form.tables is None or log in form.tables]
            return _download(BundleOrder(logs, *days), actor)
    return _page(request, actor, form, status=400)


def _page(request: HttpRequest, actor: Actor, form: PeriodForm, status: int = 200) -> HttpResponse:
    states, key = [_state_of(log) for log in _logs_of(actor)], _public_key()
    context = {
        "form": form,
        "states": states,
        "faults": [fault for state in states for fault in state.faults],
        "gaps": [gap for state in states for gap in state.gaps],
        "unchecked": sum(state.check is None for state in states),
        "is_running": nightly.is_running(),
        "job": nightly.CHECK.jobs().last(),
        "fingerprint": fingerprint(key) if key else None,
        "seal_minutes": SEAL_EVERY_MINUTES,
        "office": OFFICE_LOG,
    }
    return render(request, "audit/proof/proof.html", context, status=status)


def _logs_of(actor: Actor) -> list[str]:
    """The office's log speaks of every table, so it goes only with all of them."""
    return [log for log in all_logs() if actor.may_reach(log)]


def _state_of(log: str) -> LogState:
    seal, broken = None, ""
    try:
        seal = seal_folder.newest(log)
        sealing.check_bears(log, seal)
    except Refusal as refusal:
        broken = say(refusal)
    return LogState(log, sealing.head_of(log)[0], seal, nightly.last_check(log), broken)


def _public_key() -> Ed25519PublicKey | None:
    with suppress(Refusal, OSError):
        return seal_folder.public_key() or seal_folder.signing_key().public_key()
    return None


def _download(order: BundleOrder, actor: Actor) -> StreamingHttpResponse:
    days = (order.first_day or date.min, order.last_day or date.max)
    if Round.objects.filter(table__in=order.logs, gaming_day__range=days)[MOST_ROUNDS:].exists():
        sentence = gettext_noop(
            "That is more than {most:,} rounds. Choose fewer days or one table, "
            "or ask for `cutcard bundle` to be run on the server."
        )
        raise Refusal(sentence, most=MOST_ROUNDS)
    seal_folder.signing_key()
    with NamedTemporaryFile(dir=settings.DATA_DIR, prefix="bundle-") as draft:
        child_process.call(_write, order, Path(draft.name))
        file = Path(draft.name).open("rb")  # noqa: SIM115
    order.log(actor)
    return long_download(file, order.file_name, "application/zip")


def _write(order: BundleOrder, path: Path) -> None:
    with path.open("wb") as file:
        write_bundle(order, file)
