"""The page that takes a paper form's lines. It books all of them, or none."""

from collections.abc import Callable
from copy import deepcopy
from datetime import datetime
from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_noop, ngettext
from django.utils.translation import gettext_lazy as _

from tables import names
from tables.access.pins import staff_by_pin
from tables.blackjack.rules.slots import FRONT, Slot, slot_at
from tables.core.actor import Actor, Role
from tables.core.refusal import Refusal
from tables.forms.stale_pages import Facts
from tables.models import Casino, Player, Slip, Staff, Table
from tables.pit.catching_up import times
from tables.pit.catching_up.cells import Cell
from tables.pit.catching_up.entered import last_entered
from tables.pit.catching_up.entering import Sheet
from tables.pit.catching_up.lines import Part, parts_of_the_form, places_at
from tables.pit.catching_up.outage import outage_between
from tables.pit.catching_up.outage_form import OutageForm
from tables.pit.forms.questioning import QuestioningForm
from tables.pit.forms.who import label_of
from tables.play.store.change import Change
from tables.play.store.terms import work_out_odds
from tables.players import finding
from tables.players.records import save_player
from tables.wording.sentences import say

Values = dict[str, Any]


class Line(NamedTuple):
    fields: list[forms.BoundField]
    why_not: str
    #: It asks who is meant, if the line's name does not say.
    question: forms.BoundField | None


