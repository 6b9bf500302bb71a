"""Logged settings of a table, the casino, a rule set or an account, by their labels."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext

from tables.models import Casino, RuleSet, Staff, Table
from tables.models.fields import MoneyField
from tables.wording import amount_text

_FIELDS = {field.attname: field for model in (Staff, Casino, Table) for field in model._meta.fields}


def settings_text(settings: Mapping[str, Any]) -> str:
    return "; ".join(f"{_label(name)}: {_value(name, value)}" for name, value in settings.items())


def _label(name: str) -> str:
    return str(_FIELDS[name].verbose_name) if name in _FIELDS else name.replace("_", " ")


def _value(name: str, value: Any) -> str:
    if value is None:
        return gettext("none")
    if isinstance(value, bool):
        return gettext("yes") if value else gettext("no")
    if isinstance(value, list):
        return ", ".join(_value(name, each) for each in value) or gettext("none")
    if isinstance(value, dict):
        return f"({settings_text(value)})"
    if name == "rule_set_id":
        return str(RuleSet.objects.filter(id=value).first() or value)
    if name == "chips" or isinstance(_FIELDS.get(name), MoneyField):
        return amount_text(value)
    return str(value)
