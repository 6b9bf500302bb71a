"""The office's page. The browser sends the file each time, so it is never kept on a server."""

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.access.pages import allow
from tables.core.actor import Actor, Role
from tables.forms.fields import refusal_shown_on
from tables.forms.responses import form_page, posted
from tables.importing.importer import LIMITS, Agreement, run_import
from tables.importing.plan import Plan
from tables.importing.questions import Answer, Question, Topic
from tables.jobs import child_process
from tables.jobs.child_main import ChildFailed

#: The most rows shown in each list. `cutcard import --dry-run` has them all.
MOST_SHOWN = 1000
#: Questions on these are about the rows, and the others about the file's layout.
_ABOUT_ROWS = (Topic.WORD, Topic.DATES)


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
            agreement, answers = Agreement(agreed, values["grave_agreed"]), _answers(request.POST)
            asked = (values["subject"], file.name, file.read(), agreement, answers)
            try:
                plan, lengths = child_process.call(_import, actor, *asked, limits=LIMITS)
            except ChildFailed:
                if agreed:
                    form.add_error(None, _("Check the file again, to see whether it was imported."))
                raise
            context |= {"plan": plan, "lengths": lengths, "why_not": _why_not(plan, agreed)}
            context |= _in_groups(plan.questions)
    return form_page(request, "importing/import", form, **context)


def _answers(data: QueryDict) -> list[Answer]:
    """A question's field is named by its topic and what it is about, as in "word:ja"."""
    return [
        Answer(topic, name.partition(":")[2], text)
        for name in data
        for topic in Topic
        if name.startswith(f"{topic}:")
        for text in filter(None, data.getlist(name))
    ]


def _in_groups(questions: list[Question]) -> dict[str, object]:
    layout = [each for each in questions if each.topic not in _ABOUT_ROWS]
    return {
        "about_rows": [each for each in questions if each.topic in _ABOUT_ROWS],
        "about_layout": layout,
        "shows_layout": any(each.is_open or each.answer for each in layout),
    }


def _import(
    by: Actor, subject: str, name: str, content: bytes, agreement: Agreement, answers: list[Answer]
) -> tuple[Plan, dict[str, int]]:
    plan, lengths = run_import(by, subject, name, content, agreement, answers), {}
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
