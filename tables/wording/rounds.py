"""The auditor's names for cards, bets, sources and exceptions."""

from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.side_bet_library import LIBRARY
from tables.blackjack.rules.slots import slot_label
from tables.core.cards import Card
from tables.core.money import Money
from tables.core.sentences import Part
from tables.wording.sentences import amount_text, say

SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}

#: By `tables.blackjack.rules.record.Source`.
SOURCES = {
    "scanned": _("scanned"),
    "practice": _("practice shoe"),
    "unread": _("not read"),
    "keyed": _("keyed"),
    "corrected": _("corrected"),
    "tapped": _("tapped"),
    "implied": _("implied by a card"),
    "timed_out": _("timed out"),
}
#: By `tables.blackjack.rules.record.Flag`.
EXCEPTIONS = {
    "void": _("Void"),
    "corrected": _("Corrected"),
    "keyed_card": _("Keyed card"),
    "undo": _("Undo"),
    "cards_moved": _("Cards moved"),
    "box_changed": _("Box added or dropped"),
    "dead_box": _("Dead box"),
    "outside_limits": _("Outside the limits"),
    "card_discarded": _("Card discarded"),
    "reshuffled": _("Shoe ran out"),
    "impossible_card": _("Impossible card"),
    "sensors_overruled": _("Sensors overruled"),
    "bet_moved": _("Bet changed in play"),
    "mispay": _("Mispay seen"),
}


def exception_names(flags: str) -> list[str]:
    return [str(name) for flag, name in EXCEPTIONS.items() if flag in flags.split()]


def card_text(card: Card | None) -> str:
    """Writes TH as 10♥, and a card that nobody read as ??."""
    if not card:
        return "??"
    return card[0].replace("T", "10") + SUITS.get(card[1:], card[1:])


def cards_text(cards: str) -> str:
    return " ".join(map(card_text, cards.split()))


def signed_text(cents: int) -> str:
    return f"+{amount_text(cents)}" if cents > 0 else amount_text(cents)


def bet_text(bet: Bet, rules: Rules | None = None) -> str:
    stakes = {side_bet_name(id_, rules): stake for id_, stake in bet.side_bets.items()}
    if bet.for_dealer:
        stakes[gettext("for the dealer")] = bet.for_dealer
    main = say(
        gettext_noop("box {box}: {amount}"), box=slot_label(bet.slot), amount=Money(bet.amount)
    )
    text = " + ".join([main, *(f"{name} {amount_text(stake)}" for name, stake in stakes.items())])
    return say(Part.OF_SEAT, stakes=text, box=slot_label(bet.player_at)) if bet.player_at else text


def side_bet_name(side_bet: str, rules: Rules | None) -> str:
    """Without its round's rules, the usual name. A casino's own bet has an id made from that."""
    if rules:
        return rules.name_of(side_bet)
    return LIBRARY[side_bet].name if side_bet in LIBRARY else side_bet.replace("_", " ").title()
