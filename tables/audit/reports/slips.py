"""Fill and credit slips, void ones too."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from tables.audit.reports.report import Layout, Period, Report, row_of, sums_of
from tables.audit.sheets.sheet import (
    DAY,
    DEALER_ID,
    PLAYER_ID,
    SHIFT,
    TABLE,
    WHEN,
    Column,
    Row,
    id_column,
)
from tables.cage.slips import slips_between
from tables.models import BalanceSlip, Slip
from tables.models.tray import Booked
from tables.play.store.paperwork import bookers_of
from tables.players.people import People
from tables.wording.sentences import amount_text

_SIGNERS = (
    Column("cashier", _("Cashier")),
    Column("runner", _("Runner")),
    Column("dealer", _("Dealer")),
    Column("supervisor", _("Supervisor")),
)
_SUPERVISOR_ID = id_column("supervisor_id", _("Supervisor's id"))
_COLUMNS = (
    Column("number", _("Slip"), "id"),
    TABLE,
    DAY,
    SHIFT,
    WHEN,
    Column("fill", _("Fill"), "money"),
    Column("credit", _("Credit"), "money"),
    Column("voided", _("Voided"), "money"),
    Column("chips", _("Chips")),
    *_SIGNERS,
    Column("voided_by", _("Voided by")),
    Column("void_reason", _("Why void")),
    Column("received", _("Counted by the cage"), "money"),
    Column("serial", _("Paper slip")),
    id_column("cashier_id", _("Cashier's id")),
    DEALER_ID,
    _SUPERVISOR_ID,
    id_column("voided_by_id", _("Voider's id")),
)
_BALANCE_COLUMNS = (
    *_COLUMNS[:5],
    Column("amount", _("Amount"), "money"),
    Column("player", _("Player")),
    _SIGNERS[-1],
    PLAYER_ID,
    _SUPERVISOR_ID,
)


def _rows(period: Period) -> Iterator[Row]:
    slips = list(slips_between(*period.scope).select_related("request__issue"))
    voids = (slip.void for slip in slips if slip.is_void)
    bookers = bookers_of([*slips, *voids, *filter(None, map(_at_the_cage, slips))])
    for slip in slips:
        stacks = (f"{count} × {amount_text(chip)}" for chip, count, _worth in slip.stacks)
        row = row_of(slip, (SHIFT, WHEN, *_SIGNERS)) | {
            "number": slip.number,
            "serial": slip.serial,
            "at": slip.happened_at or slip.at,
            "cashier": slip.cashier_name,
            "received": slip.receipt.amount if hasattr(slip, "receipt") else None,
            "table": slip.table_id,
            "day": slip.gaming_day,
            "chips": ", ".join(stacks),
            **dict.fromkeys((*Slip.Kind.values, "voided"), 0),
            "voided" if slip.is_void else slip.kind: slip.total,
        }
        at_the_cage = _at_the_cage(slip)
        row |= {"dealer_id": slip.signer_id, "supervisor_id": bookers.get(slip)}
        row["cashier_id"] = at_the_cage and bookers.get(at_the_cage)
        if slip.is_void:
            row["voided_by_id"] = bookers.get(slip.void)
            row["voided_by"] = f"{slip.void.supervisor}, {slip.void.witness}"
            row["void_reason"] = slip.void.reason
        yield row


def _at_the_cage(slip: Slip) -> Booked | None:
    return getattr(slip.request, "issue", None) or getattr(slip, "receipt", None)


def _balances(period: Period) -> Iterator[Row]:
    in_order = BalanceSlip.objects.filter(period.covers()).order_by("number")
    slips = list(in_order.select_related("sitting__player__merged_into"))
    people, bookers = People(period.first, period.last), bookers_of(slips)
    for slip in slips:
        player = people.on(slip.gaming_day, slip.sitting.player)
        yield row_of(slip, _BALANCE_COLUMNS) | {
            "table": slip.table_id,
            "day": slip.gaming_day,
            "player": str(player or ""),
            "player_id": player and player.id,
            "supervisor_id": bookers.get(slip),
        }


SLIPS = Report(
    _("Fill and credit slips"),
    _("Every slip in order of number, with its chips and signatures."),
    _(
        "Slips are numbered without gaps across the casino. A void slip keeps its number and "
        "moves no chips, so fills and credits add up to those of the win report."
    ),
    {
        "slip": Layout(_("Slips"), _COLUMNS, _rows, sums_of("fill", "credit", "voided")),
        "balance": Layout(
            _("Balances sent to the cage"), _BALANCE_COLUMNS, _balances, sums_of("amount")
        ),
    },
)
