"""The office's page. The browser sends the file twice, so it is never kept on a server."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.access.pages import allow
from tables.core.actor import Actor, Role
from tables.forms.fields import refusal_shown_on
from tables.forms.responses import form_page, posted
from tables.importing.importer import run_import
from tables.importing.plan import Plan
from tables.jobs import child_process
from tables.jobs.child_main import ChildFailed

#: The most rows shown in each list. `cutcard import --dry-run` has them all.
MOST_SHOWN = 1000
LIMITS = child_process.PAGE_LIMITS._replace(megabytes=2048)


class ImportForm(forms.Form):
    subject = forms.ChoiceField(
        label=_("It lists"),
        choices={
            "tables": _("Tables"),
            "staff": _("Staff"),
            "players": _("Players"),
            "chips": _("RFID chips"),
        },
    )
    file = forms.FileField(
        label=_("CSV or Excel file"), widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"})
    )
    #: The digest of the plan that was shown, sent by its Import button.
    agreed = forms.CharField(required=False)
    grave_agreed = forms.BooleanField(required=False)


@allow(Role.ADMINISTRATOR)
def import_page(request: HttpRequest, actor: Actor) -> HttpResponse:
    initial = {"subject": request.GET.get("of")}
    form = ImportForm(posted(request), request.FILES or None, initial=initial, label_suffix="")
    context: dict[str, object] = {"most": MOST_SHOWN}
    if form.is_valid():
        values = form.cleaned_data
        file, agreed = values["file"], values["agreed"]
        with refusal_shown_on(form):
            asked = (values["subject"], file.name, file.read(), agreed, values["grave_agreed"])
            try:
                plan, lengths = child_process.call(_import, actor, *asked, limits=LIMITS)
            except ChildFailed:
                if agreed:
                    form.add_error(None, _("Check the file again, to see whether it was imported."))
                raise
            context |= {"plan": plan, "lengths": lengths, "why_not": _why_not(plan, agreed)}
    return form_page(request, "importing/import", form, **context)


def _import(
    by: Actor, subject: str, name: str, content: bytes, digest: str, grave_agreed: bool
) -> tuple[Plan, dict[str, int]]:
    def agrees(plan: Plan) -> bool:
        return plan.digest == digest and (grave_agreed or not plan.grave)

    plan, lengths = run_import(by, subject, name, content, agrees), {}
    for list_ in ("faults", "grave", "changes", "additions", "left"):
        lengths[list_] = len(getattr(plan, list_))
        del getattr(plan, list_)[MOST_SHOWN:]
    return plan, lengths


def _why_not(plan: Plan, agreed: str) -> str:
    if not agreed or plan.is_done or not plan.has_work:
        return ""
    if agreed == plan.digest:
        return gettext("Nothing was done. Tick the box to agree to these.")
    return gettext(
        "Nothing was done, since the file or the records changed after the page was opened. "
        "This is what would happen now."
    )
