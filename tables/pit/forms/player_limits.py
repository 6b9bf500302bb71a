"""Setting, tightening, loosening and removing a person's own limits."""

from functools import partial

from django import forms
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from tables.core.actor import Actor
from tables.forms.fields import AmountField
from tables.forms.minutes import MinutesField
from tables.forms.stale_pages import Facts
from tables.models import Casino, Player
from tables.models.player_limit import OWN_LIMITS, Limit
from tables.pit.forms.player import AboutPlayerForm
from tables.pit.players.limit_lines import waiting_text
from tables.play.store.limit_watch import review_seats_of
from tables.players.limits.setting import MINUTES_IN_A_DAY, OwnLimits, limits_of, set_limits
from tables.wording.limits import figure_text


class PlayerLimitsForm(AboutPlayerForm):
    """Each field begins as the limit in force, and only one that was changed is a request."""

    title = _("Limits")
    button = _("Save")

    def __init__(self, request: HttpRequest, actor: Actor, player: Player) -> None:
        super().__init__(request, actor, player)
        hours = Casino.current().loosening_hours
        self.about = ngettext(
            "A new or lower limit holds at once, at every table. To raise one, or to remove it "
            "by emptying its field, takes {hours} hour.",
            "A new or lower limit holds at once, at every table. To raise one, or to remove it "
            "by emptying its field, takes {hours} hours.",
            hours,
        ).format(hours=hours)
        pending = self._own().pending
        for limit in OWN_LIMITS:
            self.fields[limit.value] = _field_for(limit)
            if limit in pending:
                self.fields[limit.value].help_text = waiting_text(limit, pending[limit])
                label = gettext("Withdraw that")
                self.fields[f"withdraw_{limit}"] = forms.BooleanField(label=label, required=False)

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField | None]]:
        """Each limit's field, and the tick that withdraws its loosening."""
        bound = {field.name: field for field in self}
        return [(bound[limit], bound.get(f"withdraw_{limit}")) for limit in OWN_LIMITS]

    def facts(self) -> Facts:
        own = self._own()
        waiting = {limit.value: list(it) for limit, it in own.pending.items()}
        in_force = {limit.value: own.in_force.get(limit) for limit in OWN_LIMITS}
        return {**in_force, gettext("The loosenings that wait"): waiting}

    def book(self) -> str:
        in_force, asked = self._own().in_force, {}
        for limit in OWN_LIMITS:
            held, is_withdrawn = in_force.get(limit), self.cleaned_data.get(f"withdraw_{limit}")
            figure = self.cleaned_data[limit.value] if limit.value in self.data else held
            if figure != held or is_withdrawn:
                asked[limit] = figure
        if not asked:
            return gettext("Nothing was changed.")
        own = set_limits(self.actor, self.player, asked)
        transaction.on_commit(partial(review_seats_of, self.player), robust=True)
        return " ".join(_outcome(limit, own) for limit in asked)

    def _own(self) -> OwnLimits:
        return limits_of(Player.objects.get(id=self.player.id))


def _field_for(limit: Limit) -> forms.Field:
    if not limit.is_time:
        return AmountField(label=limit.label, required=False, above_zero=True)
    return MinutesField(
        label=limit.label,
        required=False,
        min_value=1,
        max_value=MINUTES_IN_A_DAY,
        help_text=_("Such as 2 h, or 90 min."),
        error_messages={"max_value": _("That is more than 24 hours.")},
    )


def _outcome(limit: Limit, own: OwnLimits) -> str:
    figure = figure_text(limit, own.in_force[limit]) if limit in own.in_force else gettext("none")
    if limit not in own.pending:
        return gettext("{limit}: {figure} holds now.").format(limit=limit.label, figure=figure)
    sentence = gettext("{limit}: {figure} still holds. {waiting}")
    waiting = waiting_text(limit, own.pending[limit])
    return sentence.format(limit=limit.label, figure=figure, waiting=waiting)
