"""Alerts the pit when one person's cash, over every table and the gaming day, passes a limit.

In and out are added up apart.
"""

from django.db.models import Q, Sum
from django.utils.translation import gettext_noop as _

from tables.models import Alert, LedgerEntry, Player, Sitting
from tables.models.ledger import Account
from tables.rules.money import Money
from tables.shell.change import Change
from tables.shell.ledger import Kind
from tables.wording import say


def watch_cash(change: Change, sitting: Sitting, kind: Kind, amount: int) -> None:
    """For cash that moves in this change, and so is not in the ledger yet."""
    before = _persons_total(change, sitting, kind)
    _alert_if_crossed(change, sitting, kind, before, before + amount)


def watch_newly_named(change: Change, sitting: Sitting) -> None:
    """What they bought in for unnamed now counts as theirs."""
    after = _persons_total(change, sitting, Kind.BUY_IN)
    unnamed = _total(change, Q(sitting=sitting), Kind.BUY_IN)
    _alert_if_crossed(change, sitting, Kind.BUY_IN, after - unnamed, after)


def _persons_total(change: Change, sitting: Sitting, kind: Kind) -> int:
    if sitting.player is None:
        return _total(change, Q(sitting=sitting), kind)
    # Two tables taking one player's cash at once must each see the other's.
    Player.objects.select_for_update(no_key=True).get(id=sitting.player.id)
    return _total(change, Q(sitting__player=sitting.player), kind)


def _total(change: Change, whose: Q, kind: Kind) -> int:
    day = change.casino.gaming_day(change.now)
    cash = LedgerEntry.objects.filter(whose, gaming_day=day, kind=kind).exclude(
        source=Account.CHIPS
    )
    return int(cash.aggregate(sum=Sum("amount", default=0))["sum"])


def _alert_if_crossed(
    change: Change, sitting: Sitting, kind: Kind, before: int, after: int
) -> None:
    casino = change.casino
    thresholds = {
        casino.cash_log_over: _("{who}: {direction} of {total} today. Enter it in the cash log."),
        casino.cash_report_over: _("{who}: {direction} of {total} today. This must be reported."),
    }
    if crossed := [limit for limit in thresholds if before <= limit < after]:
        anonymous = say(_("The unnamed player at seat {box}"), box=sitting.home_box)
        text = say(
            thresholds[max(crossed)],
            who=sitting.player or anonymous,
            direction=say(_("cash in") if kind == Kind.BUY_IN else _("cash out")),
            total=Money(after),
        )
        key = f"{sitting.id}:{kind}:{casino.gaming_day(change.now)}:{max(crossed)}"
        Alert.raise_once(Alert.Kind.CASH, change.table.code, key, text)
