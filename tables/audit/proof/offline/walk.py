"""Reads a log from one end to the other, and holds it to itself."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct, field

from tables.audit.proof.offline import rounds
from tables.audit.proof.offline.books import Books
from tables.audit.proof.offline.cards import Cards
from tables.audit.proof.offline.entries import (
    FIRST_HEAD,
    Claim,
    Configured,
    Decided,
    Entry,
    RoundStarted,
    RoundTold,
    RuleSetSaved,
    link,
    read_entry,
)
from tables.audit.proof.offline.findings import Fault
from tables.audit.proof.offline.tray import BOOKED, added_to_tray
from tables.machine.record import RoundRecord
from tables.rules.money import Money
from tables.rules.refusal import Refusal
from tables.rules.refusal import gettext_noop as _
from tables.rules.ruleset import rules_for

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

    def _configure(self, entry: Entry) -> None:
        trail, terms = self.trail, entry.read(Configured)
        rules, before = rules_for(terms.game, terms.options), trail.terms
        if before and rules_for(before.game, before.options) != rules and trail.cards.shoe_began:
            trail.cards.shoe_ends = trail.cards.shoe_ends or entry.at
        trail.configure(terms)
        columns = {"name": terms.rule_set, "rules": rules}
        self.claims.append(Claim("rule_set", trail.table["rule_set_id"], columns, entry.number))

    def _save_rule_set(self, entry: Entry) -> None:
        saved = entry.read(RuleSetSaved)
        columns = {"name": saved.rule_set, "rules": rules_for(saved.game, saved.options)}
        self.claims.append(Claim("rule_set", saved.rule_set_id, columns, entry.number))

    def _open_or_close(self, entry: Entry) -> None:
        trail, tray = self.trail, entry.read(dict[str, Any])["tray"]
        # A stretch from the middle of a log does not know what the tray began with.
        if entry.kind == "table_closed" and tray != trail.tray and not trail.cards.unseen_upto:
            sentence = _("The table closed on a tray of {closed}, but its events make {summed}.")
            raise Fault(sentence, closed=Money(tray), summed=Money(trail.tray))
        trail.table["is_open"], trail.tray = entry.kind == "table_opened", tray
        self.claims += trail.cards.end_shoe(entry.at, entry.number)

    def _move_money(self, entry: Entry) -> None:
        self.claims.append(self.trail.books.move(entry))
        self.trail.tray += added_to_tray(entry)

    def _book(self, entry: Entry) -> None:
        columns = entry.read(dict[str, Any]) | {"at": entry.at}
        self.claims.append(Claim(entry.kind, entry.number, columns, entry.number))
        self.trail.tray += added_to_tray(entry)

    def _change_dealer(self, entry: Entry) -> None:
        self.trail.table["dealer_id"] = entry.read(dict[str, Any])["dealer"]

    def _shuffle(self, entry: Entry) -> None:
        self.claims += self.trail.cards.end_shoe(entry.at, entry.number)
        self.trail.cards.begin_shoe(entry)

    def _start_round(self, entry: Entry) -> None:
        trail, start = self.trail, entry.read(RoundStarted)
        if trail.in_play or entry.round != trail.rounds_ended + 1:
            raise Fault(_("The round starts out of turn."))
        if start.rule_set_id != trail.table.get("rule_set_id"):
            raise Fault(_("The round does not have the rules that were then in force."))
        trail.in_play = rounds.InPlay(trail.rounds_ended + 1, entry.at, start)

    def _reopen_betting(self, _entry: Entry) -> None:
        self.trail.in_play = None

    def _decide(self, entry: Entry) -> None:
        self._in_play(entry).decisions[entry.number] = entry.read(Decided).decision

    def _tell_round(self, entry: Entry) -> None:
        told = entry.read(RoundTold)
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
        trail.cards.claim(record.script.cards, record.card_origins)
        trail.cards.claim(record.script.side_cards, record.side_card_origins)
        in_play.check_record(record)
        wagers = rounds.replay(record, told.house_win)
        if trail.table.get("kind") == "credit":
            trail.books.expect(record.number, wagers, record.owners)
        else:
            trail.tray += told.house_win
        trail.books.check_paid(record.number)
        trail.rounds_ended, trail.in_play = record.number, None
        columns = in_play.columns(trail.log) | {"finished_at": entry.at, "record": record}
        self.claims.append(Claim("round", record.number, columns, entry.number))

    def _rework_round(self, entry: Entry, record: RoundRecord, told: RoundTold) -> None:
        trail = self.trail
        wagers = rounds.replay(record, told.house_win)
        self.claims.append(Claim("round", record.number, {"record": record}, entry.number))
        before = self._recall(record.number, entry.number)
        if before is None:
            # The round was dealt before this stretch of the log, so its payments prove nothing.
            trail.books.excused.add(record.number)
            return
        rounds.check_correction(before, record, entry.number, told)
        paid = before.replay()[1]
        if trail.table.get("kind") == "credit":
            trail.books.expect(record.number, paid, before.owners, sign=-1)
            trail.books.expect(record.number, wagers, record.owners)
        elif trail.table.get("is_open"):
            trail.tray += told.house_win + sum(wager.net for wager in paid)
        trail.paying = (entry.number, record.number)

    def _in_play(self, entry: Entry) -> rounds.InPlay:
        in_play = self.trail.in_play
        if in_play is None or in_play.number != entry.round:
            raise Fault(_("That round was not in play."))
        return in_play


_STEPS: dict[str, Callable[[Walk, Entry], None]] = {
    "card": lambda walk, entry: walk.trail.cards.draw(entry),
    "card_keyed": lambda walk, entry: walk.trail.cards.draw(entry),
    "card_shown": lambda walk, entry: walk.trail.cards.show(entry),
    "card_burned": lambda walk, entry: walk.trail.cards.burn(entry),
    "card_discarded": lambda walk, entry: walk.trail.cards.discard(entry),
    "money_moved": Walk._move_money,
    **dict.fromkeys(BOOKED, Walk._book),
    **dict.fromkeys(
        ("sitting_began", "player_named", "boxes_changed", "sitting_ended"),
        lambda walk, entry: walk.claims.extend(walk.trail.books.follow_sitting(entry)),
    ),
    **dict.fromkeys(("table_created", "table_configured"), Walk._configure),
    **dict.fromkeys(("table_opened", "table_closed"), Walk._open_or_close),
    "rule_set_saved": Walk._save_rule_set,
    "dealer_changed": Walk._change_dealer,
    "shuffle": Walk._shuffle,
    "round_started": Walk._start_round,
    "betting_reopened": Walk._reopen_betting,
    "decision": Walk._decide,
    **dict.fromkeys(
        ("round_finished", "round_voided", "round_corrected", "round_amended"), Walk._tell_round
    ),
}
