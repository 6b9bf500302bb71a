"""An event in an auditor's words: what happened, and how things stood before and after."""

from typing import NamedTuple

from django.utils.translation import gettext_noop as _

from tables.blackjack.rules.ruleset import Rules
from tables.core.event import Event
from tables.core.money import Money
from tables.log import events as e
from tables.log.entries import Entry
from tables.machine.facts import Person
from tables.models import Drop, Player, RatingCard, Slip
from tables.wording.edits import before_and_after
from tables.wording.events import sentence_of
from tables.wording.sentences import amount_text, say, text_of
from tables.wording.settings import label_of, settings_text


class Description(NamedTuple):
    what: str
    by: str
    #: Such as "staff:3" or "token:12". None where the event gives only a name.
    by_id: str | None
    approved_by: str
    approved_by_id: str | None
    before: str
    after: str
    reason: str


def describe(entry: Entry[Event], rules: Rules | None = None) -> Description:
    """The `rules` of its round give side bets the names that they had."""
    event = entry.event
    before, after, notes = _changes(entry, rules)
    by = event.declined_by if isinstance(event, e.ApprovalDeclined) else event.asked_by
    approver = event.approved_by or (entry.person if event.asked_by else "")
    return Description(
        ". ".join([sentence_of(event, rules), *notes]),
        *_name_and_id(by or entry.person),
        # Somebody who signs alone has no approver.
        *_name_and_id("" if approver == by else approver),
        before="; ".join(before),
        after="; ".join(after),
        reason=text_of(event.reason),
    )


def _changes(entry: Entry[Event], rules: Rules | None) -> tuple[list[str], list[str], list[str]]:
    """What stood before, what stood after, and what else followed."""
    event, result = entry.event, e.result_of(entry.event)
    before, after = (
        [settings_text(side) if isinstance(side, dict) else str(side)] if side else []
        for side in _replaced_row(entry) or (event.before, event.after)
    )
    notes = []
    for change in event.changes if isinstance(event, e.Amendment | e.ApprovalAsked) else ():
        was, now = before_and_after(change, result.record.rules if result else rules)
        if was:
            before.append(say(was))
            after.append(say(now))
        else:
            notes.append(say(now))
    if result and result.is_restated:
        for side, win in ((before, result.house_win - result.gain), (after, result.house_win)):
            side.append(say(_("Dealt win: {amount}"), amount=Money(win)))
    if isinstance(event, e.PlayerSaved) and event.withheld:
        notes.append(say(_("Not logged: {what}"), what=", ".join(map(label_of, event.withheld))))
    return before, after, notes


def _replaced_row(entry: Entry[Event]) -> tuple[object, object] | None:
    """Before and after, for an event that replaces a row and names it only by its id."""
    earlier = {"event_number__lt": entry.number}
    match event := entry.event:
        case e.SlipVoided():
            slip = Slip.objects.filter(id=event.slip_id).first()
            was = slip and f"{slip.get_kind_display()} {slip.number}: {amount_text(slip.total)}"
            return was, say(_("Void"))
        case e.SeatTied():
            players = Player.objects.in_bulk({event.was_id, event.player_id} - {None})
            return players.get(event.was_id, say(_("Unnamed"))), players.get(event.player_id)
        case e.PlayerRated():
            figures = ("average_bet", "chips_in", "chips_out")
            cards = RatingCard.objects.filter(sitting=event.sitting_id, **earlier)
            card = cards.order_by("event_number").values(*figures).last()
            return card, {name: getattr(event, name) for name in figures}
        case e.DropEntered():
            drop = (
                Drop.objects.filter(closer=event.closer_id, **earlier)
                .order_by("event_number")
                .last()
            )
            return drop and amount_text(drop.amount), amount_text(event.amount)
    return None


def _name_and_id(person: object) -> tuple[str, str | None]:
    return (person.name, person.identity) if isinstance(person, Person) else (str(person), None)
