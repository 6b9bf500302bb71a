"""The form for one version of a rule set. Its bounds are the engine's own."""

import re
from typing import Any

import msgspec
from django import forms
from django.core.validators import RegexValidator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec import inspect

from tables.models import RuleSet
from tables.office.forms import OfficeForm, Section, Words
from tables.office.rule_sets.options import GROUPS, LABELS, flattened, line_key, name_key
from tables.rules.ruleset import USUAL_NAMES, Rules, house_options, rules_for
from tables.rules.side_bets import SIDE_BETS

_TYPES: dict[str, Any] = {
    field.name: inspect.type_info(field.type) for field in msgspec.structs.fields(Rules)
}


class TotalsField(forms.CharField):
    """Whole numbers, however they are separated, and ranges such as 9-11."""

    def __init__(self, least: int, most: int, **options: Any) -> None:
        super().__init__(required=False, max_length=80, **options)
        self.allowed = range(least, most + 1)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> list[int]:
        totals: set[int] = set()
        for item in filter(None, re.split(r"[\s,;]+", super().clean(value))):
            span = re.fullmatch(r"([0-9]{1,2})(?:[-–]([0-9]{1,2}))?", item)
            these = range(int(span[1]), int(span[2] or span[1]) + 1) if span else range(0)
            if not these or not set(these) <= set(self.allowed):
                sentence = gettext("List totals from {least} to {most}, such as 9, 10, 11.")
                least, *_between, most = self.allowed
                raise forms.ValidationError(sentence.format(least=least, most=most))
            totals.update(these)
        return sorted(totals)


def _field_for(type_: Any, label: Words) -> forms.Field:
    match type_:
        case inspect.BoolType():
            return forms.BooleanField(label=label, required=False)
        case inspect.IntType():
            return forms.IntegerField(label=label, min_value=type_.ge, max_value=type_.le)
        case inspect.StrType(pattern=str(pattern)):
            ratio = RegexValidator(pattern, gettext("Write it like 3:2 or 6:5."))
            return forms.CharField(label=label, validators=[ratio])
        case inspect.StrType():
            return forms.CharField(label=label, max_length=type_.max_length, required=False)
    return TotalsField(type_.item_type.ge, type_.item_type.le, label=label)


class RuleSetForm(OfficeForm, forms.Form):
    name = forms.CharField(label=_("Name"), max_length=60, help_text=_("For staff and the log."))
    #: The version that this will be, so that two people's edits cannot overwrite each other.
    version = forms.IntegerField(widget=forms.HiddenInput, min_value=1, max_value=1_000_000)

    def __init__(self, data: Any, start: RuleSet, version: int) -> None:
        rules = self.rules = start.rules
        super().__init__(data, initial={"name": start.name, "version": version, **flattened(rules)})
        self.fields["name"].disabled = version > 1
        self.fields |= {name: _field_for(_TYPES[name], label) for name, label in LABELS.items()}
        self.sections = [
            Section(_("Rule set"), ["name", self._add_name_of(rules.game)]),
            *(Section(title, list(group)) for title, group in GROUPS),
            *(self._add_paytable(side_bet) for side_bet in rules.paytables),
        ]

    def rule_set(self) -> RuleSet:
        """Unsaved. Raises a refusal if the options contradict each other."""
        values, game, paytables = self.cleaned_data, self.rules.game, self.rules.paytables
        options = self.values_of(list(LABELS))
        options["paytables"] = {
            side_bet: {line: values[line_key(side_bet, line)] for line in lines}
            for side_bet, lines in paytables.items()
        }
        names = {named: values[name_key(named)] for named in (game, *paytables)}
        options["names"] = {
            named: name for named, name in names.items() if name not in ("", USUAL_NAMES[named])
        }
        options = house_options(rules_for(game, options))
        return RuleSet(name=values["name"], version=values["version"], game=game, options=options)

    def _add_name_of(self, game_or_side_bet: str) -> str:
        key = name_key(game_or_side_bet)
        self.fields[key] = _field_for(_TYPES["names"].value_type, _("Name on the screens"))
        return key

    def _add_paytable(self, side_bet: str) -> Section:
        odds = _TYPES["paytables"].value_type.value_type
        lines = {
            line_key(side_bet, line.id): _field_for(odds, gettext(line.name))
            for line in SIDE_BETS[side_bet].lines
        }
        self.fields |= lines
        names = [self._add_name_of(side_bet), *lines]
        return Section(USUAL_NAMES[side_bet], names, _("Each line pays this much to one."))
