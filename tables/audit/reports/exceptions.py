"""Whatever departed from ordinary play, straight from the logs."""

from collections.abc import Collection, Iterator
from functools import partial

from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from tables.audit.events.reading import entries_between
from tables.audit.events.telling import tell
from tables.audit.exports.sheet import Column, Row
from tables.audit.reports.report import TABLE, WHEN, Layout, Period, Report
from tables.models.log import OFFICE_LOG

_VOIDS = ("round_voided", "slip_voided")
_CORRECTIONS = ("round_corrected", "round_amended", "undo", "card_discarded", "card_withdrawn")
_KEYED = ("card_keyed", "reading_dropped")
_OVERRIDES = (
    "impossible_card", "halted", "resumed", "approval_declined", "drop_entered",
    "restored_behind_seal",
)  # fmt: skip
_CHANGES = ("table_configured", "rule_set_saved", "casino_configured")
_OF_A_ROUND = {"round_voided", "impossible_card", "refused", *_CORRECTIONS, *_KEYED}

WHAT, BY = Column("what", _("What")), Column("by", _("Who"))
BEFORE_AND_AFTER = (Column("before", _("Before")), Column("after", _("After")))
EVENT = Column("event", _("Event"), "id")


def _to_round(row: Row) -> str:
    return reverse("audit-round", args=[row["table"], row["round"]])


_COLUMNS = (
    WHEN,
    TABLE,
    Column("round", _("Round"), "id", _to_round),
    WHAT,
    BY,
    Column("approved_by", _("Approved by")),
    *BEFORE_AND_AFTER,
    Column("reason", _("Reason")),
    EVENT,
)


def logged(kinds: Collection[str], period: Period) -> Iterator[Row]:
    """The office's log is always among them, since what it records bears on every table."""
    logs = None if period.tables is None else period.tables | {OFFICE_LOG}
    for entry in entries_between(*period.span, kinds, logs):
        # A drop is an exception only when it replaces an earlier one, which takes a reason.
        if entry.kind != "drop_entered" or entry.data["reason"]:
            yield tell(entry)._asdict() | {
                "at": entry.at,
                "table": "" if entry.log == OFFICE_LOG else entry.log,
                "round": entry.round if entry.kind in _OF_A_ROUND else None,
                "event": entry.number,
            }


def _layout(title: str | Promise, *kinds: str) -> Layout:
    return Layout(title, _COLUMNS, partial(logged, kinds))


EXCEPTIONS = Report(
    _("Exceptions"),
    _("Voids, corrections, keyed cards, overrides, and changes to rules and limits."),
    _(
        "Each is listed on the gaming day when it happened, which for a late correction is not "
        "its round's. A refused action changed nothing, so refusals are listed apart."
    ),
    {
        "all": _layout(_("All"), *_VOIDS, *_CORRECTIONS, *_KEYED, *_OVERRIDES, *_CHANGES),
        "voids": _layout(_("Voids"), *_VOIDS),
        "corrections": _layout(_("Corrections"), *_CORRECTIONS),
        "keyed": _layout(_("Keyed cards"), *_KEYED),
        "overrides": _layout(_("Overrides"), *_OVERRIDES),
        "changes": _layout(_("Rules and limits"), *_CHANGES),
        "refusals": _layout(_("Refusals"), "refused"),
    },
)
