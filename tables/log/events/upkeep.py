"""Events of a table's upkeep, which the machine has no part in: its terms, and its log."""

from datetime import datetime

from msgspec import Raw, field

from tables.core.event import Event, Settings, floor_event, routine_event
from tables.core.refusal import gettext_noop as _
from tables.log.events.books import Booking


@floor_event("terms_proposed", _("Terms that favour the player proposed"), "changes")
class TermsProposed(Event, frozen=True):
    after: Settings
    #: The wagers on which the player gains.
    favours_player: tuple[str, ...]


@floor_event("terms_approved", _("Terms that favour the player approved"), "changes")
class TermsApproved(Event, frozen=True):
    after: Settings
    asked_by: str


@floor_event("terms_declined", _("Terms that favour the player declined"), "changes")
class TermsDeclined(Event, frozen=True):
    after: Settings
    asked_by: str


@floor_event("table_retired", _("Table retired"), "changes")
class TableRetired(Event, frozen=True):
    pass


@floor_event("table_brought_back", _("Table brought back"), "changes")
class TableBroughtBack(Event, frozen=True):
    pass


@routine_event("seats_changed", _("The seats' screens brought up to date"))
class SeatsChanged(Event, frozen=True):
    """Screens follow the log, so this stands for a change that no log may describe."""

    @property
    def is_private(self) -> bool:
        return True


@routine_event("checkpoint", _("Checkpoint of the table's state"))
class Checkpoint(Event, frozen=True):
    #: A `TableState`. It is left undecoded, since an older machine's may have another form.
    state: Raw = field(name="table")
    #: The `MACHINE_VERSION` that took the inputs after it.
    machine: int = 2


@floor_event("log_archived", _("Events up to {upto} archived"))
class LogArchived(Booking, frozen=True):
    model = "Archive"
    after: int
    upto: int
    head: str
    file: str
    size: int
    manifest_sha256: str
    since: datetime
    until: datetime
    first_round: int
    last_round: int
    last_ended: int
    kinds: list[str]
    spools: dict[str, int]


@floor_event(
    "restored_behind_seal",
    _("A restore lost the sealed events after {kept}, up to {sealed}"),
    "overrides",
)
class RestoredBehindSeal(Event, frozen=True):
    log: str
    kept: int
    sealed: int
