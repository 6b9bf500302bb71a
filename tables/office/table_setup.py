"""Tables, with their limits and guards."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import IntegrityError
from django.db.models import QuerySet
from django.db.models.functions import Length
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from tables.access.pages import allow
from tables.forms import AmountField, refusal_shown_on
from tables.models import Casino, Proposal, Role, RuleSet, Staff, Table, Token
from tables.odds.cache import cached_odds
from tables.office.forms import OfficeForm, Section, Words, form_page, typed
from tables.pit.forms.running import outcome_of_configuring
from tables.rules.refusal import Refusal
from tables.rules.ruleset import BOXES
from tables.shell.actor import Actor
from tables.shell.change import changing
from tables.shell.setup import configure, create_table, settings_to_come
from tables.shell.snapshot import read_snapshot
from tables.stale_pages import CurrentForm, Facts
from tables.wording import amount_text

LIMITS = ("min_bet", "max_bet", "min_side_bet", "max_side_bet")
GUARDS = ("reread_ms", "double_tap_ms", "late_key_ms")
FEWER_KEYS = ("stands_by_itself", "seats_decide")
LONGEST_GUARD_MS = 5_000
SECONDS_TO_DECIDE = range(5, 601)


def tables_in_order() -> QuerySet[Table]:
    """T2 comes before T10."""
    return Table.objects.defer("state").order_by(Length("code"), "code")


def tables_of(actor: Actor) -> QuerySet[Table]:
    tables = tables_in_order().filter(is_retired=False).select_related("rule_set", "dealer")
    return tables if actor.tables is None else tables.filter(code__in=actor.tables)


def _usual_rule_set() -> RuleSet | None:
    """The newest that does not favour the player. Such a one must be chosen on purpose."""
    for rule_set in RuleSet.objects.order_by("-created_at"):
        if not cached_odds(rule_set).favours_player:
            return rule_set
    return None


def _guard_field(label: Words, help_text: Words) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, help_text=help_text, min_value=0, max_value=LONGEST_GUARD_MS
    )


class TableForm(OfficeForm, CurrentForm, forms.ModelForm):  # type: ignore[type-arg]
    box_count = forms.IntegerField(label=_("Boxes"), min_value=BOXES[0], max_value=BOXES[-1])
    min_bet = AmountField(label=_("Minimum bet"), above_zero=True)
    max_bet = AmountField(label=_("Maximum bet"), above_zero=True)
    min_side_bet = AmountField(label=_("Minimum side bet"), above_zero=True)
    max_side_bet = AmountField(label=_("Maximum side bet"), above_zero=True)
    reread_ms = _guard_field(_("Re-read, in ms"), _("The same card this soon is read twice."))
    double_tap_ms = _guard_field(_("Double tap, in ms"), _("The same key this soon is ignored."))
    late_key_ms = _guard_field(_("Late key, in ms"), _("A key this soon belongs to the last card."))

    sections = (
        Section(_("Table"), ["code", "rule_set", "kind", "box_count", "decision_seconds"]),
        Section(_("Limits"), [*LIMITS, "smallest_chip"]),
        Section(_("Fewer keys"), FEWER_KEYS),
        Section(_("Guards"), GUARDS, _("For readers and physical keys. 0 turns one off.")),
    )

    class Meta:
        model = Table
        fields = [
            "code", "rule_set", "kind", "box_count", "decision_seconds", "smallest_chip",
            *LIMITS, *FEWER_KEYS, *GUARDS,
        ]  # fmt: skip
        help_texts = {
            "code": _("Such as T1 or BJ-12. It never changes."),
            "kind": _("At a credit table, players bet from a balance on their own screens."),
        }
        error_messages = {"code": {"unique": _("There is already a table with that code.")}}

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        chips = set(Casino.current().chips)
        if self.instance.code:
            del self.fields["code"]
            chips.add(self.instance.smallest_chip)
        elif not self.is_bound and (rule_set := _usual_rule_set()):
            self.initial["rule_set"] = rule_set.id
        self.fields["smallest_chip"] = forms.TypedChoiceField(
            label=_("Smallest chip"),
            help_text=_("Every bet and payout is a multiple of it."),
            coerce=int,
            choices=[(chip, amount_text(chip)) for chip in sorted(chips)],
        )

    def facts(self) -> Facts:
        if "code" in self.fields:
            return {}
        to_come = settings_to_come(read_snapshot(self.instance.code).state)
        to_come["rule_set"] = to_come["rule_set_id"]
        return {name: to_come[name] for name in self._settings}

    @property
    def _settings(self) -> list[str]:
        return [name for name in self.Meta.fields if name != "code"]

    def clean_code(self) -> str:
        return str(self.cleaned_data["code"]).upper()

    def clean_decision_seconds(self) -> int:
        seconds: int = self.cleaned_data["decision_seconds"]
        if seconds and seconds not in SECONDS_TO_DECIDE:
            raise forms.ValidationError(_("Give players 5 to 600 seconds, or 0 for no timer."))
        return seconds

    def clean(self) -> dict[str, Any]:
        super().clean()
        values = self.cleaned_data
        for least, most in (LIMITS[:2], LIMITS[2:]):
            if least in values and most in values and values[least] > values[most]:
                self.add_error(most, _("The maximum is below the minimum."))
        return values

    def save_as(self, actor: Actor) -> None:
        try:
            if "code" in self.fields:
                create_table(self.instance, actor)
                return
            settings = self.values_of(self._settings)
            settings["rule_set_id"] = settings.pop("rule_set").id
            with changing(self.instance.code, actor) as change:
                self.check_current()
                configure(change, **settings)
        except IntegrityError:
            sentence = gettext_noop("Somebody has just changed this table. Open it again.")
            raise Refusal(sentence) from None


@allow(Role.ADMINISTRATOR)
def table_list(request: HttpRequest, actor: Actor) -> HttpResponse:
    tokens = Token.objects.filter(revoked_at=None)
    done = {
        "settings": Casino.current().name != Casino().name,
        "rules": RuleSet.objects.exists(),
        "table": Table.objects.exists(),
        "staff": Staff.objects.filter(role=Role.PIT).exists(),
        "screens": tokens.filter(role__in=[Role.DEALER, Role.SEAT]).exists(),
    }
    casino = Casino.current()
    wanted = {Role.CAGE: casino.cage_signs, Role.COUNT_ROOM: casino.count_room}
    if roles := [role for role in wanted if wanted[role]]:
        done["duties"] = all(Staff.objects.filter(role=role).exists() for role in roles)
    context = {
        "tables": tables_of(actor),
        "retired": tables_in_order().filter(is_retired=True),
        "done": done,
        "is_set_up": all(done.values()),
        "proposals": Proposal.objects.select_related("asked_by"),
    }
    return render(request, "office/table_list.html", context)


@allow(Role.ADMINISTRATOR)
def table_page(request: HttpRequest, actor: Actor, table_code: str | None = None) -> HttpResponse:
    if not RuleSet.objects.exists():
        messages.info(request, _("A table needs a rule set, so add one first."))
        return redirect("office-rule-sets")
    table = get_object_or_404(Table, code=table_code) if table_code else None
    form = TableForm(typed(request), instance=table or Table())
    if form.is_valid():
        with refusal_shown_on(form):
            form.save_as(actor)
            messages.success(request, _("{name} is saved.").format(name=form.instance.code))
            state = read_snapshot(form.instance.code).state
            done, *warnings = outcome_of_configuring(state)
            for news in [done, *warnings] if state.next_terms else warnings:
                messages.warning(request, news)
            return redirect("office")
    return form_page(request, "table", form, table=table)
