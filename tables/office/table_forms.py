"""A table's settings, for the office's page and for an import."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django import forms
from django.db import IntegrityError
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from tables import names
from tables.access.scope import pits_of
from tables.blackjack.rules.ruleset import BOXES
from tables.core.actor import Actor
from tables.core.money import in_chips
from tables.core.refusal import Refusal
from tables.forms.fields import AmountField
from tables.forms.stale_pages import CurrentForm, Facts
from tables.machine.commands import RATED_SEATS
from tables.models import Casino, RuleSet, Table
from tables.models.table import WHOLE_EDGE, edge_text
from tables.office.forms import OfficeForm, Section, Words
from tables.play.store import terms
from tables.play.store.change import changing
from tables.play.store.released_state import settings_of
from tables.play.store.setup import configure, create_table, settings_to_come
from tables.play.store.snapshot import read_snapshot
from tables.wording.sentences import amount_text

LIMITS = ("min_bet", "max_bet", "min_side_bet", "max_side_bet")
BESIDE_THE_LIMITS = ("smallest_chip", "large_bet_minimums", "max_is_for_each_bet")
GUARDS = ("reread_ms", "double_tap_ms", "late_key_ms")
FEWER_KEYS = ("stands_by_itself", "seats_decide")
LONGEST_GUARD_MS = 5_000
SECONDS_TO_DECIDE = range(5, 601)
GREATEST_EDGE_PERCENT = 50


def usual_table(smallest_chip: int | None = None) -> Table:
    """A new table's usual settings, in amounts that the casino's chips can make."""
    table, chips = Table(), Casino.current().chips
    if smallest_chip or table.smallest_chip not in chips:
        table.smallest_chip = smallest_chip or min(chips)
    for limit in LIMITS:
        setattr(table, limit, in_chips(getattr(table, limit), 1, table.smallest_chip, down=False))
    return table


def usual_rule_set() -> RuleSet | None:
    """The newest rule set that does not favour the player at a new table, rounding included."""
    table = usual_table()
    for rule_set in RuleSet.objects.order_by("-created_at"):
        table.rule_set = rule_set
        usual = settings_of(table)
        if not (terms.wagers_favouring_the_player(rule_set) or terms.players_gains(usual)):
            return rule_set
    return None


def _guard_field(label: Words, help_text: Words) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, help_text=help_text, min_value=0, max_value=LONGEST_GUARD_MS
    )


class EdgeField(forms.Field):
    """Typed in percent."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})

    def prepare_value(self, value: int | str | None) -> str | None:
        return (edge_text(value) if value else "") if isinstance(value, int) else value

    def to_python(self, value: str | None) -> int | None:
        if not value:
            return None
        field = forms.DecimalField(min_value=Decimal("0.001"), max_value=GREATEST_EDGE_PERCENT)
        percent: Decimal = field.clean(value.strip().removesuffix("%").replace(",", "."))
        return round(percent * WHOLE_EDGE / 100)


class TableForm(OfficeForm, CurrentForm):
    """Each field but the code is one of the table's settings, by the same name."""

    code = forms.CharField(
        label=_("Code"), max_length=12, help_text=_("Such as T1 or BJ-12. It never changes.")
    )
    pit = Table._meta.get_field("pit").formfield()
    min_bet = AmountField(label=_("Minimum bet"), above_zero=True)
    max_bet = AmountField(label=_("Maximum bet"), above_zero=True)

    def __init__(self, data: Mapping[str, Any] | None, table: Table | None) -> None:
        self.is_new, self.instance = table is None, table or usual_table()
        super().__init__(data, initial=vars(self.instance).copy())
        chips = set(Casino.current().chips)
        if table:
            del self.fields["code"]
            chips.add(table.smallest_chip)
        self.fields["smallest_chip"] = forms.TypedChoiceField(
            label=_("Smallest chip"),
            help_text=_("Every bet and payout is a multiple of it."),
            coerce=int,
            choices=[(chip, amount_text(chip)) for chip in sorted(chips)],
        )
        if not (self.data.get("pit") or self.instance.pit or Table.objects.all()[1:].exists()):
            del self.fields["pit"]

    def facts(self) -> Facts:
        if self.is_new:
            return {}
        to_come = settings_to_come(read_snapshot(self.instance.code).state)
        to_come["rule_set"] = to_come["rule_set_id"]
        return {name: to_come[name] for name in self.fields if name in to_come}

    def clean_code(self) -> str:
        code = str(self.cleaned_data["code"]).upper()
        Table._meta.get_field("code").run_validators(code)
        if Table.objects.filter(code=code).exists():
            raise forms.ValidationError(_("There is already a table with that code."))
        return code

    def clean_pit(self) -> str:
        """Give a pit that already exists its usual spelling."""
        pit = names.tidy(self.cleaned_data["pit"])
        codes = Table.objects.exclude(code=self.instance.code).values_list("code", flat=True)
        others = pits_of(list(codes))
        return next((it for it in others if it.casefold() == pit.casefold()), pit)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        for least, most in (LIMITS[:2], LIMITS[2:]):
            if least in values and most in values and values[least] > values[most]:
                self.add_error(most, _("The maximum is below the minimum."))
        return values

    def settings(self) -> dict[str, Any]:
        return self.values_of([name for name in self.fields if name not in ("code", "shown")])

    def save_as(self, actor: Actor) -> None:
        terms.work_out_odds(self.settings().get("rule_set_id"))
        try:
            if self.is_new:
                table = Table(code=self.cleaned_data["code"], **self.settings())
                self.instance = create_table(table, actor)
                return
            with changing(self.instance.code, actor) as change:
                self.check_current()
                configure(change, **self.settings())
        except IntegrityError:
            sentence = gettext_noop("Somebody has just changed this table. Open it again.")
            raise Refusal(sentence) from None