class LinesForm(OutageForm, QuestioningForm):
    title = _("Enter a paper form")
    button = _("Enter these lines")
    #: With it, a browser would not let a line be emptied again.
    use_required_attribute = False
    follows_counts = True
    other_signers = (Role.PIT,)
    not_content = (*OutageForm.not_content, "cashier_pin")

    def __init__(self, request: HttpRequest, actor: Actor, table: Table) -> None:
        super().__init__(request, actor, table)
        self._parts = parts_of_the_form(self.chips, table.box_count, places_at([table]))
        #: Each line's columns, by the prefix of its fields' names.
        self._columns: dict[str, list[str]] = {}
        self._typed: set[str] = set()
        self._refused: dict[str, str] = {}
        self._cashier: Staff | None = None
        for part in self._parts:
            for number in range(1, part.lines + 1):
                self._add_line(part, number)
        if Casino.current().cage_signs:
            for name, label in (("badge", _("Cashier's badge")), ("pin", _("Cashier's PIN"))):
                field = self.fields[f"cashier_{name}"] = deepcopy(self.fields[name])
                field.label, field.required = label, bool(self._lines_of("slip"))

    @property
    def parts(self) -> list[tuple[Part, list[Line]]]:
        return [
            (part, [self._line(f"{part.key}-{n}") for n in range(1, part.lines + 1)])
            for part in self._parts
        ]

    def facts(self) -> Facts:
        return {
            gettext("The lines already entered"): last_entered(self.table),
            gettext("The form's columns"): self._columns["player-1"],
        }

    def clean(self) -> None:
        super().clean()
        if not self._typed:
            raise forms.ValidationError(gettext("Enter at least one line."))

    def act(self) -> str | None:
        if "cashier_badge" in self.fields and self._lines_of("slip"):
            badge, pin = self.cleaned_data["cashier_badge"], self.cleaned_data["cashier_pin"]
            self._cashier = staff_by_pin(badge, pin, Role.CAGE, self.table.code)
        if self._lines_of("player"):
            # It may take seconds, and so is done before the table is locked.
            work_out_odds(self.table.rule_set_id)
        return super().act()

    def book(self, change: Change) -> str:
        outage = outage_between(change, *self.span)
        sheet = Sheet(change, outage, self.signer)
        if not outage.counted_in.happened_at:
            # The times were not questioned with the form's counts.
            self.check_times(outage.opener)
        self._book_each("player", sheet, self._rate)
        self._book_each("buy_in", sheet, self._buy_in)
        self._book_each("slip", sheet, self._slip)
        sheet.finish()
        self.check_answered()
        count = len(self._typed)
        booked = ngettext("{count} line is entered.", "{count} lines are entered.", count)
        return booked.format(count=count)

    def _book_each(self, key: str, sheet: Sheet, book: Callable[[Sheet, Values], None]) -> None:
        """Goes on past a refused line, so that the page shows all of a part's faults at once."""
        for prefix in self._lines_of(key):
            values = {name: self.cleaned_data[f"{prefix}-{name}"] for name in self._columns[prefix]}
            try:
                book(sheet, values | {"prefix": prefix})
            except Refusal as refusal:
                self._refused[prefix] = say(refusal)
        if self._refused:
            raise Refusal(gettext_noop("Nothing was booked. See the lines marked below."))

    def _rate(self, sheet: Sheet, line: Values) -> None:
        spell = self._moment(line["came"]), self._moment(line["left"])
        figures = {name: line[name] or 0 for name in ("average_bet", "chips_in", "chips_out")}
        sheet.rate(_slot_of(line), self._who(line), spell, **figures)
        self.ask_about_size(figures["chips_in"])
        self.ask_about_size(figures["chips_out"])

    def _buy_in(self, sheet: Sheet, line: Values) -> None:
        paper = line["paper_kind"], line["paper_number"]
        sheet.buy_in(_slot_of(line), self._moment(line["at"]), line["amount"], paper)
        self.ask_about_size(line["amount"])

    def _slip(self, sheet: Sheet, line: Values) -> None:
        sheet.slip(
            Slip.Kind(line["kind"]),
            line["serial"],
            self._moment(line["at"]),
            {chip: line[f"chip_{chip}"] or 0 for chip in self.chips},
            cashier=self._cashier or line["cashier"],
            runner=line["runner"],
            dealer=line["dealer"],
        )

    def _moment(self, written: str) -> datetime:
        return times.moment_between(written, *self.span)

    def _who(self, line: Values) -> Player | None:
        """A new player is made only when somebody has picked that."""
        if not (text := names.tidy_name(line["name"])):
            return None
        if len(finding.people_of(named := finding.records_named(text))) == 1:
            return finding.the_one(named, text)
        options = finding.options_for(text, named)
        if not options:
            raise finding.no_such_card(text)
        name = f"{line['prefix']}-who"
        # It stays on the page, so that another line's fault does not lose this answer.
        self.fields[name] = forms.ChoiceField(
            label=gettext("Who is it?"),
            choices=[(value, label_of(each)) for value, each in options.items()],
            widget=forms.RadioSelect({"class": "choices"}),
        )
        if (player := options.get(self.data.get(name, ""))) is None:
            raise Refusal(gettext_noop("“{name}” is not exactly one player's name."), name=text)
        return player if player.id else save_player(self.actor, None, {"name": player.name})

    def _add_line(self, part: Part, number: int) -> None:
        prefix, columns = f"{part.key}-{number}", part.columns()
        self._columns[prefix] = list(columns)
        if any(self.data.get(f"{prefix}-{name}", "").strip() for name in columns):
            self._typed.add(prefix)
        for name, field in columns.items():
            label = f"{part.title} {number}: {field.label}"
            if isinstance(field.widget, forms.TextInput):
                field.widget = Cell(field.widget.attrs)
            field.widget.attrs |= {"aria-label": label, "autocomplete": "off", "class": name}
            field.required = field.required and prefix in self._typed
            self.fields[f"{prefix}-{name}"] = field

    def _lines_of(self, key: str) -> list[str]:
        return [it for it in self._columns if it in self._typed and it.startswith(f"{key}-")]

    def _line(self, prefix: str) -> Line:
        fields = [self[f"{prefix}-{name}"] for name in self._columns[prefix]]
        faults = [f"{field.label}: {error}" for field in fields for error in field.errors]
        question = self[f"{prefix}-who"] if f"{prefix}-who" in self.fields else None
        return Line(fields, self._refused.get(prefix, " ".join(faults)), question)


def _slot_of(line: Values) -> Slot:
    return slot_at(line["seat"], line.get("place") or FRONT)
