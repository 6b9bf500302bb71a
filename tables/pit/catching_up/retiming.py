"""Correcting the times of a rating that was entered late."""

from datetime import timedelta

from django.http import HttpRequest
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from tables.core.actor import Actor, Role
from tables.core.refusal import Refusal
from tables.forms.stale_pages import Facts
from tables.models import Sitting
from tables.pit.catching_up import times
from tables.pit.catching_up.entering import Sheet
from tables.pit.catching_up.lines import time_field
from tables.pit.catching_up.outage import outage_between, true_start
from tables.pit.forms.pit_form import text_field
from tables.pit.forms.table_form import SignedForm
from tables.play.store.change import Change
from tables.wording.sentences import text_of

#: A time without a date is the one that is nearest to the time that it corrects.
_NEAR = timedelta(hours=11, minutes=59)


class TimesForm(SignedForm):
    title = _("Correct the times")
    button = _("Save")
    other_signers = (Role.PIT,)

    came = time_field(_("In at"))
    left = time_field(_("Out at"))
    reason = text_field(_("Reason"), help_text=_("This goes into the log."))

    def __init__(self, request: HttpRequest, actor: Actor, sitting: Sitting) -> None:
        super().__init__(request, actor, sitting.table)
        self.sitting = sitting
        self.about = gettext("The rating at seat {box}.").format(box=text_of(sitting.seat_label))
        self._was = dict(zip(("came", "left"), sitting.spell(sitting.started_at), strict=True))
        self.initial.update({name: times.as_written(at, at) for name, at in self._was.items()})
        self.order_fields(["came", "left", "reason"])

    def facts(self) -> Facts:
        now = Sitting.objects.get(id=self.sitting.id)
        return {gettext("The times"): [str(now.started_at), str(now.ended_at)]}

    def book(self, change: Change) -> str:
        if not self.sitting.rating_cards.exclude(came_at=None).exists():
            raise Refusal(gettext_noop("These times were recorded as they happened, and stand."))
        came, left = (
            times.moment_between(self.cleaned_data[name], at - _NEAR, at + _NEAR)
            for name, at in self._was.items()
        )
        # The old stay and the new must lie in one outage.
        moments = (came, left, *self._was.values())
        since = true_start(self.table, min(moments), max(moments))
        sheet = Sheet(change, outage_between(change, since, max(moments)), self.signer)
        self.sitting.refresh_from_db()
        spell = max(came, since), max(left, since)
        sheet.retime(self.sitting, spell, self.cleaned_data["reason"])
        sheet.finish()
        return gettext("The times are saved.")
