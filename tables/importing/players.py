"""What a file of players would change."""

from collections.abc import Iterator
from datetime import date
from functools import cached_property

from django.utils.translation import gettext_noop as _

from tables import names
from tables.core.actor import Actor
from tables.core.refusal import Refusal
from tables.importing import player_parts
from tables.importing.cells import put_names_together
from tables.importing.plan import Plan, remark
from tables.importing.player_matching import Known, Register
from tables.importing.player_parts import PlannedPlayer, Terms, identity
from tables.importing.player_rows import Listed, PlayerRows
from tables.importing.questions import Questions
from tables.importing.spreadsheet import Row
from tables.log.events import Imported
from tables.models import Exclusion, Player
from tables.players.records import counts_as_excluded, excluded_birth_dates
from tables.wording.sentences import say


class PlayerImport:
    def __init__(self, plan: Plan, questions: Questions, columns: list[str]) -> None:
        self.plan, self.steps = plan, list[PlannedPlayer]()
        self._questions, self._columns = questions, columns
        self._excluded = player_parts.last_days(Exclusion.objects.all())
        #: By `identity`, the first row and what it says.
        self._firsts: dict[str, tuple[int, Listed]] = {}
        #: By id, the row that means a known player.
        self._rows_of: dict[int, int] = {}
        if not {"excluded", "excluded until"} & set(columns):
            plan.note(_("There is no column “excluded”, so nobody is excluded by this file."))

    def read(self, rows: Iterator[Row]) -> None:
        put_names_together(every := list(rows))
        self._rows = PlayerRows(every, self._columns, self.plan, self._questions)
        self._register = Register(every)
        # Each row's memory is freed as it is taken.
        every.reverse()
        self.plan.take_each((every.pop() for _row in range(len(every))), self._take)

    def apply(self, by: Actor, summary: Imported) -> None:
        player_parts.apply(by, self.steps, summary)

    def _take(self, row: Row) -> None:
        listed = self._rows.listed_in(row)
        if self._is_a_repeat(row, listed):
            return
        card, name, born, others, terms = listed
        known = self._register.holder(card, name) if card else self._register.namesake(name, born)
        who = f"{name} ({card})" if card else name
        if known is None:
            step = PlannedPlayer(None, card, name, False, None, born, others)
            self.plan.added += 1
            self.plan.additions.append(remark(row, "{who}", who=", ".join([who, *_details(step)])))
        else:
            step = self._changes(row, who, known, listed)
        step = step._replace(exclusion=self._new_terms(row, who, known, terms))
        if known and not (step.is_renamed or step.exclusion or step.born or step.other_names):
            self.plan.unchanged += 1
            return
        self.plan.changed += bool(known)
        self.steps.append(step)

    def _is_a_repeat(self, row: Row, listed: Listed) -> bool:
        key = identity(listed.card, listed.name, listed.born)
        first, said = self._firsts.setdefault(key, (row.number, listed))
        if first == row.number:
            return False
        is_same_name = names.name_key(said.name) == names.name_key(listed.name)
        if not is_same_name or said != listed._replace(card=said.card, name=said.name):
            sentence = (
                _("Row {row} has card {card} too, with other details.")
                if listed.card
                else _("Row {row} has this name too, with other details. Give card numbers.")
            )
            raise Refusal(sentence, row=first, card=listed.card)
        self.plan.left.append(remark(row, _("It repeats row {first}."), first=first))
        return True

    def _changes(self, row: Row, who: str, known: Known, listed: Listed) -> PlannedPlayer:
        if (first := self._rows_of.setdefault(known.id, row.number)) != row.number:
            raise Refusal(
                _("Row {row} means {name} too. Keep one row."), row=first, name=known.name
            )
        card, name = listed.card, listed.name
        # Without a card, the name is what says who it is, and so cannot be what changes.
        is_renamed = bool(card) and names.tidy(known.name) != name
        had = set(map(names.name_key, (known.name, *known.other_names)))
        others = tuple(each for each in listed.other_names if names.name_key(each) not in had)
        born = self._new_birth_date(row, who, known, listed.born)
        step = PlannedPlayer(known.id, card, name, is_renamed, None, born, others)
        if is_renamed:
            sentence = _("Card {card}: the name changes from {before} to {after}.")
            self.plan.changes.append(
                remark(row, sentence, card=card, before=known.name, after=name)
            )
        if details := ", ".join(_details(step)):
            self.plan.changes.append(remark(row, "{who}: {details}.", who=who, details=details))
        return step

    def _new_birth_date(self, row: Row, who: str, known: Known, born: date | None) -> date | None:
        if born in (None, known.born):
            return None
        may_be_excluded = known.born and known.born in self._excluded_birth_dates
        if may_be_excluded and counts_as_excluded(Player.objects.get(id=known.id)):
            sentence = _("{who} is excluded, and so keeps the birth date that they have.")
            self.plan.left.append(remark(row, sentence, who=who))
            return None
        return born

    @cached_property
    def _excluded_birth_dates(self) -> set[date | None]:
        return excluded_birth_dates()

    def _new_terms(
        self, row: Row, who: str, known: Known | None, terms: Terms | None
    ) -> Terms | None:
        standing = self._excluded.get(known.person, date.min) if known else date.min
        asked = (terms.last_day or date.max) if terms else date.min
        if asked < standing:
            sentence = _("{who} stays excluded. Only two supervisors can lift or shorten that.")
            self.plan.left.append(remark(row, sentence, who=who))
        if asked <= standing:
            return None
        sentence = (
            _("{who} is excluded.") if asked == date.max else _("{who} is excluded to {day}.")
        )
        self.plan.grave.append(remark(row, sentence, who=who, day=asked))
        return terms


def _details(step: PlannedPlayer) -> Iterator[str]:
    if step.born:
        yield say(_("born {day}"), day=step.born)
    if step.other_names:
        yield say(_("also known as {names}"), names="; ".join(step.other_names))
