"""Chips and cash as people counted them. Each row repeats one event, and is never changed."""

from datetime import datetime

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from tables.models.entered_late import MayBeEnteredLate
from tables.models.fields import MoneyField
from tables.models.ledger import Account, LedgerEntry, booked_between, standing_buy_ins


class Booked(models.Model):
    table = models.ForeignKey("tables.Table", models.PROTECT, related_name="+", db_index=False)
    #: The event in the table's log whose data are this row's other columns.
    event_number = models.BigIntegerField()
    at = models.DateTimeField()
    #: Whoever booked it, who in the cage or the count room has another title.
    supervisor = models.CharField(max_length=80)

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(fields=["table", "event_number"], name="%(class)s_booked_once")
        ]


class Stacks(models.Model):
    #: The worth of each denomination, by the chip's value: {"2500": 50000} is twenty 25s.
    chips = models.JSONField()
    total = MoneyField()

    class Meta:
        abstract = True

    @property
    def stacks(self) -> list[tuple[int, int, int]]:
        """Each chip's value, how many there are and their worth, highest first."""
        worths = ((int(chip), worth) for chip, worth in self.chips.items())
        return sorted(((chip, worth // chip, worth) for chip, worth in worths), reverse=True)


class BookedChips(Booked, Stacks):
    #: The books that it goes in. A late count still closes the shift before.
    gaming_day = models.DateField(db_index=True)
    shift = models.CharField(max_length=20)
    dealer = models.CharField(max_length=80)
    #: That dealer's account. Release 0.1.0 kept only the name.
    signer = models.ForeignKey("tables.Staff", models.PROTECT, null=True, related_name="+")

    class Meta(Booked.Meta):
        abstract = True


class Count(BookedChips):
    """An opener and its closer bound a period: one table's shift, with a drop box of its own."""

    class Kind(models.TextChoices):
        OPENER = "opener", _("Opener")
        SPOT = "spot", _("Spot count")
        CLOSER = "closer", _("Closer")

    #: A filter. The count that ends a rated stretch is rated too, but its opener is not.
    AT_A_RATED_TABLE = Q(is_rated=True) & (Q(opener=None) | Q(opener__is_rated=True))

    kind = models.CharField(max_length=6, choices=Kind)
    #: The count that began this period, unless this is it.
    opener = models.ForeignKey("self", models.PROTECT, null=True, related_name="later_counts")
    #: The table stayed open, so one count is both a closer and the next opener.
    is_handover = models.BooleanField(default=False)
    #: No rounds were recorded since the count before, so `expected` leaves out the win.
    is_rated = models.BooleanField(default=False)
    expected = MoneyField()
    #: What players could still claim from the table, less what they owed it.
    balances = MoneyField()
    #: The round in play, or about to be dealt.
    round_number = models.BigIntegerField()
    #: The rounds since the count before. None were dealt if the last is below the first.
    first_round = models.BigIntegerField()
    last_round = models.BigIntegerField()
    note = models.CharField(max_length=300, blank=True)
    #: When it was truly taken, if it was entered late. Its figures are as of then.
    happened_at = models.DateTimeField(null=True)

    # A closer also sums up its period, as it stood then.
    cash_in = MoneyField(default=0)
    paper_in = MoneyField(default=0)
    dealt_win = MoneyField(default=0)

    class Meta(BookedChips.Meta):
        constraints = [
            *BookedChips.Meta.constraints,
            models.CheckConstraint(condition=Q(total__gte=0), name="count_not_negative"),
            models.CheckConstraint(
                condition=Q(kind="opener", opener=None)
                | (~Q(kind="opener") & Q(opener__isnull=False)),
                name="count_in_a_period",
            ),
            models.UniqueConstraint(
                fields=["opener"], condition=Q(kind="closer"), name="one_closer_an_opener"
            ),
        ]

    @staticmethod
    def taken(lookup: str, moment: datetime) -> Q:
        """A filter on `taken_at`, with a lookup such as "gt"."""
        on_time = Q(happened_at=None, **{f"at__{lookup}": moment})
        return on_time | Q(**{f"happened_at__{lookup}": moment})

    @property
    def taken_at(self) -> datetime:
        return self.happened_at or self.at

    def buy_ins(self, paid_with: Account) -> models.QuerySet[LedgerEntry]:
        """Those of the period that this closer ends, with any that have been mended since."""
        since = self.opener.event_number if self.opener else self.event_number
        period = booked_between(self.table_id, since, self.event_number)
        return LedgerEntry.objects.filter(standing_buy_ins(), period, source=paid_with)

    @property
    def paper_buy_ins(self) -> models.QuerySet[LedgerEntry]:
        return self.buy_ins(Account.PAPER).order_by("id")

    @property
    def cash_bought(self) -> int:
        return sum(self.buy_ins(Account.CASH).values_list("amount", flat=True))

    @property
    def paper_bought(self) -> int:
        return sum(self.buy_ins(Account.PAPER).values_list("amount", flat=True))

    @property
    def variance(self) -> int:
        """What went astray since the count before. Negative is short."""
        return self.total - self.expected if self.has_variance else 0

    @property
    def has_variance(self) -> bool:
        return not self.is_rated or self.kind == Count.Kind.OPENER


class TrayLook(Booked):
    """A supervisor's rough total of a rated table's tray. Only the estimated win reads it."""

    opener = models.ForeignKey(Count, models.PROTECT, related_name="looks")
    total = MoneyField()


class Slip(BookedChips, MayBeEnteredLate):
    class Kind(models.TextChoices):
        FILL = "fill", _("Fill")
        CREDIT = "credit", _("Credit")

    #: One series for the whole casino, with no gaps.
    number = models.BigIntegerField(unique=True)
    kind = models.CharField(max_length=6, choices=Kind)
    opener = models.ForeignKey(Count, models.PROTECT, related_name="slips")
    #: Empty for a credit that the cage signs for itself, on its receipt.
    cashier = models.CharField(max_length=80)
    runner = models.CharField(max_length=80)
    #: For a fill that the cage issued under its own sign-in.
    request = models.OneToOneField(
        "tables.FillRequest", models.PROTECT, null=True, related_name="slip"
    )
    #: The number on the paper slip, if it was entered late.
    serial = models.CharField(max_length=32, blank=True, default="")

    class Meta(BookedChips.Meta):
        constraints = [
            *BookedChips.Meta.constraints,
            models.CheckConstraint(condition=Q(total__gt=0), name="slip_moves_chips"),
            models.CheckConstraint(condition=~Q(cashier=F("runner")), name="cashier_not_runner"),
        ]
        indexes = [models.Index(fields=["serial"], name="slip_serials")]

    @property
    def is_void(self) -> bool:
        return hasattr(self, "void")

    @property
    def cashier_name(self) -> str:
        return self.receipt.supervisor if hasattr(self, "receipt") else self.cashier

    @property
    def into_tray(self) -> int:
        return self.total if self.kind == Slip.Kind.FILL else -self.total


class SlipVoid(Booked):
    slip = models.OneToOneField(Slip, models.PROTECT, related_name="void")
    witness = models.CharField(max_length=80)
    #: What this did to the expected tray: nothing, if a count had come since the slip.
    into_tray = MoneyField(default=0)
    reason = models.CharField(max_length=300)


class Drop(Booked):
    """What was in one period's box. If it is entered again, the last entry stands."""

    closer = models.ForeignKey(Count, models.PROTECT, related_name="drops")
    amount = MoneyField()
    #: The part of the amount that is not cash.
    paper = MoneyField(default=0)
    #: Why it replaces an earlier entry.
    reason = models.CharField(max_length=300, blank=True)

    class Meta(Booked.Meta):
        constraints = [
            *Booked.Meta.constraints,
            models.CheckConstraint(condition=Q(amount__gte=0), name="drop_not_negative"),
        ]

    @property
    def cash(self) -> int:
        return self.amount - self.paper


class Tie(Booked):
    """A supervisor's word on whose a sitting, and so its cash and its play, really was."""

    sitting = models.ForeignKey("tables.Sitting", models.PROTECT, related_name="ties")
    was = models.ForeignKey("tables.Player", models.PROTECT, null=True, related_name="+")
    player = models.ForeignKey("tables.Player", models.PROTECT, related_name="+")
    reason = models.CharField(max_length=300, blank=True)
