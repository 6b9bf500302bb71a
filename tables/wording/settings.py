"""Logged settings of a table, the casino, a rule set or an account, by their labels."""

from collections.abc import Callable, Mapping
from typing import Any

from django.utils.translation import gettext

from tables.blackjack.rules.ruleset import GAME_NAMES
from tables.models import Casino, Player, RatingCard, RuleSet, Staff, Table
from tables.models.casino import HOUSE_CEILINGS
from tables.models.fields import MoneyField
from tables.models.table import edge_text
from tables.models.token import Grant
from tables.wording.options import LABELS, in_words
from tables.wording.sentences import amount_text

_FIELDS = {
    field.attname: field
    for model in (RatingCard, Player, Staff, Casino, Table)
    for field in model._meta.fields
}
_NONE_WHEN_EMPTY = (*HOUSE_CEILINGS, "help_translations", "table_hour_cost")


def settings_text(settings: Mapping[str, Any]) -> str:
    return "; ".join(f"{label_of(name)}: {_value(name, it)}" for name, it in settings.items())


def label_of(name: str) -> str:
    if name in _FIELDS:
        return str(_FIELDS[name].verbose_name)
    if "." in name:
        return _side_bet_label(*name.split("."))
    return str(LABELS.get(name, name.replace("_", " ")))


def _side_bet_label(option: str, id_: str, line: str = "") -> str:
    bet = RuleSet.known_side_bets().get(id_)
    name = bet.name if bet else GAME_NAMES.get(id_, id_.replace("_", " "))
    if option == "paytables":
        lines = {each.id: gettext(each.name) for each in bet.lines} if bet else {}
        paid_for = lines.get(line, line.replace("_", " "))
        return gettext("{name}'s odds for “{line}”").format(name=name, line=paid_for)
    sentence = (
        gettext("Displayed name of {name}")
        if option == "names"
        else gettext("Own limits of {name}")
    )
    return sentence.format(name=name)


def _occupancy_text(wanted: list[list[int]]) -> str:
    parts = (f"{amount_text(minimum)} ({percent}%)" for minimum, percent in wanted)
    return ", ".join(parts) or gettext("none")


_OWN_TEXTS: dict[str, Callable[[Any], str]] = {
    "edge": edge_text,
    "occupancy_wanted": _occupancy_text,
}


def _value(name: str, value: Any) -> str:
    field = _FIELDS.get(name)
    if name == "tables" and not value:
        return gettext("all")
    if name in LABELS and value is None:
        return in_words(name, value).lower()
    if value in (None, "") or (name in _NONE_WHEN_EMPTY and not value):
        return gettext("none")
    if isinstance(value, bool):
        return gettext("yes") if value else gettext("no")
    if name in _OWN_TEXTS:
        return _OWN_TEXTS[name](value)
    if isinstance(value, list):
        return ", ".join(_value(name, each) for each in value) or gettext("none")
    if isinstance(value, dict):
        return " ".join(value.values()) if name == "shifts" else f"({settings_text(value)})"
    if name == "rule_set_id":
        return str(RuleSet.objects.filter(id=value).first() or value)
    if name == "chips" or isinstance(field, MoneyField):
        return amount_text(value)
    choices = Grant.choices if name == "may" else field.flatchoices if field else ()
    return str(dict(choices).get(value, value))
