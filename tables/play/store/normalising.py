"""Amounts and cards as people type them, into the one spelling that the machine takes."""

from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from tables.core.cards import parse_card
from tables.core.money import to_decimal
from tables.machine.commands import UNREAD, DealCard, EditCard, PracticeCard
from tables.machine.editing.touches import AddCard, ChangeCard
from tables.names import LONGEST_CARD, card_key
from tables.wording.sentences import parse_amount

T = TypeVar("T", bound=Struct)


def plainly(sent: T) -> T:
    """Normalises a command, edit or touch, and blanks PINs and names, since it is to be logged."""
    plain: dict[str, Any] = {}
    for name, value in asdict(sent).items():
        if name in ("bet", "amount", "for_dealer") and value not in (None, 0):
            plain[name] = _amount(value)
        elif name == "side_bets" and isinstance(value, dict):
            plain[name] = {side_bet: _amount(stake) for side_bet, stake in value.items()}
        elif name in ("edits", "decisions"):
            plain[name] = [plainly(edit) for edit in value]
        elif name == "paper_number":
            plain[name] = card_key(value)[:LONGEST_CARD]
        elif name in ("pin", "player"):
            plain[name] = ""
    if isinstance(sent, EditCard | ChangeCard | AddCard) and sent.card != UNREAD:
        is_removed = isinstance(sent, EditCard) and sent.action == "remove"
        plain["card"] = "" if is_removed else parse_card(sent.card)
    elif isinstance(sent, DealCard) and not isinstance(sent, PracticeCard):
        plain["card"] = parse_card(sent.card)
    return replace(sent, **plain)


def _amount(typed: str | int) -> str:
    return str(to_decimal(parse_amount(str(typed))))
