"""Reads a log from one end to the other, and holds it to itself."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct, field

from tables.audit.proof.offline import rounds
from tables.audit.proof.offline.books import Books, SittingEvent
from tables.audit.proof.offline.cards import Cards
from tables.audit.proof.offline.claims import Claim
from tables.blackjack.rules.record import RoundRecord
from tables.blackjack.rules.ruleset import rules_for
from tables.core.event import FIRST_HEAD, KINDS, Event
from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.core.sentences import Flaw
from tables.log import events as e
from tables.log.entries import Entry, read_in_turn
from tables.log.findings import Fault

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
    terms: e.Configured | None = None
    rounds_ended: int = 0
    in_play: rounds.InPlay | None = None
    cards: Cards = field(default_factory=Cards)
    books: Books = field(default_factory=Books)
    #: A correction whose payments, which are logged after it, have yet to be checked.
    paying: tuple[int, int] | None = None
    #: The cards that the last few amendments put in, since a spare one may begin a later round.
    put_in: dict[int, list[str]] = {}
    checkpoint: int = 0
    #: By model and key: each record's latest digest, and the event that stamped it.
    stamps: dict[str, dict[str, tuple[str, int]]] = {}
    #: The model, key and event of the first stamp that did not follow from the one before.
    overwritten: tuple[str, str, int] | None = None

    def configure(self, terms: e.Configured) -> None:
        self.terms = terms
        self.table.update(terms.after)


class Walk:
    """Raises a `Fault` at the first event that does not fit, and gathers `claims` about rows."""

    def __init__(self, trail: Trail, recall: Recall) -> None:
        self.trail, self._recall = trail, recall
        self.claims: list[Claim] = []

    def follow(self, text: str, stored_hash: str, follows: str | None = None) -> Entry[Event]:
        trail = self.trail
        entry = read_in_turn(trail.log, trail.number + 1, trail.head, text, stored_hash, follows)
        try:
            if trail.paying and not isinstance(entry.event, e.MoneyMoved):
                self._check_payments(*trail.paying)
            if follow := _FOLLOWERS.get(entry.kind):
                follow(self, entry, entry.event)
        except Fault as fault:
            raise fault if fault.event else fault.at(entry.number, entry.round) from None
        except (Refusal, ValueError, LookupError) as error:
            unreadable = Fault(Flaw.UNREADABLE_EVENT, why=str(error)[:200])
            raise unreadable.at(entry.number, entry.round) from None
        trail.number, trail.head = entry.number, stored_hash
        return entry

    def finish(self) -> None:
        self._check_payments(*self.trail.paying or (self.trail.number, None))

    def _check_payments(self, event: int, round_number: int | None) -> None:
        try:
            self.trail.books.check_paid(self.trail.rounds_ended)
        except Fault as fault:
            raise fault.at(event, round_number) from None
        self.trail.paying = None

    def _configure(self, entry: Entry[Event], terms: e.Configured) -> None:
        trail = self.trail
        rules, before = rules_for(terms.game, terms.options), trail.terms
        if before and rules_for(before.game, before.options) != rules and trail.cards.shoe_began:
            trail.cards.shoe_ends = trail.cards.shoe_ends or entry.at
        trail.configure(terms)
        columns = {"name": terms.rule_set, "rules": rules}
        if rule_set_id := trail.table["rule_set_id"]:
            self.claims.append(Claim("rule_set", rule_set_id, columns, entry.number))

    def _save_rule_set(self, entry: Entry[Event], saved: e.RuleSetSaved) -> None:
        columns = {"name": saved.rule_set, "rules": rules_for(saved.game, saved.options)}
        self.claims.append(Claim("rule_set", saved.rule_set_id, columns, entry.number))

    def _open_or_close(self, entry: Entry[Event], event: e.Opened | e.Closed) -> None:
        trail, tray = self.trail, event.tray
        # A stretch from the middle of a log does not know what the tray began with.
        if isinstance(event, e.Closed) and tray != trail.tray and not trail.cards.unseen_upto:
            raise Fault(Flaw.OTHER_TRAY, closed=Money(tray), summed=Money(trail.tray))
        trail.table["is_open"], trail.tray = isinstance(event, e.Opened), tray
        self._end_shoe(entry, event)

    def _move_money(self, entry: Entry[Event], moved: e.MoneyMoved) -> None:
        self.claims.append(self.trail.books.move(entry, moved))
        self.trail.tray += moved.into_tray

    def _follow_sitting(self, entry: Entry[Event], event: SittingEvent) -> None:
        self.claims += self.trail.books.follow_sitting(entry, event)
        if self.trail.in_play and isinstance(event, e.SittingBegan | e.BoxesChanged):
            self.trail.in_play.has_newcomer = True

    def _book(self, entry: Entry[Event], booking: e.Booking) -> None:
        columns = msgspec.structs.asdict(booking) | {"at": entry.at}
        self.claims.append(Claim(entry.kind, entry.number, columns, entry.number))
        self.trail.tray += booking.into_tray

    def _checkpoint(self, entry: Entry[Event], _event: Event) -> None:
        self.trail.checkpoint = entry.number

    def _retire(self, _entry: Entry[Event], event: Event) -> None:
        self.trail.table["is_retired"] = isinstance(event, e.TableRetired)

    def _change_dealer(self, _entry: Entry[Event], changed: e.DealerChanged) -> None:
        self.trail.table["dealer_id"] = changed.dealer

    def _end_shoe(self, entry: Entry[Event], _event: Event) -> None:
        self.claims += self.trail.cards.end_shoe(entry.at, entry.number)

    def _shuffle(self, entry: Entry[Event], shuffled: e.Shuffled) -> None:
        self._end_shoe(entry, shuffled)
        self.trail.cards.shoe, self.trail.cards.shoe_began = shuffled.shoe, entry.at

    def _start_round(self, entry: Entry[Event], start: e.RoundStarted) -> None:
        trail = self.trail
        if trail.in_play or entry.round != trail.rounds_ended + 1:
            raise Fault(Flaw.OUT_OF_TURN)
        if start.rule_set_id != trail.table.get("rule_set_id"):
            raise Fault(Flaw.RULES_NOT_IN_FORCE)
        trail.in_play = rounds.InPlay(trail.rounds_ended + 1, entry.at, start, edited=set())

    def _reopen_betting(self, _entry: Entry[Event], _event: Event) -> None:
        self.trail.in_play = None

    def _decide(self, entry: Entry[Event], decided: e.Decided) -> None:
        self._in_play(entry).decide(entry.number, decided)

    def _follow_round(self, entry: Entry[Event], event: e.RoundFinished | e.Amendment) -> None:
        result = e.result_of(event)
        amendment = event if isinstance(event, e.Amendment) else e.Amendment()
        if result is None:
            self._in_play(entry).amend(entry.number, amendment)
        elif result.record.number != entry.round:
            raise Fault(Flaw.ANOTHER_ROUND)
        elif result.record.number > self.trail.rounds_ended:
            self._end_round(entry, result.record, result.house_win)
        else:
            self._rework_round(entry, result.record, result.house_win, amendment)

    def _end_round(self, entry: Entry[Event], record: RoundRecord, house_win: int) -> None:
        trail, in_play, terms = self.trail, self._in_play(entry), self.trail.terms
        if terms is None or (record.game, record.options) != (terms.game, terms.options):
            raise Fault(Flaw.RULES_NOT_IN_FORCE)
        put_in = trail.put_in | in_play.amendments
        trail.cards.claim(rounds.cards_of(record), put_in)
        trail.put_in = dict(list(put_in.items())[-AMENDMENTS_REMEMBERED:])
        in_play.check_record(record, stands_by_itself=bool(trail.table.get("stands_by_itself")))
        wagers = rounds.replay(record, house_win)
        if trail.table.get("kind") == "credit":
            trail.books.expect(record.number, wagers, record.owners)
        else:
            trail.tray += house_win
        trail.books.check_paid(record.number)
        trail.rounds_ended, trail.in_play = record.number, None
        columns = in_play.columns(trail.log) | {"finished_at": entry.at, "record": record}
        self.claims.append(Claim("round", record.number, columns, entry.number))

    def _rework_round(
        self, entry: Entry[Event], record: RoundRecord, house_win: int, amendment: e.Amendment
    ) -> None:
        trail = self.trail
        wagers = rounds.replay(record, house_win)
        self.claims.append(Claim("round", record.number, {"record": record}, entry.number))
        before = self._recall(record.number, entry.number)
        if before is None:
            # The round was dealt before this stretch of the log, so its payments prove nothing.
            trail.books.excused.add(record.number)
            return
        rounds.check_correction(before, record, entry.number, amendment, trail.cards)
        paid = before.replay()[1]
        if trail.table.get("kind") == "credit":
            trail.books.expect(record.number, paid, before.owners, sign=-1)
            trail.books.expect(record.number, wagers, record.owners)
        elif trail.table.get("is_open"):
            trail.tray += house_win + sum(wager.net for wager in paid)
        trail.paying = (entry.number, record.number)

    def _in_play(self, entry: Entry[Event]) -> rounds.InPlay:
        in_play = self.trail.in_play
        if in_play is None or in_play.number != entry.round:
            raise Fault(Flaw.NOT_IN_PLAY)
        return in_play


_BY_TYPE: dict[Any, Callable[[Walk, Entry[Event], Any], None]] = {
    e.CardDrawn: lambda walk, entry, event: walk.trail.cards.draw(entry.number, event),
    e.CardShown: lambda walk, _entry, event: walk.trail.cards.show(event),
    e.CardBurned: lambda walk, entry, event: walk.trail.cards.burn(entry.at, event),
    e.CardDiscarded: lambda walk, _entry, event: walk.trail.cards.discard(event),
    SittingEvent: Walk._follow_sitting,
    e.MoneyMoved: Walk._move_money,
    e.Configured: Walk._configure,
    e.Opened | e.Closed: Walk._open_or_close,
    e.DealerChanged: Walk._change_dealer,
    e.Shuffled: Walk._shuffle,
    e.RoundStarted: Walk._start_round,
    e.Decided: Walk._decide,
    e.RoundFinished | e.Amendment: Walk._follow_round,
    e.Booking: Walk._book,
    e.RuleSetSaved: Walk._save_rule_set,
    e.BettingReopened: Walk._reopen_betting,
    e.ShoeEnded: Walk._end_shoe,
    e.Checkpoint: Walk._checkpoint,
    e.TableRetired | e.TableBroughtBack: Walk._retire,
}
_FOLLOWERS = {
    kind: follow
    for kind, type_ in KINDS.items()
    for family, follow in _BY_TYPE.items()
    if issubclass(type_, family)
}
