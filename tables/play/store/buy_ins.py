"""What is asked, and who must sign, before a buy-in is taken at any kind of table."""

from typing import NamedTuple

from django.db.models import Max, Sum
from django.utils.translation import gettext

from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.models import Casino, Count, LedgerEntry, Player, Sitting, Table
from tables.models.clock import trusted_now
from tables.models.ledger import Account, PaperKind, standing_buy_ins
from tables.names import card_key
from tables.players.cash import needs_identification
from tables.players.paper import PERSONAL_PAPER, check_may_hold_paper
from tables.wording.sentences import amount_text

#: A buy-in of more than this many of the table's maximum bets is a large one.
USUAL_MAXIMUM_BETS = 10


class Questions(NamedTuple):
    """What a screen puts to whoever keyed a buy-in. Each is empty if there is nothing to ask."""

    size: str
    identification: str


def questions_about(
    table: Table, sitting: Sitting | None, player: Player | None, amount: int, *, is_cash: bool
) -> Questions:
    size = identification = ""
    if _is_large(table, amount):
        sentence = gettext("{amount} is unusually large. Is it right?")
        size = sentence.format(amount=amount_text(amount, symbol=True))
    today = Casino.current().gaming_day(trusted_now())
    if is_cash and needs_identification(player, sitting, today, amount):
        identification = gettext(
            "This takes their cash over the reporting limit, "
            "and the pit has seen no identification."
        )
    return Questions(size, identification)


def check_paper(kind: str, number: str, player: Player | None) -> None:
    if kind not in Casino.current().paper_kinds:
        raise Refusal(Why.PAPER_NOT_TAKEN)
    # A promotion's coupons may all bear one number.
    if kind in PERSONAL_PAPER:
        check_may_hold_paper(player)
        paper = {"source": Account.PAPER, "paper_kind": kind, "paper_number": card_key(number)}
        if used := LedgerEntry.objects.filter(standing_buy_ins(), **paper).first():
            raise Refusal(Why.PAPER_USED, table=used.table_id, day=str(used.gaming_day))


def takes_a_supervisor(table: Table, paper_kind: str, amount: int) -> bool:
    """Coupons are added up from count to count, or a loan could be issued as many of them."""
    if paper_kind != PaperKind.COUPON:
        return paper_kind in PERSONAL_PAPER
    counted = Count.objects.filter(table=table).aggregate(last=Max("event_number", default=0))
    coupons = LedgerEntry.objects.filter(
        standing_buy_ins(), table=table, event_number__gt=counted["last"], paper_kind=paper_kind
    )
    return _is_large(table, coupons.aggregate(sum=Sum("amount", default=0))["sum"] + amount)


def _is_large(table: Table, amount: int) -> bool:
    return amount > USUAL_MAXIMUM_BETS * table.max_bet