class DealtTableForm(TableForm):
    rule_set = forms.ModelChoiceField(RuleSet.objects.all(), label=_("Rule set"))
    kind = forms.ChoiceField(
        label=_("Played with"),
        choices=[(kind.value, kind.label) for kind in (Table.Kind.CHIP, Table.Kind.CREDIT)],
        help_text=_("At a balance table, players bet from a balance on their own screens."),
    )
    box_count = forms.IntegerField(label=_("Boxes"), min_value=BOXES[0], max_value=BOXES[-1])
    decision_seconds = Table._meta.get_field("decision_seconds").formfield()
    min_side_bet = AmountField(label=_("Minimum side bet"), above_zero=True)
    max_side_bet = AmountField(label=_("Maximum side bet"), above_zero=True)
    max_is_for_each_bet = Table._meta.get_field("max_is_for_each_bet").formfield()
    large_bet_minimums = Table._meta.get_field("large_bet_minimums").formfield(max_value=10_000)
    stands_by_itself = Table._meta.get_field("stands_by_itself").formfield()
    seats_decide = Table._meta.get_field("seats_decide").formfield()
    reread_ms = _guard_field(_("Re-read, in ms"), _("The same card this soon is asked about."))
    double_tap_ms = _guard_field(_("Double tap, in ms"), _("The same key this soon is ignored."))
    late_key_ms = _guard_field(_("Late key, in ms"), _("A key this soon belongs to the last card."))

    sections = (
        Section(_("Table"), ["code", "rule_set", "kind", "box_count", "decision_seconds", "pit"]),
        Section(_("Limits"), [*LIMITS, *BESIDE_THE_LIMITS]),
        Section(_("Fewer keys"), FEWER_KEYS),
        Section(_("Guards"), GUARDS, _("For readers and physical keys. 0 turns one off.")),
    )

    def __init__(self, data: Mapping[str, Any] | None, table: Table | None) -> None:
        super().__init__(data, table)
        if self.is_new and not self.is_bound and (rule_set := usual_rule_set()):
            self.initial["rule_set"] = rule_set.id
        if not RuleSet.any_allows_bets_behind():
            del self.fields["max_is_for_each_bet"]

    def clean_decision_seconds(self) -> int:
        seconds: int = self.cleaned_data["decision_seconds"]
        if seconds and seconds not in SECONDS_TO_DECIDE:
            raise forms.ValidationError(_("Give players 5 to 600 seconds, or 0 for no timer."))
        return seconds

    def settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = super().settings() | {"game": "", "edge": 0, "pace": 0}
        if rule_set := settings.pop("rule_set", None):
            settings["rule_set_id"] = rule_set.id
        return settings


class RatedTableForm(TableForm):
    game = forms.CharField(label=_("Game"), max_length=40, help_text=_("Such as Roulette."))
    edge = EdgeField(label=_("House edge, in %"), help_text=_("2.7 for single-zero roulette."))
    pace = forms.IntegerField(label=_("Rounds an hour"), min_value=1, max_value=1000)
    box_count = forms.IntegerField(label=_("Seats"), min_value=1, max_value=RATED_SEATS)

    sections = (
        Section(_("Table"), ["code", "game", "box_count", "pit"]),
        Section(
            _("Ratings"),
            ["edge", "pace"],
            _("Theoretical win = average bet × hours × rounds an hour × house edge."),
        ),
        Section(_("Limits"), [*LIMITS[:2], "smallest_chip"]),
    )

    def settings(self) -> dict[str, Any]:
        """A rated table takes no side bets, but its chips must still fit its side bet limits."""
        settings = super().settings() | {"kind": Table.Kind.RATED.value, "rule_set_id": None}
        if any(getattr(self.instance, name) % settings["smallest_chip"] for name in LIMITS[2:]):
            settings |= dict.fromkeys(LIMITS[2:], settings["min_bet"])
        return settings
