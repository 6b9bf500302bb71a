from django import forms
from django.http import QueryDict
from django.utils.translation import gettext

from tables.audit.assumption_fields import CostField, PercentField, assumptions_from
from tables.summaries.planning.assumptions import USUAL_COST, Assumptions
from tables.summaries.planning.history import Game
from tables.summaries.planning.minimums import minimums_for
from tables.wording.sentences import amount_text


class AssumptionsForm(forms.Form):
    """Whatever is left empty keeps its usual value."""

    def __init__(self, query: QueryDict, games: list[Game]) -> None:
        minimums = sorted({it for game in games if game.hours for it in minimums_for(game.hours)})
        self.minimums = {f"occupancy_{minimum}": minimum for minimum in minimums}
        usual = {
            name: str(Assumptions().percent_wanted(minimum, minimums[0]))
            for name, minimum in self.minimums.items()
        }
        typed = {name: text for name, text in query.items() if text}
        super().__init__({"cost": amount_text(USUAL_COST)} | usual | typed, label_suffix="")
        self.fields["cost"] = CostField()
        label = gettext("% full at {minimum}")
        for name, minimum in self.minimums.items():
            self.fields[name] = PercentField(label=label.format(minimum=amount_text(minimum)))

    def assumptions(self) -> Assumptions:
        wanted = ((minimum, self.cleaned_data[name]) for name, minimum in self.minimums.items())
        return assumptions_from(self.cleaned_data["cost"], wanted)
