"""Loans and front money, which are always a named player's."""

from django.db.models import QuerySet

from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.models import LedgerEntry, Player, Sitting
from tables.models.ledger import PaperKind, standing_buy_ins

PERSONAL_PAPER = (PaperKind.LOAN, PaperKind.FRONT_MONEY)


def personal_paper() -> QuerySet[LedgerEntry]:
    return LedgerEntry.objects.filter(standing_buy_ins(), paper_kind__in=PERSONAL_PAPER)


def check_may_hold_paper(player: Player | None) -> None:
    """The record itself must have the name, since a merge can be undone."""
    if player is None or not player.name:
        raise Refusal(Why.PAPER_NEEDS_A_NAME)


def check_paper_stays_named(sittings: QuerySet[Sitting], player: Player) -> None:
    """Call it where these sittings become this player's, or the player's name changes."""
    if personal_paper().filter(sitting__in=sittings).exists():
        check_may_hold_paper(player)
