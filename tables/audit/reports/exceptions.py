"""Whatever departed from ordinary play, straight from the logs."""

from collections.abc import Collection, Iterator
from functools import partial

from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from tables.audit.describing import tell
from tables.audit.exports.sheet import Column, Row, id_column
from tables.audit.reports.office_scope import OfficeScope
from tables.audit.reports.report import TABLE, WHEN, Layout, Period, Report
from tables.log.reading import entries_between
from tables.models.log import OFFICE_LOG

_VOIDS = ("round_voided", "slip_voided", "fill_cancelled", "buy_in_reversed")
_CORRECTIONS = ("round_corrected", "round_amended", "undo", "card_discarded", "card_withdrawn")
_KEYED = ("card_keyed", "reading_dropped")
_SENSORS = (
    "sensors_overruled", "bet_moved", "chips_short", "mispay_seen", "mispay_left", "strange_chip",
)  # fmt: skip
_OVERRIDES = (
    "impossible_card", "halted", "resumed", "approval_declined", "drop_entered",
    "restored_behind_seal", "count_differed", "credit_received", "consent_given",
    "locked_day_changed",
)  # fmt: skip
_PLAYERS = (
    "players_merged", "merge_undone", "seat_tied", "player_excluded", "exclusion_names_added",
    "exclusion_lift_asked", "exclusion_kept", "exclusion_lifted", "near_match_cleared",
    "player_rated",
)  # fmt: skip
_CHANGES = (
    "table_created", "table_configured", "rule_set_proposed", "rule_set_saved",
    "rule_set_declined", "casino_configured", "imported", "side_bet_saved", "side_bet_removed",
    "table_retired", "table_brought_back",
)  # fmt: skip
#: These are routine, unless a drop or a rating replaces another or a credit arrives short.
_ONLY_WITH_A_REASON = {"player_rated", "drop_entered", "credit_received"}
_OF_A_ROUND = {"round_voided", "impossible_card", "refused", *_CORRECTIONS, *_KEYED, *_SENSORS}

WHAT, BY = Column("what", _("What")), Column("by", _("Who"))
BEFORE_AND_AFTER = (Column("before", _("Before")), Column("after", _("After")))
EVENT = Column("event", _("Event"), "id")
BY_ID = id_column("by_id", _("Who, by id"), "text")


def _to_round(row: Row) -> str:
    return reverse("audit-round", args=[row["table"], row["round"]])


EVENT_COLUMNS = (
    WHEN,
    TABLE,
    Column("round", _("Round"), "id", _to_round),
    WHAT,
    BY,
    Column("approved_by", _("Approved by")),
    *BEFORE_AND_AFTER,
    Column("reason", _("Reason")),
    EVENT,
    BY_ID,
    id_column("approved_by_id", _("Approved by, by id"), "text"),
)


def logged(kinds: Collection[str], period: Period) -> Iterator[Row]:
    scope = OfficeScope(period.tables) if period.tables is not None else None
    logs = None if period.tables is None else period.tables | {OFFICE_LOG}
    for entry in entries_between(*period.span, kinds, logs):
        if scope is None or entry.log != OFFICE_LOG or scope.shows(entry):
            yield tell(entry)._asdict() | {
                "at": entry.at,
                "table": entry.data.get("table") or "" if entry.log == OFFICE_LOG else entry.log,
                "round": entry.round if entry.kind in _OF_A_ROUND else None,
                "event": entry.number,
                "kind": entry.kind,
            }


def _exceptions(kinds: Collection[str], period: Period) -> Iterator[Row]:
    rows = logged(kinds, period)
    return (row for row in rows if row["reason"] or row["kind"] not in _ONLY_WITH_A_REASON)


def _layout(title: str | Promise, *kinds: str) -> Layout:
    return Layout(title, EVENT_COLUMNS, partial(_exceptions, kinds))


EXCEPTIONS = Report(
    _("Exceptions"),
    _("Voids, corrections, keyed cards, overrides, and changes to rules and limits."),
    _(
        "Each is listed on the gaming day when it happened, which for a late correction is not "
        "its round's. A refused action changed nothing, so refusals are listed apart."
    ),
    {
        "all": _layout(
            _("All"), *_VOIDS, *_CORRECTIONS, *_KEYED, *_SENSORS, *_OVERRIDES, *_PLAYERS, *_CHANGES
        ),
        "voids": _layout(_("Voids"), *_VOIDS),
        "corrections": _layout(_("Corrections"), *_CORRECTIONS),
        "keyed": _layout(_("Keyed cards"), *_KEYED),
        "sensors": _layout(_("Bet sensors"), *_SENSORS),
        "overrides": _layout(_("Overrides"), *_OVERRIDES),
        "players": _layout(_("Players"), *_PLAYERS),
        "changes": _layout(_("Rules and limits"), *_CHANGES),
        "refusals": _layout(_("Refusals"), "refused"),
    },
)
