"""Reads a log from one end to the other, and holds it to itself."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct, field

from tables.audit.proof.offline import rounds
from tables.audit.proof.offline.books import Books
from tables.audit.proof.offline.cards import Cards
from tables.audit.proof.offline.entries import FIRST_HEAD, Claim, Entry, RuleSetSaved, read_entry
from tables.audit.proof.offline.tray import BOOKED, booked_to_tray
from tables.blackjack.rules.record import RoundRecord
from tables.blackjack.rules.ruleset import rules_for
from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.core.refusal import gettext_noop as _
from tables.log.entries import link
from tables.log.findings import Fault
from tables.machine import events as e
from tables.machine.events import Configured, RoundTold

AMENDMENTS_REMEMBERED = 10
#: Given a round and an event, finds the round's last record before that event.
Recall = Callable[[int, int], RoundRecord | None]


class Trail(Struct, kw_only=True):
    """All that a walk remembers, so that one can go on where another stopped.

    It holds nothing that the log has not shown.
    """

    log: str
    number: int = 0
    head: str = FIRST_HEAD
    #: The table's own columns, as the log has set them.
    table: dict[str, Any] = {}
    tray: int = 0
    terms: Configured | None = None
    rounds_ended: int = 0
    in_play: rounds.InPlay | None = None
    cards: Cards = field(default_factory=Cards)
    books: Books = field(default_factory=Books)
    #: A correction whose payments, which are logged after it, have yet to be checked.
    paying: tuple[int, int] | None = None
    #: The cards that the last few amendments put in, since a spare one may begin a later round.
    put_in: dict[int, list[str]] = {}
    checkpoint: int = 0

    def configure(self, terms: Configured) -> None:
        self.terms = terms
        self.table.update(terms.after)


class Walk:
    """Raises a `Fault` at the first event that does not fit, and gathers `claims` about rows."""

    def __init__(self, trail: Trail, recall: Recall) -> None:
        self.trail, self._recall = trail, recall
        self.claims: list[Claim] = []

    def follow(self, text: str, stored_hash: str) -> Entry:
        trail = self.trail
        number, head = trail.number + 1, link(trail.head, text)
        round_number = None
        try:
            entry = read_entry(text)
            if (entry.log, entry.number) != (trail.log, number):
                sentence = _("It is missing: event {number} of {log} stands in its place.")
                raise Fault(sentence, number=entry.number, log=entry.log[:12])
            round_number = entry.round
            if head != stored_hash:
                raise Fault(_("Its hash does not follow from its text and the event before."))
            if trail.paying and entry.kind != "money_moved":
                self._check_payments(*trail.paying)
            if step := _STEPS.get(entry.kind):
                step(self, entry)
            elif follow := _FOLLOWERS.get(entry.kind):
                follow(self, entry, entry.event)
        except Fault as fault:
            raise fault if fault.event else fault.at(number, round_number) from None
        except (msgspec.MsgspecError, Refusal, ValueError, LookupError, RecursionError) as error:
            unreadable = Fault(_("Its text cannot be read: {why}"), why=str(error)[:200])
            raise unreadable.at(number, round_number) from None
        trail.number, trail.head = number, head
        return entry

    def finish(self) -> None:
        self._check_payments(*self.trail.paying or (self.trail.number, None))

    def _check_payments(self, event: int, round_number: int | None) -> None:
        try:
            self.trail.books.check_paid(self.trail.rounds_ended)
        except Fault as fault:
            raise fault.at(event, round_number) from None
        self.trail.paying = None

    def _configure(self, entry: Entry, terms: Configured) -> None:
        trail = self.trail
        rules, before = rules_for(terms.game, terms.options), trail.terms
        if before and rules_for(before.game, before.options) != rules and trail.cards.shoe_began:
            trail.cards.shoe_ends = trail.cards.shoe_ends or entry.at
        trail.configure(terms)
        columns = {"name": terms.rule_set, "rules": rules}
        if rule_set_id := trail.table["rule_set_id"]:
            self.claims.append(Claim("rule_set", rule_set_id, columns, entry.number))

    def _save_rule_set(self, entry: Entry) -> None:
        saved = entry.read(RuleSetSaved)
        columns = {"name": saved.rule_set, "rules": rules_for(saved.game, saved.options)}
        self.claims.append(Claim("rule_set", saved.rule_set_id, columns, entry.number))

    def _open_or_close(self, entry: Entry, event: e.Opened | e.Closed) -> None:
        trail, tray = self.trail, event.tray
        # A stretch from the middle of a log does not know what the tray began with.
        if entry.kind == "table_closed" and tray != trail.tray and not trail.cards.unseen_upto:
            sentence = _("The table closed on a tray of {closed}, but its events make {summed}.")
            raise Fault(sentence, closed=Money(tray), summed=Money(trail.tray))
        trail.table["is_open"], trail.tray = entry.kind == "table_opened", tray
        self._end_shoe(entry)

    def _move_money(self, entry: Entry, moved: e.MoneyMoved) -> None:
        self.claims.append(self.trail.books.move(entry, moved))
        self.trail.tray += e.added_to_tray(moved, is_at_chips=False)

    def _book(self, entry: Entry) -> None:
        columns = entry.read(dict[str, Any]) | {"at": entry.at}
        self.claims.append(Claim(entry.kind, entry.number, columns, entry.number))
        self.trail.tray += booked_to_tray(entry)

    def _checkpoint(self, entry: Entry) -> None:
        self.trail.checkpoint = entry.number

    def _retire(self, entry: Entry) -> None:
        self.trail.table["is_retired"] = entry.kind == "table_retired"

    def _change_dealer(self, _entry: Entry, changed: e.DealerChanged) -> None:
        self.trail.table["dealer_id"] = changed.dealer

    def _end_shoe(self, entry: Entry) -> None:
        self.claims += self.trail.cards.end_shoe(entry.at, entry.number)

    def _shuffle(self, entry: Entry, shuffled: e.Shuffled) -> None:
        self._end_shoe(entry)
        self.trail.cards.shoe, self.trail.cards.shoe_began = shuffled.shoe, entry.at

    def _start_round(self, entry: Entry, start: e.RoundStarted) -> None:
        trail = self.trail
        if trail.in_play or entry.round != trail.rounds_ended + 1:
            raise Fault(_("The round starts out of turn."))
        if start.rule_set_id != trail.table.get("rule_set_id"):
            raise Fault(_("The round does not have the rules that were then in force."))
        trail.in_play = rounds.InPlay(trail.rounds_ended + 1, entry.at, start)

    def _reopen_betting(self, _entry: Entry) -> None:
        self.trail.in_play = None

    def _decide(self, entry: Entry, decided: e.Decided) -> None:
        self._in_play(entry).decisions[entry.number] = decided.decision

    def _tell_round(self, entry: Entry, told: RoundTold) -> None:
        if told.record is None:
            self._in_play(entry).amendments[entry.number] = rounds.cards_put_in(told)
        elif told.record.number != entry.round:
            raise Fault(_("It holds the record of another round."))
        elif told.record.number > self.trail.rounds_ended:
            self._end_round(entry, told.record, told)
        else:
            self._rework_round(entry, told.record, told)

    def _end_round(self, entry: Entry, record: RoundRecord, told: RoundTold) -> None:
        trail, in_play, terms = self.trail, self._in_play(entry), self.trail.terms
        if terms is None or (record.game, record.options) != (terms.game, terms.options):
            raise Fault(_("The round does not have the rules that were then in force."))
        put_in = trail.put_in | in_play.amendments
        trail.cards.claim(rounds.cards_of(record), put_in)
        trail.put_in = dict(list(put_in.items())[-AMENDMENTS_REMEMBERED:])
        in_play.check_record(record, stands_by_itself=bool(trail.table.get("stands_by_itself")))
        wagers = rounds.replay(record, told.house_win or 0)
        if trail.table.get("kind") == "credit":
            trail.books.expect(record.number, wagers, record.owners)
        else:
            trail.tray += told.house_win or 0
        trail.books.check_paid(record.number)
        trail.rounds_ended, trail.in_play = record.number, None
        columns = in_play.columns(trail.log) | {"finished_at": entry.at, "record": record}
        self.claims.append(Claim("round", record.number, columns, entry.number))

    def _rework_round(self, entry: Entry, record: RoundRecord, told: RoundTold) -> None:
        trail = self.trail
        wagers = rounds.replay(record, told.house_win or 0)
        self.claims.append(Claim("round", record.number, {"record": record}, entry.number))
        before = self._recall(record.number, entry.number)
        if before is None:
            # The round was dealt before this stretch of the log, so its payments prove nothing.
            trail.books.excused.add(record.number)
            return
        rounds.check_correction(before, record, entry.number, told, trail.cards)
        paid = before.replay()[1]
        if trail.table.get("kind") == "credit":
            trail.books.expect(record.number, paid, before.owners, sign=-1)
            trail.books.expect(record.number, wagers, record.owners)
        elif trail.table.get("is_open"):
            trail.tray += (told.house_win or 0) + sum(wager.net for wager in paid)
        trail.paying = (entry.number, record.number)

    def _in_play(self, entry: Entry) -> rounds.InPlay:
        in_play = self.trail.in_play
        if in_play is None or in_play.number != entry.round:
            raise Fault(_("That round was not in play."))
        return in_play


#: For kinds that are not the machine's, or whose data is of no account here.
_STEPS: dict[str, Callable[[Walk, Entry], None]] = {
    **dict.fromkeys(BOOKED, Walk._book),
    "rule_set_saved": Walk._save_rule_set,
    "betting_reopened": Walk._reopen_betting,
    "shoe_ended": Walk._end_shoe,
    "checkpoint": Walk._checkpoint,
    **dict.fromkeys(("table_retired", "table_brought_back"), Walk._retire),
}
_BY_TYPE: dict[Any, Callable[[Walk, Entry, Any], None]] = {
    e.CardDrawn: lambda walk, entry, event: walk.trail.cards.draw(entry.number, event),
    e.CardShown: lambda walk, _entry, event: walk.trail.cards.show(event),
    e.CardBurned: lambda walk, entry, event: walk.trail.cards.burn(entry.at, event),
    e.CardDiscarded: lambda walk, _entry, event: walk.trail.cards.discard(event),
    e.SittingBegan | e.PlayerNamed | e.BoxesChanged | e.SittingEnded: (
        lambda walk, entry, event: walk.claims.extend(walk.trail.books.follow_sitting(entry, event))
    ),
    e.MoneyMoved: Walk._move_money,
    e.Configured: Walk._configure,
    e.Opened | e.Closed: Walk._open_or_close,
    e.DealerChanged: Walk._change_dealer,
    e.Shuffled: Walk._shuffle,
    e.RoundStarted: Walk._start_round,
    e.Decided: Walk._decide,
    e.RoundTold: Walk._tell_round,
}
_FOLLOWERS = {
    kind: follow
    for kind, type_ in e.TYPES.items()
    for family, follow in _BY_TYPE.items()
    if issubclass(type_, family)
}
