from tables.models.access import PairingCode, Tries
from tables.models.alert import Alert
from tables.models.archive import Archive
from tables.models.cage import BalanceSlip, CreditReceipt, FillCancellation, FillIssue, FillRequest
from tables.models.casino import Casino
from tables.models.chip import Chip, ChipList
from tables.models.clock import Clock
from tables.models.explanation import Explanation
from tables.models.goodwill import Goodwill, GoodwillVoid
from tables.models.importing import ImportPart
from tables.models.incident import Incident, IncidentNote
from tables.models.job import Job
from tables.models.ledger import LedgerEntry
from tables.models.locked_day import Consent, LockedDay
from tables.models.log import Event, Pack, Receipt
from tables.models.name_key import NameKey
from tables.models.odds import StoredOdds
from tables.models.player import Exclusion, Identification, Merge, Player
from tables.models.player_limit import PlayerLimit
from tables.models.proposal import Proposal, TermsProposal
from tables.models.rated_stretch import RatedStretch
from tables.models.rating_card import RatingCard
from tables.models.round import FreeBetMarker, Hand, Round, Shoe, Wager
from tables.models.saved_cursor import SavedCursor
from tables.models.side_bet import OwnSideBet
from tables.models.sitting import Sitting
from tables.models.staff import Notice, Staff
from tables.models.stint import Stint
from tables.models.summary import ShiftSummary, SittingSummary, SummaryBookmark, SummedDay
from tables.models.surveillance import (
    Assessment,
    Bookmark,
    CaseNote,
    ShoeVisit,
    SightingSeen,
    SittingWorth,
    Watch,
)
from tables.models.swing import SwingMark
from tables.models.table import AgentLease, RuleSet, Seat, Table
from tables.models.table_hour import TableHour
from tables.models.token import Token
from tables.models.tray import Count, Drop, Slip, SlipVoid, Tie, TrayLook
