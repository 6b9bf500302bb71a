"""An event in an auditor's words: what happened, and how things stood before and after."""

from collections import defaultdict
from typing import Any, NamedTuple

import msgspec
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from tables.audit.events.settings import settings_text
from tables.audit.words import SOURCES, bet_text, card_text
from tables.edit_wording import before_and_after
from tables.machine import events as e
from tables.machine.words import Words
from tables.models import Drop, LedgerEntry, Slip
from tables.rules.round import Bet
from tables.shell.entries import Entry
from tables.wording import amount_text, say

#: Filled in from the event's data. A kind that is not here is shown by its name and data.
_SENTENCES = {
    "approval_asked": _("Approval asked for round {about}"),
    "approval_declined": _("Request declined"),
    "approval_given": _("Approval given for round {about}"),
    "bets": _("Bets on {bets}"),
    "betting_reopened": _("Betting reopened"),
    "buy_in_reversed": _("Seat {box}'s buy-in of {amount} reversed"),
    "call": _("Pit called"),
    "call_answered": _("Call answered"),
    "card": _("Card {card}, {how}"),
    "card_burned": _("The card of event {event} burned"),
    "card_discarded": _("The card of event {event} discarded: {card}"),
    "card_keyed": _("Card {card}, {how}"),
    "card_shown": _("The card of event {event} shown: {card}"),
    "card_withdrawn": _("The unread card of event {event} withdrawn"),
    "casino_configured": _("Casino's settings changed"),
    "check_answered": _("Asked “{question}”, answered “{answer}”"),
    "checkpoint": _("Checkpoint of the table's state"),
    "cut_card": _("Cut card out"),
    "dealer_changed": _("Dealer changed"),
    "dealer_left": _("{name} may no longer deal here"),
    "decision": _("Decision: {decision}, {how}"),
    "decisions_dropped": _("Decisions dropped, since the cards rule them out"),
    "drop_entered": _("Drop entered as {amount}"),
    "exported": _("Exported {file}"),
    "halted": _("Table halted"),
    "hole_turned": _("Hole card turned"),
    "impossible_card": _("Halted in shoe {shoe}: {fault}"),
    "insurance": _("Box {box} insured for {amount}"),
    "insurance_closed": _("Insurance closed"),
    "key_ignored": _("Key “{key}” ignored: {why}"),
    "link_down": _("The table's agent went away"),
    "link_up": _("The table's agent connected"),
    "misread": _("A card was not read"),
    "money_moved": _("{kind}: {amount} from {source} to {destination}"),
    "password_set": _("Password set for {name}"),
    "peek": _("Peek: {blackjack}"),
    "pin_set": _("PIN set for {name}"),
    "reading_dropped": _("The card of event {event} dropped as a repeat"),
    "reading_set_aside": _("A reading set aside, since too many were waiting"),
    "refused": _("“{action}” refused"),
    "resumed": _("Play resumed after: {halt}"),
    "round_amended": _("Round amended by the dealer"),
    "round_corrected": _("Round corrected"),
    "round_finished": _("Round finished: the house won {house_win}"),
    "round_started": _("Round started, with bets on {bets}"),
    "round_voided": _("Round voided"),
    "rule_set_declined": _("Rule set {rule_set} declined"),
    "rule_set_proposed": _("Rule set {rule_set} proposed"),
    "rule_set_saved": _("Rule set {rule_set} saved"),
    "shoe_ended": _("The shoe is finished"),
    "shuffle": _("Shoe {shoe} shuffled"),
    "slip_voided": _("Slip voided, with {witness} as witness"),
    "staff_added": _("{name} added to the staff"),
    "staff_changed": _("{name}'s account changed"),
    "table_closed": _("Table closed"),
    "table_configured": _("Limits or rules changed"),
    "table_created": _("Table created"),
    "table_opened": _("Table opened"),
    "timer_restarted": _("The player's time started again, after an outage"),
    "token_issued": _("Token “{label}” issued, as {role}"),
    "token_revoked": _("Token “{label}” revoked"),
    "tray_counted": _("Tray counted at {total}"),
    "undo": _("Undid {undone}; cards moved: {cards_moved}"),
}
_AMOUNTS = ("amount", "house_win", "total")


