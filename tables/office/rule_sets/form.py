"""The form for one version of a rule set."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.blackjack.rules.ruleset import GAME_NAMES, rules_for, whole_options
from tables.blackjack.rules.side_bets.bet import SideBet
from tables.core.money import to_decimal
from tables.forms.fields import AmountField
from tables.models import RuleSet
from tables.office.forms import OfficeForm, Section
from tables.office.rule_sets.fields import OddsField, name_field, option_field
from tables.play.screens.rules_card import what_counts
from tables.wording.options import GROUPS, HINTS, LABELS, flattened, line_key, name_key


class SideBetFields(NamedTuple):
    offer: forms.BoundField
    counts: str
    settings: list[forms.BoundField]
    lines: list[forms.BoundField]


class RuleSetForm(OfficeForm, forms.Form):
    name = forms.CharField(label=_("Name"), max_length=60, help_text=_("For staff and the log."))
    #: The version that this will be, so that two people's edits cannot overwrite each other.
    version = forms.IntegerField(widget=forms.HiddenInput, min_value=1, max_value=1_000_000)

    def __init__(
        self, data: Any, start: RuleSet, version: int, to_choose_from: dict[str, SideBet]
    ) -> None:
        rules = self.rules = start.rules
        super().__init__(data, initial={"name": start.name, "version": version, **flattened(rules)})
        self.fields["name"].disabled = version > 1
        self.fields[name_key(rules.game)] = name_field(
            label=_("Name on the screens"), required=False
        )
        for name, label in LABELS.items():
            self.fields[name] = option_field(name, label=label, help_text=HINTS.get(name, ""))
        self.sections = [
            Section(_("Rule set"), ["name", name_key(rules.game)]),
            *(Section(title, list(group)) for title, group in GROUPS),
        ]
        # Those on offer come first, and keep the definitions that this rule set has of them.
        offered = {id_: rules.side_bet(id_) for id_ in rules.paytables}
        self.bets = offered | to_choose_from | offered
        self._fields_of = {id_: self._add_side_bet(id_, bet) for id_, bet in self.bets.items()}

    def side_bets(self) -> Iterator[SideBetFields]:
        for id_, bet in self.bets.items():
            fields = [self[name] for name in self._fields_of[id_]]
            yield SideBetFields(self[f"offers.{id_}"], what_counts(bet), fields[:3], fields[3:])

    def clean(self) -> None:
        values = self.cleaned_data
        for id_, names in self._fields_of.items():
            least, most = f"least.{id_}", f"most.{id_}"
            if not values[f"offers.{id_}"]:
                for name in names:
                    self.errors.pop(name, None)
            elif {least, most} <= values.keys() and bool(values[least]) != bool(values[most]):
                self.add_error(most if values[least] else least, _("Give both limits, or neither."))

    def rule_set(self) -> RuleSet:
        """The rule set as typed, unsaved. Refuses options that contradict each other."""
        values, game = self.cleaned_data, self.rules.game
        offered = {id_: bet for id_, bet in self.bets.items() if values[f"offers.{id_}"]}
        usual_names = {game: GAME_NAMES[game]} | {id_: bet.name for id_, bet in offered.items()}
        options = self.values_of(list(LABELS)) | {
            "side_bets": list(offered),
            "definitions": offered,
            "paytables": {
                id_: {line.id: values[line_key(id_, line.id)] for line in bet.lines}
                for id_, bet in offered.items()
            },
            "side_bet_limits": {
                id_: [to_decimal(values[f"{limit}.{id_}"]) for limit in ("least", "most")]
                for id_ in offered
                if values[f"least.{id_}"]
            },
            "names": {
                named: values[name_key(named)]
                for named, usual in usual_names.items()
                if values[name_key(named)] not in ("", usual)
            },
        }
        options = whole_options(rules_for(game, options))
        return RuleSet(name=values["name"], version=values["version"], game=game, options=options)

    def _add_side_bet(self, id_: str, bet: SideBet) -> list[str]:
        self.fields[f"offers.{id_}"] = forms.BooleanField(
            label=bet.name, required=False, initial=id_ in self.rules.paytables
        )
        least, most = self.rules.side_bet_limits.get(id_, (None, None))
        limit: dict[str, Any] = {"required": False, "above_zero": True}
        fields = {
            name_key(id_): name_field(
                label=_("Name on the screens"), required=False, initial=bet.name
            ),
            f"least.{id_}": AmountField(label=_("Own minimum"), initial=least, **limit),
            f"most.{id_}": AmountField(label=_("Own maximum"), initial=most, **limit),
        }
        for line in bet.lines:
            fields[line_key(id_, line.id)] = OddsField(label=gettext(line.name), initial=line.odds)
        self.fields |= fields
        return list(fields)
