from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from tables.models.entered_late import MayBeEnteredLate
from tables.models.fields import MoneyField


class Account(models.TextChoices):
    CASH = "cash", _("Player's cash")
    PAPER = "paper", _("Player's paper")
    CHIPS = "chips", _("Player's chips")
    BALANCE = "balance", _("Balance")
    FELT = "felt", _("Felt")
    TIPS = "tips", _("Tips")
    CAGE = "cage", _("Cage")
    OWED = "owed", _("Owed")


class PaperKind(models.TextChoices):
    LOAN = "loan", _("Loan")
    FRONT_MONEY = "front_money", _("Front money")
    COUPON = "coupon", _("Coupon")


class LedgerEntry(MayBeEnteredLate):
    """One amount out of one account and into another, so the books cannot fail to balance."""

    class Kind(models.TextChoices):
        BUY_IN = "buy_in", _("Buy-in")
        REVERSAL = "reversal", _("Buy-in reversed")
        CASH_OUT = "cash_out", _("Cash-out")
        TIP = "tip", _("Tip")
        TO_CAGE = "to_cage", _("Sent to the cage")
        MOVE = "move", _("Moved between tables")
        PLAY = "play", _("Stake or payment")
        CORRECTION = "correction", _("Correction")
        REPAYMENT = "repayment", _("Repayment")

    table = models.ForeignKey("tables.Table", models.PROTECT, db_index=False)
    sitting = models.ForeignKey("tables.Sitting", models.PROTECT, related_name="entries")
    kind = models.CharField(max_length=12, choices=Kind)
    source = models.CharField(max_length=8, choices=Account)
    destination = models.CharField(max_length=8, choices=Account)
    amount = MoneyField()
    at = models.DateTimeField()
    gaming_day = models.DateField()
    shift = models.CharField(max_length=20)
    round_number = models.BigIntegerField(null=True)
    paper_kind = models.CharField(max_length=12, choices=PaperKind, blank=True)
    paper_number = models.CharField(max_length=32, blank=True)
    #: The `money_moved` event in the table's log that this row repeats.
    event_number = models.BigIntegerField()
    #: The `event_number` of the buy-in that this undoes.
    reverses = models.BigIntegerField(null=True)
    #: The `event_number` of the buy-in, as it was first booked, that this one stands for.
    replaces = models.BigIntegerField(null=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(amount__gt=0), name="entry_moves_money"),
            models.CheckConstraint(condition=~Q(source=F("destination")), name="two_accounts"),
            models.UniqueConstraint(fields=["table", "event_number"], name="entry_booked_once"),
            models.UniqueConstraint(
                fields=["table", "reverses"], condition=~Q(reverses=None), name="reversed_once"
            ),
        ]
        indexes = [
            models.Index(fields=["gaming_day", "kind"]),
            models.Index(fields=["paper_number"], condition=Q(source="paper"), name="papers"),
            models.Index(
                fields=["table", "replaces"], condition=Q(replaces__isnull=False), name="rebooked"
            ),
            models.Index(
                fields=["table", "counted_in"],
                condition=Q(counted_in__isnull=False),
                name="entered_late",
            ),
        ]


def standing_buy_ins() -> Q:
    """A filter for the buy-ins that have not been reversed."""
    # SQLite uses the partial index only if its condition is repeated word for word.
    reversal = LedgerEntry.objects.filter(
        ~Q(reverses=None), table=OuterRef("table"), reverses=OuterRef("event_number")
    )
    return Q(~Exists(reversal), kind=LedgerEntry.Kind.BUY_IN)


def booked_between(table_code: str, first: int, last: int = 2**62) -> Q:
    """A filter by a table's event numbers. A mended or late entry counts where it belongs."""
    span = first, last
    return (
        Q(table=table_code, event_number__range=span, replaces=None, counted_in=None)
        | Q(table=table_code, replaces__isnull=False, replaces__range=span, counted_in=None)
        | Q(table=table_code, counted_in__isnull=False, counted_in__range=span)
    )
