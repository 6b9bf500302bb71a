"""Who the players are. Birth dates, descriptions and reasons stay here, and out of every log."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date, datetime
from typing import Any

from django.db import models
from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables import names
from tables.core.message import Message
from tables.core.sentences import Phrase
from tables.models.casino import Casino
from tables.models.clock import earliest_now, latest_now
from tables.models.fields import MessageField
from tables.models.name_key import NameKey
from tables.models.record import Record, RecordQuerySet, note_write
from tables.models.statements import insert


class PlayerQuerySet(RecordQuerySet["Player"]):
    def bulk_create(self, objs: Iterable["Player"], *args: Any, **options: Any) -> list["Player"]:
        players = super().bulk_create([each.set_keys() for each in objs], *args, **options)
        _index(players)
        return players

    def save_all(self, players: Sequence["Player"]) -> None:
        """Saves the names and birth dates of many, far quicker than `bulk_update` would."""
        if players:
            note_write(self.filter(id__in=[each.id for each in players]))
            kept = ("id", "card_number", "card_key", "description")
            columns = (*kept, "name", "name_key", "other_names", "born")
            rows = [{name: getattr(each.set_keys(), name) for name in columns} for each in players]
            insert(Player, rows, replacing=("id",))
            _index(players)

    def records_of(self, ids: Collection[int] | models.QuerySet[Any]) -> "PlayerQuerySet":
        """Every record of the people whom these records are."""
        people = Player.objects.filter(id__in=ids).values(person=Coalesce("merged_into", "id"))
        return self.filter(Q(id__in=people) | Q(merged_into__in=people)).order_by()

    def ever_merged(self) -> "PlayerQuerySet":
        """The records on either side of a merge, even one that was undone. They are few."""
        one_side, other = (Q(id__in=Merge.objects.values(side)) for side in ("player", "into"))
        return self.filter(one_side | other).order_by()


class Player(Record):
    """One record of a person, who may have several until they are merged."""

    #: Empty for somebody who is known only by a description.
    name = models.CharField(_("name"), max_length=names.LONGEST_NAME)
    #: Former names, and any others that they go by.
    other_names = models.JSONField(_("other names"), default=list, blank=True)
    card_number = models.CharField(_("card number"), max_length=names.LONGEST_CARD, blank=True)
    born = models.DateField(_("birth date"), null=True, blank=True)
    description = models.CharField(_("description"), max_length=200, blank=True)
    #: Stands in for the description of somebody unnamed who was moved from another table.
    moved_from = MessageField(null=True, editable=False)
    #: The record that stands for this person, if it is not this one. It follows from the merges.
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, related_name="merged")
    #: What they last chose at a seat. Ask `chosen_language`, which allows for merges.
    language = models.CharField(max_length=35, db_default="", default="")

    name_key = models.CharField(max_length=names.LONGEST_KEY, default="", db_index=True)
    card_key = models.CharField(max_length=names.LONGEST_KEY, default="", db_index=True)

    objects = PlayerQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                fields=["card_number"],
                condition=~Q(card_number=""),
                name="one_player_a_card",
                violation_error_message=_("Another player has this card number."),
            )
        ]

    def __str__(self) -> str:
        return self.name or gettext(str(Phrase.UNNAMED)).format(number=self.id)

    def save(self, **options: Any) -> None:
        self.set_keys()
        super().save(**options)
        _index([self])

    @classmethod
    def unstamped(cls) -> list[str]:
        return ["language"]

    def set_keys(self) -> "Player":
        self.name_key, self.card_key = names.name_key(self.name), names.card_key(self.card_number)
        return self

    @property
    def all_names(self) -> list[str]:
        return [name for name in (self.name, *self.other_names) if name]

    @property
    def name_keys(self) -> set[str]:
        return set(map(names.name_key, self.all_names))

    @property
    def label(self) -> Message | str:
        """What a log or an alert calls this player."""
        return self.name or Phrase.UNNAMED(number=self.id)

    @property
    def described(self) -> Message | str:
        return self.description or self.moved_from or ""

    @property
    def person_id(self) -> int:
        return self.merged_into_id or self.id

    @property
    def person(self) -> "Player":
        return self.merged_into or self

    @property
    def chosen_language(self) -> str:
        """The person's language, or "" if they chose none. Of merged records, the kept one's."""
        records = self.records.exclude(language="").order_by("id")
        chosen = dict(records.values_list("id", "language"))
        return chosen.get(self.person_id) or next(iter(chosen.values()), "")

    @property
    def is_barred(self) -> bool:
        return Exclusion.objects.standing().filter(player__in=self.records).exists()

    @property
    def records(self) -> models.QuerySet["Player"]:
        """All that are this person's."""
        return Player.objects.filter(Q(id=self.person_id) | Q(merged_into=self.person_id))


