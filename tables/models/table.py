from typing import Any

from django.core.validators import RegexValidator
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tables.blackjack.rules.ruleset import GAME_NAMES, Rules, rules_for, whole_options
from tables.blackjack.rules.side_bet_library import LIBRARY
from tables.blackjack.rules.side_bets.bet import SideBet
from tables.machine.commands import RATED_SEATS
from tables.models.fields import MoneyField
from tables.models.log import OFFICE_LOG, LogKeeper
from tables.models.record import Record

#: A house edge of 100%, as a rated table stores it.
WHOLE_EDGE = 100_000


def edge_text(edge: int) -> str:
    return f"{edge * 100 / WHOLE_EDGE:g}%"


class RuleSet(Record):
    """One version of a game's house options and side bets. A change is a new row."""

    name = models.CharField(_("name"), max_length=60)
    version = models.PositiveIntegerField(default=1)
    game = models.CharField(_("game"), max_length=16)
    #: Spelt as in a round file, and whole. Release 0.1.0 kept only what differed from its defaults.
    options = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["name", "-version"]
        constraints = [models.UniqueConstraint(fields=["name", "version"], name="one_version")]

    def __str__(self) -> str:
        return f"{self.name} v{self.version}"

    def save(self, **options: Any) -> None:
        if self._state.adding:
            self.options = whole_options(self.rules)
        super().save(**options)

    @property
    def rules(self) -> Rules:
        return rules_for(self.game, self.options)

    @property
    def game_name(self) -> str:
        return GAME_NAMES[self.game]

    @classmethod
    def any_allows_bets_behind(cls) -> bool:
        """Whether one ever has. If not, nothing in the office speaks of places."""
        return cls.objects.filter(options__bets_per_box__gt=1).exists()

    @classmethod
    def known_side_bets(cls) -> dict[str, SideBet]:
        """The library's, and every one that a rule set has ever offered."""
        known = dict(LIBRARY)
        for rule_set in cls.objects.order_by("id"):
            known |= rule_set.rules.definitions
        return known


