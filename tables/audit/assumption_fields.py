"""Form fields for what a plan assumes."""

from typing import Any

from django import forms
from django.utils.translation import gettext

from tables.forms.fields import AmountField, refusal_as_invalid
from tables.summaries.planning.assumptions import Assumptions
from tables.wording.sentences import amount_text, parse_amount


class CostField(AmountField):
    def __init__(self) -> None:
        super().__init__(label=gettext("Cost of a table-hour"), required=False, above_zero=True)


class PercentField(forms.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=10, max_value=100, required=False, **options)

    def to_python(self, value: Any) -> int | None:
        return super().to_python(str(value or "").strip().removesuffix("%"))


class OccupancyField(forms.CharField):
    """Minimums, each with the percentage wanted: "5:70; 10:60"."""

    def __init__(self) -> None:
        super().__init__(label=gettext("Occupancy wanted"), required=False, max_length=1000)
        self.widget.attrs["placeholder"] = "5:70; 10:60"

    def clean(self, value: Any) -> tuple[tuple[int, int], ...]:
        wanted = []
        for pair in filter(str.strip, super().clean(value).split(";")):
            minimum, _, percent = (part.strip() for part in pair.partition(":"))
            if not (minimum and percent.strip("%")) or ":" in percent:
                hint = gettext("Write each minimum and its percentage, like 5:70; 10:60.")
                raise forms.ValidationError(hint)
            with refusal_as_invalid():
                wanted.append((parse_amount(minimum), PercentField().clean(percent)))
        if len(dict(wanted)) < len(wanted):
            raise forms.ValidationError(gettext("Give each minimum only once."))
        return tuple(wanted)


def as_typed(assumptions: Assumptions) -> dict[str, str]:
    """The report's options that give these assumptions."""
    pairs = (f"{amount_text(minimum)}:{percent}" for minimum, percent in assumptions.occupancy)
    cost = "" if assumptions.cost is None else amount_text(assumptions.cost)
    return {"cost": cost, "occupancy": "; ".join(pairs)}
