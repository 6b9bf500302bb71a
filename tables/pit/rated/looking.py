"""The form for a look at a rated table's tray."""

from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.cage import periods
from tables.cage.estimating.days import running_period
from tables.cage.looks import look_at_tray
from tables.core.actor import Actor
from tables.forms.fields import AmountField
from tables.forms.stale_pages import Facts
from tables.models import Casino, Count, Slip, Table, TrayLook
from tables.pit.forms.questioning import QuestioningForm
from tables.pit.forms.tray import last_count_fact
from tables.pit.rated.forms import TappedAmount
from tables.play.store.buy_ins import Questions
from tables.play.store.change import Change
from tables.wording.sentences import amount_text


class SteppedAmount(TappedAmount):
    """Its buttons add to the field, or take from it."""

    buttons = "pit/rated/steps.html"


class LookForm(QuestioningForm):
    title = _("Look at the tray")
    about = _("A rough total is enough. It is no count, and moves only the estimated win.")
    button = _("Save the look")

    def __init__(self, request: HttpRequest, actor: Actor, table: Table) -> None:
        super().__init__(request, actor, table)
        unit = 10 ** (len(str(table.max_bet)) - 1)
        field = self.fields["total"] = AmountField(
            label=_("The tray holds about"), widget=SteppedAmount([unit * 100, unit * 10, unit])
        )
        if last := _last_sight(table):
            slips = Slip.objects.filter(table=table, event_number__gt=last.event_number, void=None)
            sentence = gettext("It held {amount} at {time}.")
            if slips.exists():
                # To send the same total again would book the slip as a win or a loss.
                sentence = gettext("It held {amount} at {time}, before a fill or credit.")
            else:
                self.initial["total"] = last.total
            time = f"{Casino.current().local(last.at):%H:%M}"
            field.help_text = sentence.format(amount=amount_text(last.total), time=time)

    def facts(self) -> Facts:
        slips = Slip.objects.filter(table=self.table).order_by("-event_number")
        return {
            **last_count_fact(self.table),
            gettext("The last fill or credit"): slips.values_list("id", flat=True).first(),
        }

    def book(self, change: Change) -> str:
        total, period = self.cleaned_data["total"], running_period(self.table.code)
        look_at_tray(change, total)
        # The last look may be the mistyped one, so what was expected before it serves too.
        if period and all(self._is_far(total, period.tray - it) for it in (0, period.surprise)):
            # The question has no expected figure, which blind counts hide.
            question = gettext("{amount} would be a large swing. Is it right?")
            self._ask(total, Questions(question.format(amount=amount_text(total)), ""))
        self.check_answered()
        return gettext("The look is saved.")

    def _is_far(self, total: int, expected: int) -> bool:
        return abs(total - expected) > max(expected // 2, self.table.max_bet)


def _last_sight(table: Table) -> TrayLook | Count | None:
    """The last look or count. Where counts are blind, no count is offered to be copied."""
    count = periods.last_count(table.code)
    if count is None or not table.is_open:
        return None
    looks = TrayLook.objects.filter(table=table, event_number__gt=count.event_number)
    look = looks.order_by("event_number").last()
    return look or (None if Casino.current().blind_counts else count)
