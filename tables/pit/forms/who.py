"""The fields that say who somebody is. They never make a new player without saying so."""

from typing import Any, cast

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables import names
from tables.core.actor import Actor
from tables.models import Player
from tables.pit.forms.pit_form import PitForm, text_field
from tables.players import finding
from tables.players.records import save_player
from tables.wording.sentences import say, text_of


def described(player: Player) -> str:
    """A player's name, card and birth date, to tell namesakes apart. Never log it."""
    card = player.card_number and gettext("card {number}").format(number=player.card_number)
    born = gettext("born {day}").format(day=player.born) if player.born else ""
    return " · ".join(filter(None, (str(player), card, born, text_of(player.described))))


def label_of(option: Player) -> str:
    new = gettext("Make a new player named “{name}”").format(name=option.name)
    return described(option) if option.id else new


class WhoForm(PitForm):
    pick_one = _("Or pick somebody unnamed")
    player = forms.CharField(
        label=_("Name or card number"),
        required=False,
        max_length=names.LONGEST_SWIPE,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    description = text_field(
        _("Or describe somebody who gives no name"),
        required=False,
        max_length=200,
        help_text=_("They can then be picked at any table, so that their cash adds up."),
    )
    choice = forms.CharField(required=False, widget=forms.RadioSelect({"class": "long choices"}))

    def __init__(self, request: HttpRequest, actor: Actor, *more: Any) -> None:
        super().__init__(request, actor, *more)
        self._text = names.tidy_name(self.data.get("player", ""))
        self._named = finding.records_named(self._text) if self._text else []
        self._options = self._offer()
        choice = self.fields["choice"]
        choice.label = gettext("Who is it?") if self._text else self.pick_one
        labels = {value: label_of(each) for value, each in self._options.items()}
        nobody = {} if self._text else {"": gettext("None of these")}
        cast(forms.RadioSelect, choice.widget).choices = list((labels | nobody).items())
        if not self._options:
            del self.fields["choice"]

    def clean(self) -> None:
        if not self._text or self._is_plain:
            return
        if not self._options:
            self.add_error("player", say(finding.no_such_card(self._text)))
        elif self.cleaned_data.get("choice") not in self._options:
            sentence = (
                gettext("Several players answer to that. Pick one.")
                if self._named
                else gettext("Nobody has that name yet. Pick a near match, or make a new player.")
            )
            if len(self._options) == 1 and not self._named:
                sentence = gettext("Nobody has that name yet, or one like it. Is it spelt right?")
                self.retype(choice=next(iter(self._options)))
            self.add_error("choice", sentence)

    def at_hand(self) -> list[Player]:
        """Those who are offered while no name is typed."""
        return list(finding.lately_unnamed())

    def who(self) -> Player | None:
        """The player who was named or picked. A new one is not yet saved."""
        if self._is_plain:
            return finding.the_one(self._named, self._text)
        if chosen := self._options.get(self.cleaned_data.get("choice", "")):
            return chosen
        description = names.tidy(self.cleaned_data.get("description", ""))
        return Player(description=description) if description else None

    def saved(self, player: Player) -> Player:
        if player.id:
            return player
        details = {"name": player.name, "description": self.cleaned_data.get("description", "")}
        return save_player(self.actor, None, details)

    @property
    def _is_plain(self) -> bool:
        return len(finding.people_of(self._named)) == 1

    def _offer(self) -> dict[str, Player]:
        if self._text:
            return finding.options_for(self._text, self._named)
        return {finding.picked(each): each for each in self.at_hand()}
