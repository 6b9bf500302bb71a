"""A player's details and identification, and merging two players."""

import re
from datetime import date
from typing import Any

from django import forms
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables import names
from tables.core.actor import Actor
from tables.forms.fields import DayField
from tables.forms.stale_pages import Facts
from tables.models import Casino, Identification, Merge, Player
from tables.pit.forms.pit_form import PitForm, text_field
from tables.players import merging, records
from tables.players.exclusions import exclusions_of
from tables.players.finding import near_matches
from tables.players.limits.setting import limits_of


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(label=_("Name"), max_length=names.LONGEST_NAME, **options)

    def clean(self, value: Any) -> str:
        return _as_name(super().clean(value))


class NamesField(forms.CharField):
    widget = forms.Textarea({"rows": 2, "class": "long"})

    def __init__(self, **options: Any) -> None:
        super().__init__(
            label=_("Other names"), help_text=_("One on each line."), max_length=4000, **options
        )

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        lines = map(_as_name, re.split("[\n;]", super().clean(value)))
        return list(dict.fromkeys(line[: names.LONGEST_NAME] for line in lines if line))


def _as_name(text: str) -> str:
    if names.is_a_card(text):
        raise forms.ValidationError(gettext("That is a card number, not a name."))
    return names.tidy(text)


class BirthDateField(DayField):
    earliest = date(1900, 1, 1)

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and value > timezone.localdate():
            raise forms.ValidationError(gettext("That day is still to come."))


class AboutPlayerForm(PitForm):
    """A form whose change goes into the office's log."""

    def __init__(self, request: HttpRequest, actor: Actor, player: Player) -> None:
        super().__init__(request, actor)
        self.player = player

    @transaction.atomic
    def act(self) -> str | None:
        Casino.lock()
        self.check_current()
        return self.book()

    def book(self) -> str | None:
        raise NotImplementedError

    def stored(self, *columns: str) -> Facts:
        return dict(Player.objects.values(*columns).get(id=self.player.id))

    def exclusions_standing(self, player: Player) -> list[int]:
        standing = exclusions_of(Player.objects.get(id=player.id)).standing()
        return sorted(standing.values_list("id", flat=True))


class PlayerForm(AboutPlayerForm):
    name = NameField(required=False)
    card_number = forms.CharField(
        label=_("Card number"), max_length=names.LONGEST_SWIPE, required=False
    )
    born = BirthDateField(label=_("Birth date"), required=False)
    description = text_field(
        _("Description"),
        required=False,
        max_length=200,
        help_text=_("To know them again, above all if they give no name."),
    )
    other_names = NamesField(required=False)
    #: The name for which near matches have already been offered.
    offered_for = forms.CharField(required=False, widget=forms.HiddenInput)
    near: list[Player] = []

    def facts(self) -> Facts:
        if not self.player.id:
            return {}
        exclusions = {gettext("Exclusions"): self.exclusions_standing(self.player)}
        return {**self.stored(*records.DETAILS), **exclusions}

    def clean_card_number(self) -> str:
        number = names.without_swipe(self.cleaned_data["card_number"])
        if len(number) > names.LONGEST_CARD or (number and not names.card_key(number)):
            sentence = gettext("A card number has 1 to {most} letters or digits.")
            raise forms.ValidationError(sentence.format(most=names.LONGEST_CARD))
        return number

    def act(self) -> str | None:
        name = self.cleaned_data["name"]
        if not self.player.id and self.cleaned_data["offered_for"] != name:
            self.near = near_matches(name)
        if self.near:
            self.retype(offered_for=name)
            return None
        return super().act()

    def book(self) -> str:
        details = {name: self.cleaned_data[name] for name in records.DETAILS}
        self.player = records.save_player(self.actor, self.player.id, details)
        return gettext("{name} is saved.").format(name=self.player)


class IdentificationForm(AboutPlayerForm):
    title = _("Identification")
    about = _(
        "Record that you have seen an official document, and copy the name and birth date from "
        "it. Its number, and any tax number, belong in the casino's compliance system."
    )
    button = _("I have seen it")

    document = forms.ChoiceField(label=_("Document"), choices=Identification.Document)
    name = NameField()
    born = BirthDateField(label=_("Birth date"))

    def facts(self) -> Facts:
        return self.stored("name", "born")

    def book(self) -> str:
        details = {name: self.cleaned_data[name] for name in ("name", "born")}
        records.identify(self.actor, self.player.id, self.cleaned_data["document"], details)
        return gettext("The identification is recorded.")


def _have_limits(*players: Player) -> bool:
    return any(limits_of(it).in_force for it in players)


class MergeForm(AboutPlayerForm):
    """`player` is the record that is kept."""

    title = _("Merge")
    button = _("They are one person")

    def __init__(self, request: HttpRequest, actor: Actor, player: Player, other: Player) -> None:
        super().__init__(request, actor, player)
        self.other = other
        about = gettext(
            "Their ratings, cash and exclusions count as one person's, and either name or card "
            "finds that person. Locked days stay as they are. It can be undone."
        )
        limits = gettext(
            "The tighter limits hold at once, and stay on both if it is undone. If they are two "
            "people, record each one's birth date instead."
        )
        self.about = f"{about} {limits}" if _have_limits(player, other) else about

    def facts(self) -> Facts:
        pair = Player.objects.filter(id__in=(self.player.id, self.other.id)).order_by("id")
        return {
            gettext("The players' details"): list(pair.values(*records.DETAILS, "merged_into")),
            gettext("Exclusions"): [self.exclusions_standing(each) for each in pair],
        }

    def book(self) -> str:
        link = merging.merge(self.actor, self.other.id, self.player.id)
        self.player = link.into
        return gettext("{name} is merged into {into}.").format(name=link.player, into=link.into)


class UndoMergeForm(AboutPlayerForm):
    title = _("Undo a merge")
    button = _("They are two people")
    reason = text_field(_("Reason"), help_text=_("This goes into the log."))

    def __init__(self, request: HttpRequest, actor: Actor, link: Merge) -> None:
        super().__init__(request, actor, link.into)
        self.link = link
        self.about = gettext(
            "{name} gets back the play and cash that were recorded under that name or card. "
            "An exclusion stays on both, until two supervisors lift it."
        ).format(name=link.player)
        if _have_limits(link.into):
            limits = gettext("Limits stay on both too, and loosening them takes the usual wait.")
            self.about = f"{self.about} {limits}"

    def facts(self) -> Facts:
        return {gettext("Exclusions"): self.exclusions_standing(self.player)}

    def book(self) -> str:
        merging.undo_merge(self.actor, self.link.id, self.cleaned_data["reason"])
        return gettext("The merge is undone.")
