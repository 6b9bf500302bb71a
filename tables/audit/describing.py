"""An event in an auditor's words: what happened, and how things stood before and after."""

from collections import defaultdict
from typing import Any, NamedTuple

import msgspec
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from tables.audit.event_sentences import SENTENCES
from tables.audit.wording import SOURCES, bet_text, card_text
from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.ruleset import Rules
from tables.core.actor import Role
from tables.core.message import Words
from tables.log.entries import Entry
from tables.machine import events as e
from tables.models import Consent, Drop, LedgerEntry, Player, RatingCard, Slip
from tables.models.ledger import Account, PaperKind
from tables.wording.edits import before_and_after
from tables.wording.sensors import Finding, finding_text
from tables.wording.sentences import amount_text, say
from tables.wording.settings import label_of, settings_text

_AMOUNTS = ("amount", "house_win", "total", "expected", "drop", "win", "average_bet")
#: These hold the names that programs use.
_KEYS = ("action", "answer", "cause", "key", "undone")
_LABELLED = {"role": Role, "change": Consent.Change, "source": Account, "destination": Account}


class Told(NamedTuple):
    what: str
    by: str
    approved_by: str
    before: str
    after: str
    reason: str
    #: Such as "staff:3" or "token:12".
    by_id: str | None
    approved_by_id: str | None


def tell(entry: Entry, rules: Rules | None = None) -> Told:
    """The `rules` of its round give side bets the names that they had."""
    data = entry.data
    before, after, notes = _changes(entry, rules)
    if entry.kind in ("slip_voided", "drop_entered", "seat_tied", "player_rated"):
        before, after = _changes_to_the_books(entry)
    asker, approver = _name(data.get("asked_by")), _name(data.get("approved_by"))
    asking = data.get("asked_by") or data.get("declined_by")
    return Told(
        what=". ".join([_sentence(entry, rules), *notes]),
        by=asker or _name(data.get("declined_by")) or entry.by,
        approved_by=approver or (entry.by if asker else ""),
        by_id=_identity(asking) if asking else entry.identity,
        approved_by_id=_identity(data["approved_by"])
        if approver
        else entry.identity
        if asker
        else None,
        before="; ".join(before),
        after="; ".join(after),
        reason=say(told.reason)
        if isinstance(told := entry.event, e.Refused)
        else data.get("reason", ""),
    )


def _sentence(entry: Entry, rules: Rules | None) -> str:
    data = entry.data
    if entry.kind not in SENTENCES:
        plain = {name: value for name, value in data.items() if name != "reading"}
        name = entry.kind.replace("_", " ").capitalize()
        return f"{name}: {settings_text(plain)}" if plain else name
    values: dict[str, Any] = defaultdict(
        str, {key: it for key, it in data.items() if it is not None}
    )
    values |= {name: data[name].replace("_", " ") for name in _KEYS if name in data}
    values |= {
        name: _LABELLED[name](data[name]).label.lower() for name in _LABELLED if name in data
    }
    values["boxes"] = ", ".join(map(str, data.get("boxes", ())))
    values.setdefault("last_day", say(_("no last day")))
    values |= {name: amount_text(data[name]) for name in _AMOUNTS if name in data}
    values["card"] = card_text(data["card"]) if data.get("card") else say(_("face down"))
    parts = msgspec.structs.asdict(entry.event)
    values |= {name: say(part) for name, part in parts.items() if isinstance(part, Words)}
    if isinstance(event := entry.event, Finding | e.ChipsSensed):
        values["finding"] = finding_text(event, rules)
    if "blackjack" in data:
        values["blackjack"] = say(_("blackjack") if data["blackjack"] else _("no blackjack"))
    if "how" in data:
        values["how"] = SOURCES.get(data["how"], data["how"])
    if "bets" in data:
        bets = [bet_text(bet, rules) for bet in msgspec.convert(data["bets"], list[Bet])]
        cleared = [say(_("box {box} cleared"), box=box) for box in data.get("cleared", [])]
        values["bets"] = "; ".join(bets + cleared)
    if entry.kind == "money_moved":
        values["kind"] = LedgerEntry.Kind(data["kind"]).label
    if data.get("paper_kind"):
        values["source"] = f"{PaperKind(data['paper_kind']).label.lower()} {data['paper_number']}"
    if data.get("even_money"):
        return say(_("Box {box} took even money"), box=data["box"])
    if entry.kind == "decision" and "amount" in data:
        values["decision"] = say(_("double for {amount}"), amount=values["amount"])
    return gettext(SENTENCES[entry.kind]).format_map(values).strip()


def _changes(entry: Entry, rules: Rules | None) -> tuple[list[str], list[str], list[str]]:
    """What stood before, what stood after, and what else followed."""
    data, told = entry.data, entry.event
    before, after, notes = [], [], []
    rules = told.record.rules if isinstance(told, e.RoundTold) and told.record else rules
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
    if boxes := data.get("keep_minimum"):
        notes.append(
            say(_("Boxes keeping the old minimum: {boxes}"), boxes=", ".join(map(str, boxes)))
        )
    if "undone" in data:
        before.append(data["undone"].replace("_", " "))
    if data.get("withheld"):
        notes.append(say(_("Not logged: {what}"), what=", ".join(map(label_of, data["withheld"]))))
    return before, after, notes


def _changes_to_the_books(entry: Entry) -> tuple[list[str], list[str]]:
    """These events name the row that they replace, and do not repeat it."""
    data = entry.data
    if entry.kind == "slip_voided":
        slips = Slip.objects.filter(id=data["slip_id"])
        before = [f"{s.get_kind_display()} {s.number}: {amount_text(s.total)}" for s in slips]
        return before, [say(_("Void"))]
    if entry.kind == "seat_tied":
        was, now = (Player.objects.filter(id=data[key]).first() for key in ("was_id", "player_id"))
        return [str(was or say(_("Unnamed")))], [str(now)]
    if entry.kind == "player_rated":
        cards = RatingCard.objects.filter(
            sitting=data["sitting_id"], event_number__lte=entry.number
        )
        figures = cards.order_by("-event_number").values("average_bet", "chips_in", "chips_out")
        latest, *former = map(settings_text, figures[:2])
        return former, [latest]
    earlier = Drop.objects.filter(closer=data["closer_id"], event_number__lt=entry.number)
    before = [amount_text(drop.amount) for drop in earlier.order_by("-event_number")[:1]]
    return before, [amount_text(data["amount"])]


def _identity(person: Any) -> str | None:
    """Some events give only a name."""
    return person.get("identity") if isinstance(person, dict) else None


def _name(person: Any) -> str:
    return str(person["name"] if isinstance(person, dict) else person or "")
