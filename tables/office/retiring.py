"""Taking a table off the floor. Its log is a record, so it is never deleted."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from tables.access.pages import allow
from tables.access.tokens import revoke_token
from tables.cage.debts import debts_at
from tables.core.actor import Actor, Role
from tables.core.refusal import Refusal
from tables.forms.fields import refusal_shown_on
from tables.forms.responses import form_page, posted
from tables.forms.stale_pages import CurrentForm, Facts
from tables.log.events import TableBroughtBack, TableRetired
from tables.models import PairingCode, Table, Token
from tables.office.forms import OfficeForm
from tables.play.store import terms
from tables.play.store.change import Change, changing


class RetireForm(OfficeForm, CurrentForm):
    def __init__(self, data: QueryDict | None, table: Table) -> None:
        super().__init__(data)
        self.table = table

    def facts(self) -> Facts:
        row = Table.objects.filter(code=self.table.code)
        return {gettext("Whether the table is retired"): row.values_list("is_retired").get()}


def retire(change: Change) -> None:
    code = change.table.code
    if change.table.is_open:
        raise Refusal(_("The table is open. The pit closes it first."))
    if debts_at(code).exists():
        raise Refusal(_("Money is still owed at this table. The pit settles it first."))
    Table.objects.filter(code=code).update(is_retired=True)
    change.log(TableRetired())
    terms.withdraw(change)
    PairingCode.objects.filter(table=code).delete()
    # An auditor's token still has its history to read.
    for token in Token.objects.filter(table=code, revoked_at=None).exclude(role=Role.AUDITOR):
        revoke_token(change.actor, token)


def bring_back(change: Change) -> None:
    Table.objects.filter(code=change.table.code).update(is_retired=False)
    change.table.is_retired = False
    change.log(TableBroughtBack())
    terms.vet(change, change.state.settings)


@allow(Role.ADMINISTRATOR)
def retire_page(request: HttpRequest, actor: Actor, table_code: str) -> HttpResponse:
    table = get_object_or_404(Table, code=table_code)
    form = RetireForm(posted(request), table)
    if form.is_valid():
        if table.is_retired:
            terms.work_out_odds(table.rule_set_id)
        with refusal_shown_on(form):
            with changing(table.code, actor) as change:
                form.check_current()
                (bring_back if table.is_retired else retire)(change)
            said = (
                gettext("{table} is back.") if table.is_retired else gettext("{table} is retired.")
            )
            messages.success(request, said.format(table=table))
            return redirect("office")
    return form_page(request, "office/retire", form, table=table)
