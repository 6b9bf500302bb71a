"""All that is known of one person, or of one sitting that nobody has named."""

from dataclasses import dataclass
from functools import cached_property

import msgspec
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from tables.blackjack.assessing.verdict import Verdict, read_verdict
from tables.blackjack.assessing.visit import Visit
from tables.core.actor import Actor
from tables.core.message import Message
from tables.core.sentences import Phrase
from tables.log.appending import log_in_office
from tables.log.events import CaseNoted
from tables.models import Assessment, CaseNote, Player, ShoeVisit, Sitting, Watch
from tables.wording.sentences import text_of

MOST_RANKED = 100

read_visit = msgspec.json.Decoder(Visit).decode


@dataclass
class Case:
    #: One of the two is None.
    player: Player | None
    sitting: Sitting | None

    @classmethod
    def at(cls, sitting: Sitting) -> "Case":
        return cls(sitting.player.person, None) if sitting.player else cls(None, sitting)

    def __str__(self) -> str:
        return text_of(self.label)

    @property
    def label(self) -> Message | str:
        if sitting := self.sitting:
            day = str(timezone.localdate(sitting.started_at))
            return Phrase.UNNAMED_SITTING(table=sitting.table_id, box=sitting.seat_label, day=day)
        return self.player.label if self.player else ""

    @property
    def key(self) -> tuple[str, int]:
        return ("player", self.player.id) if self.player else ("sitting", self._sitting_id)

    @property
    def address(self) -> str:
        kind, id_ = self.key
        return reverse(f"surveillance-{kind}", args=[id_])

    @cached_property
    def assessment(self) -> Assessment | None:
        return judged().filter(player=self.player, sitting=self.sitting).first()

    @cached_property
    def verdict(self) -> Verdict | None:
        return read_verdict(self.assessment.figures) if self.assessment else None

    @property
    def counted_shoes(self) -> QuerySet[ShoeVisit]:
        """Newest first."""
        visits = ShoeVisit.objects.filter(assessment=self.assessment, has_count=True)
        return visits.select_related("shoe").order_by("-shoe__started_at", "-shoe")

    @property
    def seated(self) -> QuerySet[Sitting]:
        own = Q(player__in=self.player.records) if self.player else Q(id=self._sitting_id)
        return Sitting.objects.filter(own, ended_at=None)

    @property
    def notes(self) -> QuerySet[CaseNote]:
        own = Q(sitting=self.sitting)
        if self.player:
            own = Q(player__in=self.player.records) | Q(sitting__player__in=self.player.records)
        return CaseNote.objects.filter(own).order_by("-id")

    @cached_property
    def watch(self) -> Watch | None:
        records = self.player.records if self.player else []
        return Watch.objects.filter(player__in=records, ended_at=None).first()

    @transaction.atomic
    def add_note(self, by: Actor, text: str) -> None:
        """Add a note, unless it repeats the last. Its text stays out of the auditors' log."""
        if self.notes.values_list("text", "written_by").first() == (text, by.name):
            return
        note = CaseNote.objects.create(
            player=self.player,
            sitting=self.sitting,
            text=text,
            written_by=by.name,
            at=timezone.now(),
        )
        log_in_office(by, CaseNoted(note.id, self.label))

    @property
    def _sitting_id(self) -> int:
        return self.sitting.id if self.sitting else 0


def judged() -> QuerySet[Assessment]:
    return Assessment.objects.exclude(figures="").select_related("player", "sitting")


def findings() -> list[Case]:
    """The cases with a finding. Those who stand to win the most come first."""
    return _cases(judged().exclude(flags="").order_by("-gain"))


def others() -> list[Case]:
    """The cases with no finding, the most recent first. A near miss is no reason to look."""
    return _cases(judged().filter(flags="").order_by("-last_played", "id"))


def _cases(assessments: QuerySet[Assessment]) -> list[Case]:
    cases = []
    for assessment in assessments[:MOST_RANKED]:
        cases.append(Case(assessment.player, assessment.sitting))
        cases[-1].assessment = assessment
    return cases
