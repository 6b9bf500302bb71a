from tables.models.access import PairingCode, Tries
from tables.models.alert import Alert
from tables.models.casino import Casino
from tables.models.export import ExportJob
from tables.models.ledger import LedgerEntry
from tables.models.log import Event
from tables.models.odds import StoredOdds
from tables.models.proposal import Proposal
from tables.models.round import FreeBetMarker, Hand, Round, Shoe, Wager
from tables.models.sitting import Player, Sitting
from tables.models.staff import Role, Staff
from tables.models.table import AgentLease, RuleSet, Seat, Table
from tables.models.token import Token
from tables.models.tray import Count, Drop, Slip, SlipVoid

__all__ = [
    "AgentLease",
    "Alert",
    "Casino",
    "Count",
    "Drop",
    "Event",
    "ExportJob",
    "FreeBetMarker",
    "Hand",
    "LedgerEntry",
    "PairingCode",
    "Player",
    "Proposal",
    "Role",
    "Round",
    "RuleSet",
    "Seat",
    "Shoe",
    "Sitting",
    "Slip",
    "SlipVoid",
    "Staff",
    "StoredOdds",
    "Table",
    "Token",
    "Tries",
    "Wager",
]