def _index(players: Iterable[Player]) -> None:
    NameKey.add((player.id, name) for player in players for name in player.all_names)


class Merge(Record):
    """Says that two records are one person. Nothing else is rewritten, so it can be undone."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    into = models.ForeignKey(Player, models.PROTECT, related_name="+")
    made_by = models.CharField(max_length=80)
    made_at = models.DateTimeField()
    undone_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=Q(undone_at=None), name="merged_into_one"
            )
        ]

    def stood_at(self, moment: datetime) -> bool:
        return self.made_at <= moment and (self.undone_at is None or moment < self.undone_at)


class ExclusionQuerySet(RecordQuerySet["Exclusion"]):
    def bulk_create(
        self, objs: Iterable["Exclusion"], *args: Any, **options: Any
    ) -> list["Exclusion"]:
        exclusions = super().bulk_create(objs, *args, **options)
        NameKey.add((each.player_id, name) for each in exclusions for name in each.other_names)
        return exclusions

    def standing(self) -> "ExclusionQuerySet":
        """The exclusions that are in force, or yet to begin."""
        today = Casino.current().gaming_day(earliest_now())
        return self.filter(Q(last_day=None) | Q(last_day__gte=today), lifted_at=None)

    def people_among(self, players: Iterable[Player]) -> set[int]:
        """The `person_id` of each of these players whom one of the exclusions is of."""
        records = Player.objects.records_of({each.id for each in players})
        theirs = self.filter(player__in=records)
        return set(theirs.values_list(Coalesce("player__merged_into", "player"), flat=True))

    def in_force(self) -> "ExclusionQuerySet":
        """From midnight before the first day, until the last gaming day is over."""
        calendar_day: date = timezone.localdate(latest_now(), Casino.current().zone)
        return self.standing().filter(first_day__lte=calendar_day)


class Exclusion(Record):
    """An exclusion's dates never change, since cutting it short would be lifting it."""

    class Kind(models.TextChoices):
        SELF = "self", _("Self-exclusion")
        HOUSE = "house", _("Barred by the casino")
        REGULATOR = "regulator", _("On a regulator's list")
        OTHER = "other", _("Other exclusion")

    player = models.ForeignKey(Player, models.PROTECT, related_name="exclusions")
    kind = models.CharField(max_length=12, choices=Kind)
    first_day = models.DateField()
    last_day = models.DateField(null=True)
    reason = models.CharField(max_length=300, blank=True)
    other_names = models.JSONField(default=list)
    set_by = models.CharField(max_length=80)
    #: Players with a name like this one's, whom a supervisor has seen to be somebody else.
    cleared = models.ManyToManyField(Player, related_name="cleared_of")

    lift_asked_by = models.ForeignKey("tables.Staff", models.PROTECT, null=True, related_name="+")
    lift_reason = models.CharField(max_length=300, blank=True)
    lifted_by = models.CharField(max_length=80, blank=True)
    lifted_at = models.DateTimeField(null=True)

    objects = ExclusionQuerySet.as_manager()  # type: ignore[misc]

    def save(self, **options: Any) -> None:
        super().save(**options)
        NameKey.add((self.player_id, name) for name in self.other_names)


class Identification(Record):
    """A supervisor has seen who a player is. The document's number is not kept."""

    class Document(models.TextChoices):
        LICENCE = "licence", _("Driving licence")
        PASSPORT = "passport", _("Passport")
        ID_CARD = "id_card", _("Identity card")
        OTHER = "other", _("Another official document")

    player = models.ForeignKey(Player, models.PROTECT, related_name="identifications")
    document = models.CharField(max_length=12, choices=Document)
    seen_by = models.CharField(max_length=80)
    at = models.DateTimeField()
