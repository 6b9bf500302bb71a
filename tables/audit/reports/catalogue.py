"""Every report, by the name that its address and `cutcard report` use, and who is offered it."""

from tables.audit.reports.access import ACCESS
from tables.audit.reports.conversations import CONVERSATIONS
from tables.audit.reports.day import DAY_BY_DAY
from tables.audit.reports.dealers import DEALERS
from tables.audit.reports.demand import DEMAND
from tables.audit.reports.events import EXCEPTIONS, LOG
from tables.audit.reports.explanations import EXPLANATIONS
from tables.audit.reports.incidents import INCIDENTS
from tables.audit.reports.limits import LIMITS
from tables.audit.reports.locked_days import noting_changes
from tables.audit.reports.markers import MARKERS
from tables.audit.reports.plan import PLAN
from tables.audit.reports.players import CASH, RATINGS
from tables.audit.reports.rated_hours import noting_stretches
from tables.audit.reports.report import Report
from tables.audit.reports.side_bets import SIDE_BET_RETURNS
from tables.audit.reports.slips import SLIPS
from tables.audit.reports.statement import STATEMENT
from tables.audit.reports.tonight import TONIGHT
from tables.audit.reports.win import WIN
from tables.core.actor import Actor, Role

REPORTS = {
    "win": noting_changes(noting_stretches(WIN)),
    "tonight": noting_stretches(TONIGHT),
    "day": noting_changes(noting_stretches(DAY_BY_DAY)),
    "slips": noting_changes(SLIPS),
    "exceptions": EXCEPTIONS,
    "cash": noting_changes(CASH),
    "limits": LIMITS,
    "explanations": EXPLANATIONS,
    "incidents": INCIDENTS,
    "conversations": CONVERSATIONS,
    "ratings": noting_changes(RATINGS),
    "statement": noting_changes(STATEMENT),
    "dealers": noting_changes(DEALERS),
    "demand": noting_stretches(DEMAND),
    "markers": noting_changes(MARKERS),
    "side-bets": noting_changes(SIDE_BET_RETURNS),
    "plan": PLAN,
    "access": ACCESS,
    "log": LOG,
}
FOR_THE_PIT = ("dealers", "ratings", "limits", "incidents", "conversations")
#: These tell of players' limits, exclusions, cash or timing, or of who may sign in.
_NOT_FIGURES = ("exceptions", "log", "statement", "cash", "ratings", "access")
FOR_A_MANAGER = [it for it in REPORTS if it not in _NOT_FIGURES and not REPORTS[it].is_private]


def offered_to(actor: Actor) -> dict[str, Report]:
    names = {Role.PIT: FOR_THE_PIT, Role.MANAGER: FOR_A_MANAGER}.get(actor.role, REPORTS)
    return {name: REPORTS[name] for name in names}