class Table(LogKeeper, Record):
    """Changed only through `tables.play.store`, which holds this row's lock."""

    class Kind(models.TextChoices):
        CHIP = "chip", _("Chips")
        CREDIT = "credit", _("Balance")
        RATED = "rated", _("Rated")

    #: A filter for `is_rated`.
    RATED_NOW = Q(kind="rated") | Q(is_switched=True)

    code = models.CharField(
        _("code"),
        primary_key=True,
        max_length=12,
        validators=[RegexValidator(r"\A[A-Z0-9][A-Z0-9-]*\Z", _("Use capitals, digits and -."))],
    )
    kind = models.CharField(_("played with"), max_length=8, choices=Kind, default=Kind.CHIP)
    rule_set = models.ForeignKey(RuleSet, models.PROTECT, null=True, verbose_name=_("rule set"))
    min_bet = MoneyField(_("minimum bet"), default=500)
    max_bet = MoneyField(_("maximum bet"), default=50_000)
    min_side_bet = MoneyField(_("minimum side bet"), default=100)
    max_side_bet = MoneyField(_("maximum side bet"), default=2_500)
    smallest_chip = MoneyField(_("smallest chip"), default=50)
    box_count = models.PositiveSmallIntegerField(_("boxes"), default=7)
    decision_seconds = models.PositiveSmallIntegerField(
        _("seconds to decide"),
        default=0,
        help_text=_("At a balance table, a hand stands after this long. 0 waits for ever."),
    )
    reread_ms = models.PositiveSmallIntegerField(_("re-read guard, in ms"), default=600)
    double_tap_ms = models.PositiveSmallIntegerField(_("double-tap guard, in ms"), default=300)
    late_key_ms = models.PositiveSmallIntegerField(
        _("late-key guard, in ms"),
        default=600,
        help_text=_("A key this soon after a card belongs to that card's hand."),
    )
    stands_by_itself = models.BooleanField(
        _("hands stand by themselves"),
        default=False,
        help_text=_("At a chip table, on hard 17 or more. The dealer keys nothing for them."),
    )
    seats_decide = models.BooleanField(
        _("seats may decide"),
        default=False,
        help_text=_("At a chip table, a player's tap on the seat's screen is the decision."),
    )
    large_bet_minimums = models.PositiveSmallIntegerField(
        _("large bet, in minimums"),
        default=20,
        help_text=_("Above it, changing a decision after its card takes a supervisor."),
    )
    max_is_for_each_bet = models.BooleanField(
        _("maximum is for each bet"),
        default=False,
        help_text=_("Otherwise it is for a box's bet and those behind it together."),
    )
    pit = models.CharField(
        _("pit"),
        max_length=30,
        blank=True,
        help_text=_("A group of tables, by which the dashboard and reports filter."),
    )
    #: An open chip table that the pit has switched to rated play.
    is_switched = models.BooleanField(_("rated play"), default=False, editable=False)
    # These three are a rated table's, in place of a rule set. A switched table has the last two.
    game = models.CharField(_("game"), max_length=40, blank=True)
    #: Out of WHOLE_EDGE.
    edge = models.PositiveIntegerField(_("house edge"), default=0)
    pace = models.PositiveSmallIntegerField(_("rounds an hour"), default=0)
    #: Takes cards from a practice shoe. Only a demo has such tables.
    is_practice = models.BooleanField(default=False, editable=False)

    is_retired = models.BooleanField(default=False, editable=False)
    is_open = models.BooleanField(default=False, editable=False)
    dealer = models.ForeignKey(
        "tables.Staff", models.PROTECT, null=True, editable=False, related_name="dealing_at"
    )
    #: What the tray should be worth, as of the last finished round.
    tray = MoneyField(default=0, editable=False)
    seq = models.BigIntegerField(default=0, editable=False)
    changed_at = models.DateTimeField(default=timezone.now, editable=False)
    #: `tables.play.store.stored.Stored`, as JSON. It holds face-down cards, so it is never served.
    state = models.TextField(editable=False)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=~Q(code=OFFICE_LOG), name="table_is_not_office"),
            models.CheckConstraint(
                condition=Q(smallest_chip__gt=0, min_bet__gt=0, min_side_bet__gt=0)
                & Q(max_bet__gte=F("min_bet"), max_side_bet__gte=F("min_side_bet")),
                name="limits_in_order",
                violation_error_message=_("Each minimum is above zero, and at most its maximum."),
            ),
            models.CheckConstraint(
                condition=Q(box_count__range=(1, 7))
                | Q(kind="rated", box_count__range=(1, RATED_SEATS)),
                name="up_to_seven_boxes",
                violation_error_message=_("A table has 1 to 7 boxes."),
            ),
            models.CheckConstraint(
                condition=Q(kind="rated", rule_set=None)
                | (~Q(kind="rated") & Q(rule_set__isnull=False)),
                name="dealt_by_a_rule_set",
            ),
        ]

    def __str__(self) -> str:
        return self.code

    @classmethod
    def unstamped(cls) -> list[str]:
        """The table's own log has the rest."""
        return [field.name for field in cls._meta.concrete_fields if field.name != "is_practice"]

    @property
    def is_credit(self) -> bool:
        return self.kind == Table.Kind.CREDIT

    @property
    def is_rated(self) -> bool:
        """Whether the supervisor keeps its record, for good or for a stretch."""
        return self.kind == Table.Kind.RATED or self.is_switched

    @property
    def has_console(self) -> bool:
        """It has a rule set too. A switched table keeps both."""
        return self.kind != Table.Kind.RATED

    @property
    def game_name(self) -> str:
        return self.rule_set.game_name if self.rule_set else self.game

    @property
    def edge_text(self) -> str:
        return edge_text(self.edge)


class Seat(Record):
    """A box's place and screen."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="seats")
    box = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["table", "box"]
        constraints = [
            models.UniqueConstraint(fields=["table", "box"], name="one_seat_a_box"),
            models.CheckConstraint(condition=Q(box__range=(1, RATED_SEATS)), name="seat_on_a_box"),
        ]

    def __str__(self) -> str:
        return f"{self.table_id} seat {self.box}"


class AgentLease(models.Model):
    """Which connection speaks for a table's devices, whichever server it reached."""

    unchecked_because = "It lasts only as long as the agent's connection."

    table = models.OneToOneField(Table, models.PROTECT, primary_key=True)
    spool = models.UUIDField()
    connection = models.UUIDField(null=True)
    heard_at = models.DateTimeField()
