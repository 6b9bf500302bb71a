"""What a list of RFID chips would change. A chip that it leaves out stays as it is."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from functools import lru_cache
from itertools import islice

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext_lazy as lazy
from django.utils.translation import gettext_noop as _

from tables.core.actor import Actor
from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.importing.cells import respelt
from tables.importing.header import Columns
from tables.importing.plan import Plan, Remark
from tables.importing.questions import Questions
from tables.importing.spreadsheet import Row
from tables.importing.words import YES, Vocabulary, WordColumn, yes_or_no
from tables.jobs.giving_way import then_giving_way
from tables.log.appending import log_in_office
from tables.log.events import Imported
from tables.models import Casino, Chip, ChipList
from tables.models.clock import earliest_now
from tables.models.statements import insert
from tables.wording.sentences import parse_amount, say

COLUMNS = Columns(
    {
        "tag": "uid,tag id,chip,chip id,chip tag,rfid,rfid tag,code",
        "value": "denomination,chip value,face value,amount",
        "withdrawn": "",
        "status": "",
    },
    needed=[("tag", "value")],
    most_rows=1_000_000,
)
PART = 2_000
ABANDONED_AFTER = timedelta(hours=1)
_TAG = re.compile(r"[0-9A-F]{16}")
_WITHDRAWN = yes_or_no(yes="withdrawn", no="active")
_STATUS = Vocabulary(
    {"active": lazy("Active"), "withdrawn": lazy("Withdrawn")},
    {"active": "in use,in play,live,ok,valid", "withdrawn": "retired,stolen,lost,void,inactive"},
    _("“{text}” under “{column}” is not active or withdrawn. Say what it means."),
)

#: A chip's value, and whether it is withdrawn, if that is said.
_Terms = tuple[int, bool | None]
_Change = tuple[_Terms | None, _Terms]


class ChipImport:
    def __init__(self, plan: Plan, questions: Questions, _columns: list[str]) -> None:
        self.plan = plan
        self.steps: list[tuple[str, int, bool]] = []
        #: Each tag's first row, and what that says.
        self._rows: dict[str, tuple[int, _Terms]] = {}
        self._value_of = lru_cache(1000)(lambda text: parse_amount(respelt(text)))
        self._withdrawn = WordColumn("withdrawn", _WITHDRAWN, questions)
        self._status = WordColumn("status", _STATUS, questions)
        self._last_place = _last_place()

    def read(self, rows: Iterator[Row]) -> None:
        self.plan.take_each(rows, self._take)
        self._sum_up()

    def _take(self, row: Row) -> None:
        tag, terms = _tag_in(row), (self._value_in(row), self._is_withdrawn(row))
        first, said = self._rows.setdefault(tag, (row.number, terms))
        if said != terms:
            raise Refusal(_("Row {row} has the chip {tag} too, and differs."), row=first, tag=tag)

    def _sum_up(self) -> None:
        """Sum the changes up by kind, since a list may have a million chips."""
        plan, rows = self.plan, iter(self._rows.items())
        counts, firsts = Counter[_Change](), dict[_Change, int]()
        while part := dict(islice(rows, PART)):
            listed = Chip.as_listed(list(part))
            for tag, (number, (value, is_withdrawn)) in part.items():
                was = listed.get(tag)
                now = value, bool(was and was[1]) if is_withdrawn is None else is_withdrawn
                if now == was:
                    plan.unchanged += 1
                    continue
                self.steps.append((tag, *now))
                counts[was, now] += 1
                firsts.setdefault((was, now), number)
        self._rows = {}
        for (old, new), count in counts.items():
            values = {"count": f"{count:,}", "old": old and _text(old), "new": _text(new)}
            if old is None:
                plan.added += count
                plan.additions.append(
                    Remark(firsts[old, new], say(_("Chips of {new}: {count}"), **values))
                )
            else:
                plan.changed += count
                text = say(_("Chips of {old} that become {new}: {count}"), **values)
                # A new value, or a return to play, makes money of what was not.
                (plan.changes if new[1] else plan.grave).append(Remark(firsts[old, new], text))

    def apply(self, by: Actor, summary: Imported) -> None:
        _forget_abandoned()
        chips = ChipList.objects.create()
        for start in range(0, len(self.steps), PART):
            rows = [
                {"tag": tag, "listed_in_id": chips.id, "value": value, "is_withdrawn": is_withdrawn}
                for tag, value, is_withdrawn in self.steps[start : start + PART]
            ]
            with then_giving_way():
                insert(Chip, rows)
        chips.digest = Chip.digests(Chip.objects.filter(listed_in=chips)).get(chips.id, "")
        with transaction.atomic():
            Casino.lock()
            # Otherwise this list could undo, unseen, a withdrawal that the other has just made.
            if _last_place() != self._last_place:
                raise Refusal(_("Another list of chips has just been imported. Try again."))
            chips.place = self._last_place + 1
            chips.save(force_update=True)
            log_in_office(by, summary)

    def _value_in(self, row: Row) -> int:
        if not (value := self._value_of(row.cells.get("value", "0"))) > 0:
            raise Refusal(_("The chip has no value."))
        return value

    def _is_withdrawn(self, row: Row) -> bool | None:
        meaning = self._withdrawn.meaning_in(row) or self._status.meaning_in(row)
        return None if meaning is None else meaning in (YES, "withdrawn")


def _tag_in(row: Row) -> str:
    typed = row.cells.get("tag", "")
    tag = typed.upper()
    if not _TAG.fullmatch(tag) and not _TAG.fullmatch(tag := re.sub(r"^0X|[\s:-]", "", tag)):
        sentence = _("“{text}” is not a chip's tag, which is 16 hex digits, such as {example}.")
        raise Refusal(sentence, text=typed[:40], example="E004010011223302")
    return tag


def _last_place() -> int:
    return ChipList.objects.aggregate(last=Max("place"))["last"] or 0


def _text(terms: _Terms) -> str:
    return say(_("{value} (withdrawn)") if terms[1] else "{value}", value=Money(terms[0]))


def _forget_abandoned() -> None:
    long_ago = earliest_now() - ABANDONED_AFTER
    for chips in ChipList.objects.filter(place=None, begun_at__lt=long_ago):
        own, last = Chip.objects.filter(listed_in=chips).order_by("id"), 0
        while ids := list(own.filter(id__gt=last).values_list("id", flat=True)[:PART]):
            with then_giving_way():
                Chip.objects.filter(id__in=ids).delete()
            last = ids[-1]
        chips.delete()
