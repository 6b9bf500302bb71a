"""Events of the casino's settings and rules, locked days, alerts, imports and exports."""

from datetime import date, datetime
from typing import Annotated, Any

from msgspec import Struct, field

from tables.core.event import Event, Settings, floor_event, office_event
from tables.core.message import Message
from tables.core.refusal import gettext_noop as _


@office_event("casino_configured", _("Casino's settings changed"), "changes")
class CasinoConfigured(Event, frozen=True):
    before: Settings
    after: Settings


@office_event("house_rules_loosened", _("Rules that look after players loosened"), "overrides")
class HouseRulesLoosened(Event, frozen=True):
    before: Settings
    after: Settings


@office_event("records_taken", _("The records from before the upgrade taken as they stood"))
class RecordsTaken(Event, frozen=True):
    pass


@office_event("records_written", _("Records written"))
class RecordsWritten(Event, frozen=True):
    """Bears the stamps of records whose cause is in a table's log, or in an earlier event."""

    #: How many there are of each model.
    after: Settings


class ClockEvent(Event, frozen=True):
    #: What the server's clock said, and what the time was by Cutcard's own count.
    shown: Annotated[datetime, "moment"]
    trusted: Annotated[datetime, "moment"]


@office_event("clock_jumped", _("The clock jumped to {shown}, at {trusted} as counted"), "changes")
class ClockJumped(ClockEvent, frozen=True):
    #: The id of the last ledger entry before the jump, since a wrong clock gives some times twice.
    last_entry: int = 0


@office_event("clock_confirmed", _("The clock confirmed as {shown}, not {trusted}"), "changes")
class ClockConfirmed(ClockEvent, frozen=True):
    pass


class Promotion(Event, frozen=True):
    machine: str
    #: When it last heard from the primary.
    heard: Annotated[datetime, "moment"]


@office_event("standby_promoted", _("Machine {machine} took over, as of {heard}"), "changes")
class StandbyPromoted(Promotion, frozen=True):
    pass


@office_event(
    "promoted_after_restart",
    _("Machine {machine} took over after a restart. Any play after {heard} is lost"),
    "overrides",
)
class PromotedAfterRestart(Promotion, frozen=True):
    pass


@office_event("promoted_without_archives", _("Taken over without archives: {files}"), "overrides")
class PromotedWithoutArchives(Event, frozen=True):
    files: tuple[str, ...]


class RuleSetEvent(Event, frozen=True, kw_only=True):
    rule_set: str
    game: str
    before: Settings
    after: Settings
    asked_by: str | None = None
    #: The wagers on which the player has the edge.
    favours_player: tuple[str, ...] = ()


@office_event("rule_set_proposed", _("Rule set {rule_set} proposed"), "changes")
class RuleSetProposed(RuleSetEvent, frozen=True):
    pass


@office_event("rule_set_declined", _("Rule set {rule_set} declined"), "changes")
class RuleSetDeclined(RuleSetEvent, frozen=True):
    pass


@office_event("rule_set_saved", _("Rule set {rule_set} saved"), "changes")
class RuleSetSaved(RuleSetEvent, frozen=True):
    rule_set_id: int
    options: dict[str, Any]


@office_event("side_bet_saved", _("Side bet {name} saved"), "changes")
class SideBetSaved(Event, frozen=True):
    side_bet: str
    name: str
    looks_at: str
    lines: list[Any]


@office_event("side_bet_removed", _("Side bet {name} removed"), "changes")
class SideBetRemoved(Event, frozen=True):
    side_bet: str
    name: str


class DayFigures(Struct, frozen=True):
    drop: int | None
    win: int | None
    dealt_win: int | None
    variance: int | None
    #: As the cash log adds them up. None in the casino's totals, which do not have them.
    cash_in: int | None = None
    cash_out: int | None = None


@office_event("day_locked", _("Gaming day {day} locked, with a drop of {drop} and a win of {win}"))
class DayLocked(Event, frozen=True):
    day: date
    drop: Annotated[int | None, "amount"]
    win: Annotated[int | None, "amount"]
    dealt_win: int | None
    variance: int | None
    #: Each table's part. Releases before 0.3.0 left it out.
    tables: dict[str, DayFigures] = {}


@office_event(
    "consent_given", _("Consent given for locked day {day} at {table}: {change}"), "overrides"
)
class ConsentGiven(Event, frozen=True):
    day: date
    table: str
    change: Annotated[str, "consent"]
    reason: str


@office_event("month_explained", _("The hold of {game} in {month} explained"))
class MonthExplained(Event, frozen=True):
    """The words and the figures are in the record that it stamps."""

    #: Such as 2026-03.
    month: str
    game: str
    explanation: int


@office_event("alert_raised", _("Alert passed to the feed: {message}"))
class AlertRaised(Event, frozen=True):
    alert: int
    alert_kind: str
    message: Message = field(name="text")
    table: str | None
    raised_at: datetime


@floor_event("alert_acknowledged", _("Alert acknowledged: {message}"))
class AlertAcknowledged(Event, frozen=True):
    alert: int
    alert_kind: str
    message: Message = field(name="text")


@office_event("private_alert_acknowledged", _("Alert {alert} acknowledged"))
class PrivateAlertAcknowledged(Event, frozen=True):
    """It is in the office's log, since even its table could show whom the alert was about."""

    alert: int

    @property
    def is_private(self) -> bool:
        return True


@office_event(
    "imported", _("Imported {subject} from {file}: {added} added, {changed} changed"), "changes"
)
class Imported(Event, frozen=True):
    subject: str
    file: str
    added: int
    changed: int


@office_event("exported", _("Exported {file}"))
class Exported(Event, frozen=True):
    file: str
    #: The logs that it draws on. Empty is all of them.
    logs: list[str]
    #: What was asked for.
    order: dict[str, Any] = {}
    #: The table of one round's PDF.
    table: str | None = None
