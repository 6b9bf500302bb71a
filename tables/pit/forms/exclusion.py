"""Excluding a player, and lifting an exclusion."""

from django import forms
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.core.actor import Actor
from tables.forms.fields import DayField
from tables.forms.stale_pages import Facts
from tables.models import Exclusion, Player
from tables.models.clock import earliest_now
from tables.pit.forms.pit_form import text_field
from tables.pit.forms.player import AboutPlayerForm, NamesField
from tables.pit.forms.who import described
from tables.players import excluding
from tables.players.exclusions import matches_of

_STAYS_PRIVATE = _("Only the pit sees this. It enters no log or bundle.")


class ExcludeForm(AboutPlayerForm):
    title = _("Exclude")
    about = _("It cannot be shortened afterwards, and lifting it takes two supervisors.")
    button = _("Exclude this player")
    is_grave = True

    kind = forms.ChoiceField(label=_("Kind"), choices=Exclusion.Kind)
    first_day = DayField(label=_("First day"), initial=lambda: timezone.localdate(earliest_now()))
    last_day = DayField(label=_("Last day"), required=False, help_text=_("Empty is for good."))
    reason = text_field(_("Reason"), help_text=_STAYS_PRIVATE)
    other_names = NamesField(required=False)

    def facts(self) -> Facts:
        stored = self.stored("name", "card_number", "merged_into")
        return {
            gettext("The player's details"): stored,
            gettext("Exclusions"): self.exclusions_standing(self.player),
        }

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first_day"), self.cleaned_data.get("last_day")
        if first and last and last < max(first, timezone.localdate(earliest_now())):
            self.add_error("last_day", _("This is before the first day, or has passed."))

    def book(self) -> str:
        terms = ("kind", "first_day", "last_day", "reason", "other_names")
        excluding.exclude(
            self.actor, self.player, **{name: self.cleaned_data[name] for name in terms}
        )
        return gettext("{name} is excluded.").format(name=self.player)


class SomebodyElseForm(AboutPlayerForm):
    title = _("Somebody else")
    button = _("It is somebody else")

    def __init__(self, request: HttpRequest, actor: Actor, player: Player) -> None:
        super().__init__(request, actor, player)
        excluded = "; ".join(described(match.exclusion.player) for match in matches_of(player))
        sentence = gettext(
            "I have checked who this is, and it is not: {excluded}. "
            "This is reported to the auditors, and remembered."
        )
        self.about = (
            sentence.format(excluded=excluded) if excluded else gettext("Nothing stops them.")
        )

    def facts(self) -> Facts:
        alike = [match.exclusion.id for match in matches_of(self.player)]
        return {gettext("The player's details"): self.stored("name"), gettext("Exclusions"): alike}

    def book(self) -> str:
        excluding.clear(self.actor, self.player, matches_of(self.player))
        return gettext("{name} may play.").format(name=self.player)


class AboutExclusionForm(AboutPlayerForm):
    def __init__(self, request: HttpRequest, actor: Actor, exclusion: Exclusion) -> None:
        super().__init__(request, actor, exclusion.player)
        self.exclusion = exclusion

    def facts(self) -> Facts:
        row = Exclusion.objects.filter(id=self.exclusion.id)
        asked = row.values_list("lift_asked_by", "lift_reason", "lifted_at").get()
        return {gettext("The request to lift it"): asked}


class OtherNamesForm(AboutExclusionForm):
    title = _("Add other names")
    about = _("Whoever gives one of these, or a name like it, is stopped for a supervisor.")
    button = _("Add the names")

    other_names = NamesField()

    def book(self) -> str:
        excluding.add_names(self.actor, self.exclusion.id, self.cleaned_data["other_names"])
        return gettext("The names are added.")


class AskToLiftForm(AboutExclusionForm):
    title = _("Lift an exclusion")
    about = _("It stands until a second supervisor approves.")
    button = _("Ask to lift it")

    reason = text_field(_("Reason"), help_text=_STAYS_PRIVATE)

    def book(self) -> str:
        excluding.ask_to_lift(self.actor, self.exclusion.id, self.cleaned_data["reason"])
        return gettext("Asked. It is lifted once a second supervisor approves.")


class AnswerLiftForm(AboutExclusionForm):
    title = _("Lift an exclusion")
    about = _("Whoever asked may withdraw the request, and cannot approve it.")
    button = _("Answer")

    answer = forms.ChoiceField(
        label=_("Your answer"),
        choices={"keep": _("Keep the exclusion"), "lift": _("Lift it")},
        widget=forms.RadioSelect({"class": "long choices"}),
    )

    def book(self) -> str:
        is_lifted = self.cleaned_data["answer"] == "lift"
        excluding.answer_lift(self.actor, self.exclusion.id, is_lifted=is_lifted)
        return (
            gettext("The exclusion is lifted.") if is_lifted else gettext("The exclusion stands.")
        )
