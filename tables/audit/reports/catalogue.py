"""Every report, by the name that its address and `cutcard report` use."""

from tables.audit.reports.access import ACCESS
from tables.audit.reports.dealers import DEALERS
from tables.audit.reports.events import EXCEPTIONS, LOG
from tables.audit.reports.markers import MARKERS
from tables.audit.reports.players import CASH, RATINGS
from tables.audit.reports.side_bets import SIDE_BET_RETURNS
from tables.audit.reports.slips import SLIPS
from tables.audit.reports.win import WIN

REPORTS = {
    "win": WIN,
    "slips": SLIPS,
    "exceptions": EXCEPTIONS,
    "cash": CASH,
    "ratings": RATINGS,
    "dealers": DEALERS,
    "markers": MARKERS,
    "side-bets": SIDE_BET_RETURNS,
    "access": ACCESS,
    "log": LOG,
}
