"""Running a table: its limits and rules, and stopping it."""

from django import forms
from django.db.models import OuterRef, Q, Subquery
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from tables.core.actor import Actor, Role
from tables.core.refusal import Refusal
from tables.forms.fields import AmountField
from tables.forms.stale_pages import Facts
from tables.models import RuleSet, Table, TermsProposal
from tables.pit.forms.pit_form import text_field
from tables.pit.forms.table_form import TableForm
from tables.pit.rounding import rounding_warning
from tables.play.screen_data import Views
from tables.play.store import setup
from tables.play.store.change import Change
from tables.play.store.snapshot import Snapshot, read_snapshot
from tables.play.store.terms import work_out_odds

LIMITS = (("min_bet", "max_bet"), ("min_side_bet", "max_side_bet"))


class LimitsForm(TableForm):
    title = _("Limits and rules")
    about = _("With bets down, they wait for the end of the round. New rules start a new shoe.")
    button = _("Save")

    min_bet = AmountField(label=_("Minimum bet"), above_zero=True)
    max_bet = AmountField(label=_("Maximum bet"), above_zero=True)
    min_side_bet = AmountField(label=_("Minimum side bet"), above_zero=True)
    max_side_bet = AmountField(label=_("Maximum side bet"), above_zero=True)
    players_keep_minimum = forms.BooleanField(
        label=_("If the minimum rises, those playing keep the old one"),
        help_text=_("Until they leave. An unnamed player has left on sitting a round out."),
        required=False,
    )

    def __init__(self, request: HttpRequest, actor: Actor, table: Table) -> None:
        super().__init__(request, actor, table)
        versions = RuleSet.objects.filter(name=OuterRef("name")).order_by("-version")
        to_come = setup.settings_to_come(read_snapshot(table.code).state)
        in_use = (table.rule_set_id, to_come["rule_set_id"])
        offered = Q(id=Subquery(versions.values("id")[:1])) | Q(id__in=in_use)
        self.fields["rule_set_id"] = forms.TypedChoiceField(
            label=_("Rule set"),
            coerce=int,
            choices=[(each.id, str(each)) for each in RuleSet.objects.filter(offered)],
            widget=forms.Select({"class": "long"}),
        )
        if not table.has_console:
            self.title, self.about = _("Limits"), _("An administrator sets the edge and pace.")
            self.fields = {
                name: it
                for name, it in self.fields.items()
                if name in ("form_id", "shown", *LIMITS[0])
            }
        self.settings = [name for name in self.fields if name in setup.SETTINGS]

    def facts(self) -> Facts:
        to_come = setup.settings_to_come(read_snapshot(self.table.code).state)
        return {name: to_come[name] for name in self.settings}

    def clean(self) -> None:
        values = self.cleaned_data
        for least, most in LIMITS:
            if least in values and most in values and values[least] > values[most]:
                self.add_error(most, _("The maximum is below the minimum."))

    def act(self) -> str | None:
        work_out_odds(self.cleaned_data.get("rule_set_id"))
        return super().act()

    def book(self, change: Change) -> str:
        names = [*self.settings, "players_keep_minimum"]
        setup.configure(change, **{name: self.cleaned_data[name] for name in names})
        if not change.entries:
            return gettext("Nothing was changed.")
        return " ".join(outcome_of_configuring(change))


def outcome_of_configuring(snapshot: Snapshot) -> list[str]:
    """What to tell whoever changed a table's settings, and then any warning."""
    if TermsProposal.objects.filter(table=snapshot.table).exists():
        return [gettext("Terms that favour the player wait for a second person.")]
    state = snapshot.state
    terms = state.next_terms or state
    done = (
        gettext("The change waits for the end of the round.")
        if state.next_terms
        else gettext("The change is made.")
    )
    return [done, *filter(None, [rounding_warning(terms.settings, terms.rules)])]


class HaltForm(TableForm):
    title = _("Halt")
    about = _("Play stops where it is, until a supervisor lets it go on.")
    button = _("Halt the table")

    reason = text_field(_("Reason"))

    def facts(self) -> Facts:
        return {gettext("Why the table is halted"): _why_halted(self.table)}

    def book(self, change: Change) -> str:
        if not change.table.is_open or change.state.halt:
            raise Refusal(gettext_noop("The table is already halted or closed."))
        setup.halt(change, self.cleaned_data["reason"])
        return gettext("The table is halted.")


class ResumeForm(TableForm):
    title = _("Let play go on")
    about = _("After an impossible card, the round is finished as it lies and the shoe ends.")
    button = _("Let play go on")

    reason = text_field(_("Reason"))

    def facts(self) -> Facts:
        return {gettext("Why the table is halted"): _why_halted(self.table)}

    @property
    def why(self) -> str:
        return _why_halted(self.table)

    def act(self) -> str:
        self.send("resume", reason=self.cleaned_data["reason"])
        if why := _why_halted(self.table):
            return gettext("The table is still halted: {why}").format(why=why)
        return gettext("Play goes on.")


def _why_halted(table: Table) -> str:
    console = Views(read_snapshot(table.code)).of(Actor(Role.PIT, "")).console
    return (console and console.halt) or ""