class Told(NamedTuple):
    what: str
    by: str
    approved_by: str
    before: str
    after: str
    reason: str


def tell(entry: Entry) -> Told:
    data = entry.data
    before, after, notes = _changes(entry)
    if entry.kind in ("slip_voided", "drop_entered"):
        before, after = _changes_to_the_books(entry)
    asker, approver = _name(data.get("asked_by")), _name(data.get("approved_by"))
    return Told(
        what=". ".join([_sentence(entry), *notes]),
        by=asker or _name(data.get("declined_by")) or entry.by,
        approved_by=approver or (entry.by if asker else ""),
        before="; ".join(before),
        after="; ".join(after),
        reason=say(told.reason)
        if isinstance(told := entry.event, e.Refused)
        else data.get("reason", ""),
    )


def _sentence(entry: Entry) -> str:
    data = entry.data
    if entry.kind not in _SENTENCES:
        plain = {name: value for name, value in data.items() if name != "reading"}
        name = entry.kind.replace("_", " ").capitalize()
        return f"{name}: {settings_text(plain)}" if plain else name
    values: dict[str, Any] = defaultdict(str, data)
    values |= {name: amount_text(data[name]) for name in _AMOUNTS if name in data}
    values["card"] = card_text(data["card"]) if data.get("card") else say(_("face down"))
    parts = msgspec.structs.asdict(entry.event)
    values |= {name: say(part) for name, part in parts.items() if isinstance(part, Words)}
    if "blackjack" in data:
        values["blackjack"] = say(_("blackjack") if data["blackjack"] else _("no blackjack"))
    if "how" in data:
        values["how"] = SOURCES.get(data["how"], data["how"])
    if "bets" in data:
        bets = [bet_text(bet) for bet in msgspec.convert(data["bets"], list[Bet])]
        cleared = [say(_("box {box} cleared"), box=box) for box in data.get("cleared", [])]
        values["bets"] = "; ".join(bets + cleared)
    if entry.kind == "money_moved":
        values["kind"] = LedgerEntry.Kind(data["kind"]).label
    return gettext(_SENTENCES[entry.kind]).format_map(values)


def _changes(entry: Entry) -> tuple[list[str], list[str], list[str]]:
    """What stood before, what stood after, and what else followed."""
    data, told = entry.data, entry.event
    before, after, notes = [], [], []
    rules = told.record.rules if isinstance(told, e.RoundTold) and told.record else None
    for change in told.changes if isinstance(told, e.RoundTold | e.ApprovalAsked) else ():
        was, now = before_and_after(change, rules)
        if was:
            before.append(was)
            after.append(now)
        else:
            notes.append(now)
    if "house_win_before" in data:
        for side, name in ((before, "house_win_before"), (after, "house_win")):
            side.append(say(_("House win: {amount}"), amount=amount_text(data[name])))
    for side, name in ((before, "before"), (after, "after")):
        if value := data.get(name):
            side.append(settings_text(value) if isinstance(value, dict) else str(value))
    if "undone" in data:
        before.append(data["undone"])
    return before, after, notes


def _changes_to_the_books(entry: Entry) -> tuple[list[str], list[str]]:
    """These events name the row that they replace, and do not repeat it."""
    data = entry.data
    if entry.kind == "slip_voided":
        slips = Slip.objects.filter(id=data["slip_id"])
        before = [f"{s.get_kind_display()} {s.number}: {amount_text(s.total)}" for s in slips]
        return before, [say(_("Void"))]
    earlier = Drop.objects.filter(closer=data["closer_id"], event_number__lt=entry.number)
    before = [amount_text(drop.amount) for drop in earlier.order_by("-event_number")[:1]]
    return before, [amount_text(data["amount"])]


def _name(person: Any) -> str:
    return str(person["name"] if isinstance(person, dict) else person or "")
