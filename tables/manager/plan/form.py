"""The two settings that a manager may change, and anybody who reads the plan may try."""

from django.http import QueryDict
from django.utils.translation import gettext

from tables.audit.assumption_fields import CostField, PercentField
from tables.core.actor import Actor
from tables.forms.stale_pages import CurrentForm, Facts
from tables.office.casino_settings import configure_casino
from tables.office.changes import office_locked
from tables.summaries.next_week import saved_assumptions
from tables.summaries.planning.assumptions import Assumptions
from tables.wording.sentences import amount_text


class AssumptionsForm(CurrentForm):
    """An empty field shows the guess that stands in for it."""

    def __init__(self, data: QueryDict | None, guessed: Assumptions) -> None:
        super().__init__(data, label_suffix="")
        self._minimums = {f"occupancy_{minimum}": minimum for minimum, _ in guessed.occupancy}
        self.fields["cost"] = CostField()
        if guessed.cost:
            self.fields["cost"].widget.attrs["placeholder"] = amount_text(guessed.cost)
        label = gettext("% full at {minimum}")
        for name, (minimum, percent) in zip(self._minimums, guessed.occupancy, strict=True):
            self.fields[name] = PercentField(label=label.format(minimum=amount_text(minimum)))
            self.fields[name].widget.attrs["placeholder"] = percent

    def facts(self) -> Facts:
        saved = saved_assumptions()
        percent_at = dict(saved.occupancy)
        wanted = {name: percent_at.get(minimum) for name, minimum in self._minimums.items()}
        return {"cost": saved.cost} | wanted

    def assumptions(self) -> Assumptions:
        """As typed. What was saved for a minimum that is out of use is kept for its return."""
        typed = {minimum: self.cleaned_data[name] for name, minimum in self._minimums.items()}
        wanted = dict(saved_assumptions().occupancy) | typed
        chosen = sorted((minimum, percent) for minimum, percent in wanted.items() if percent)
        return Assumptions(self.cleaned_data["cost"], tuple(chosen))

    def save(self, by: Actor) -> None:
        with office_locked():
            self.check_current()
            chosen = self.assumptions()
            cost, occupancy = chosen.cost or 0, [list(pair) for pair in chosen.occupancy]
            configure_casino(by, {"table_hour_cost": cost, "occupancy_wanted": occupancy})
