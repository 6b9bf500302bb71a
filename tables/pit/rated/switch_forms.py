"""The counts that switch a chip table to rated play and back."""

from typing import Any, ClassVar

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from tables.blackjack.rules.slots import Slot, slot_label
from tables.core.actor import Actor
from tables.core.refusal import Refusal
from tables.forms.fields import AmountField
from tables.forms.stale_pages import Facts
from tables.models import Count, Table
from tables.pit.forms.pit_form import text_field
from tables.pit.forms.questioning import QuestioningForm
from tables.pit.forms.tray import CountForm
from tables.pit.rated import switching
from tables.pit.tasks import work_out_odds_meanwhile
from tables.play.store.change import Change
from tables.play.store.snapshot import Snapshot, read_snapshot
from tables.play.store.terms import work_out_odds
from tables.wording.sentences import text_of


class SwitchForm(CountForm, QuestioningForm):
    """A spot count, with the chips in front of each player."""

    #: Its title and its button.
    words: ClassVar[tuple[Any, Any]]

    def __init__(self, request: HttpRequest, actor: Actor, table: Table) -> None:
        super().__init__(request, actor, table, "spot")
        self.title, self.button = self.words
        self.playing = switching.players_at(Snapshot(table))
        for slot, (sitting, _average_bet, chips) in self.playing.items():
            who = sitting.player.person if sitting and sitting.player else gettext("Unnamed")
            self.fields[f"holds_{slot}"] = AmountField(label=f"{text_of(slot_label(slot))} · {who}")
            self.initial[f"holds_{slot}"] = chips

    def prepare(self) -> None:
        """Refuses, before anybody has counted, a switch that could not be booked."""
        raise NotImplementedError

    @property
    def player_fields(self) -> list[forms.BoundField]:
        return [self[f"holds_{slot}"] for slot in self.playing]

    def facts(self) -> Facts:
        playing = switching.players_at(read_snapshot(self.table.code))
        seats = [(slot, it.sitting and it.sitting.id) for slot, it in playing.items()]
        return {**super().facts(), gettext("The players"): seats}

    def holdings(self, change: Change) -> dict[Slot, int]:
        """The page may be current, though a bet came between building the form and the lock."""
        if switching.players_at(change).keys() != self.playing.keys():
            raise Refusal(gettext_noop("The players have changed. Look again."))
        holdings = {slot: self.cleaned_data[f"holds_{slot}"] for slot in self.playing}
        for slot, chips in holdings.items():
            if chips != self.playing[slot].chips:
                self.ask_about_size(chips)
        self.check_answered()
        return holdings


class ToRatedForm(SwitchForm):
    words = _("Switch to rated play"), _("Switch to rated play")
    about = _("No rounds will be recorded. You rate the players until you switch back.")

    reason = text_field(_("Reason"), help_text=_("Such as a dead reader. This goes into the log."))

    def prepare(self) -> None:
        snapshot = Snapshot(self.table)
        switching.check_may_go_to_rated(snapshot)
        work_out_odds_meanwhile(switching.rule_set_for_ratings(snapshot))

    def act(self) -> str | None:
        work_out_odds(switching.rule_set_for_ratings(Snapshot(self.table)))
        return super().act()

    def take(self, change: Change) -> Count:
        reason, note = self.cleaned_data["reason"], self.cleaned_data["note"]
        holdings = self.holdings(change)
        return switching.to_rated(change, self.chips, self.signer, reason, holdings, note)


class ToDealtForm(SwitchForm):
    words = _("Switch back to dealt play"), _("Switch back")
    about = _("Count between rounds. The dealer then shuffles.")

    def prepare(self) -> None:
        switching.check_may_go_to_dealt(Snapshot(self.table))

    def take(self, change: Change) -> Count:
        holdings, note = self.holdings(change), self.cleaned_data["note"]
        return switching.to_dealt(change, self.chips, self.signer, holdings, note)
