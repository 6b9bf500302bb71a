"""Booking a paper form's lines. All of it has happened, so no exclusion or limit refuses it."""

from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_noop as _

from tables.blackjack.rules.betting import check_chips_can_make
from tables.blackjack.rules.slots import Slot, box_and_place, slot_label
from tables.cage import periods, slips
from tables.cage.chips import Chips, chip_columns
from tables.core.refusal import Refusal
from tables.core.sentences import Phrase
from tables.core.two_people import Signer, check_is_another_person
from tables.log import events as e
from tables.machine.facts import Person
from tables.models import Casino, Consent, Count, LedgerEntry, Player, Seat, Sitting, Slip
from tables.models.entered_late import LineKind
from tables.models.ledger import Account, standing_buy_ins
from tables.names import card_key
from tables.pit.catching_up import breaches, doubts
from tables.pit.catching_up.outage import Outage
from tables.pit.players import rating_cards, seats
from tables.pit.players.rating_terms import edge_for_ratings, pace_of
from tables.play.store import paperwork
from tables.play.store.buy_ins import check_paper
from tables.play.store.change import Change
from tables.players.records import add_mover


class Sheet:
    """One form, as its lines are booked in one change. Call `finish` after the last."""

    def __init__(self, change: Change, outage: Outage, witness: Signer) -> None:
        check_is_another_person(witness, change.actor)
        self.change, self.outage = change, outage
        self._witness = Person(witness.identity, witness.name)
        self._days = {outage.opener.gaming_day}
        # Two tables must not both take one slip's or one paper's number.
        Casino.lock()

    def rate(
        self, slot: Slot, player: Player | None, spell: tuple[datetime, datetime], **figures: int
    ) -> None:
        change, (came, left), (seat, place) = self.change, spell, box_and_place(slot)
        if player is None and came == self.outage.since:
            player = self._already_at(slot)
        _check_is_free(self._sittings(), slot, player, spell)
        sitting = Sitting.objects.create(
            table=change.table,
            seat=Seat.objects.get(table=change.table, box=seat),
            player=player,
            boxes=[seat],
            place=place,
            started_at=came,
            ended_at=left,
        )
        breaches.watch_arrival(sitting, came)
        change.log_and_book(e.SittingBegan(sitting.id, seat, sitting.player_id, place, came))
        rating_cards.rate_late(change, sitting, **figures, **self._terms)
        change.log_and_book(e.SittingEnded(sitting.id, happened_at=left))
        self._sign(LineKind.RATING, figures["average_bet"], left, sitting)
        breaches.watch_play(sitting, came, left)

    def retime(self, sitting: Sitting, spell: tuple[datetime, datetime], reason: str) -> None:
        player = sitting.player.person if sitting.player else None
        _check_is_free(self._sittings().exclude(id=sitting.id), sitting.home, player, spell)
        if sitting.entries.filter(standing_buy_ins()).exclude(happened_at__range=spell).exists():
            raise Refusal(_("One of their buy-ins is outside those times. Reverse it first."))
        self._days.update(paperwork.days_of(self.change, sitting))
        sitting.started_at, sitting.ended_at = spell
        sitting.save(update_fields=["started_at", "ended_at"])
        card = rating_cards.rate_late(self.change, sitting, reason=reason)
        self._sign(LineKind.RATING, card.average_bet, spell[1], sitting)
        breaches.watch_play(sitting, *spell)

    def buy_in(self, slot: Slot, at: datetime, amount: int, paper: tuple[str, str]) -> None:
        sitting, casino = self._sitting_at(slot, at), self.change.casino
        same = {"happened_at": at, "amount": amount, "paper_kind": paper[0]}
        if sitting.entries.filter(standing_buy_ins(), **same).exists():
            raise Refusal(_("This is entered already. If there were two, give the next minute."))
        when = {"gaming_day": casino.gaming_day(at), "shift": casino.shift(at)}
        when |= {"happened_at": at, "counted_in": self.outage.counted_in.event_number}
        if not sitting.rating_cards.exclude(happened_at=None).exists():
            breaches.watch_arrival(sitting, at)
        _take(self.change, sitting, amount, paper, **when)
        self._sign(LineKind.BUY_IN, amount, at, sitting)
        breaches.watch_play(sitting, at, at)

    def slip(
        self,
        kind: Slip.Kind,
        serial: str,
        at: datetime,
        chips: Chips,
        *,
        cashier: Signer | str,
        runner: str,
        dealer: str,
    ) -> None:
        change, opener, serial = self.change, self.outage.opener, card_key(serial)
        if not serial:
            raise Refusal(_("Give the number that is on the paper slip."))
        if earlier := Slip.objects.filter(serial=serial, void=None).first():
            sentence = _("Paper slip {serial} is entered already, as slip {number}.")
            raise Refusal(sentence, serial=serial, number=earlier.number)
        slips.check_slip(chips, runner, cashier, dealer, change.actor)
        check_is_another_person(self._witness, cashier, runner)
        slip = paperwork.book(
            change,
            Slip,
            number=paperwork.next_number(Slip),
            kind=kind.value,
            opener_id=opener.id,
            cashier=cashier if isinstance(cashier, str) else cashier.name,
            runner=runner,
            dealer=dealer,
            serial=serial,
            happened_at=at,
            counted_in=self.outage.counted_in.event_number,
            **periods.Shift.of(opener)._asdict(),
            **chip_columns(chips),
        )
        self._sign(LineKind(kind), slip.total, at)
        if self.outage.counted_in.has_variance:
            doubts.tell_of_changed_variance(slip)

    def finish(self) -> None:
        """One consent serves for all that a form changes on a locked day."""
        paperwork.admit(self.change, self._days, Consent.Change.LATE)
        if not self.outage.counted_in.happened_at:
            doubts.watch_outage(
                self.change, self.outage.opener, self.outage.since, self.outage.until
            )

    @cached_property
    def _terms(self) -> dict[str, int]:
        """A rated table has an edge and a pace of its own."""
        table = self.change.table
        if table.is_rated:
            return {}
        return {"edge": edge_for_ratings(table.rule_set_id), "pace": pace_of(table.code)}

    def _sign(
        self, what: LineKind, amount: int, at: datetime, sitting: Sitting | None = None
    ) -> None:
        opener_id, sitting_id = self.outage.opener.id, sitting.id if sitting else None
        self.change.log(e.EnteredLate(what.value, amount, at, self._witness, opener_id, sitting_id))
        if sitting and what == LineKind.RATING:
            self._days.update(paperwork.days_of(self.change, sitting))
        elif sitting:
            # A rating's actual win falls on the day that it ends.
            ends = (at, sitting.ended_at or at)
            self._days.update(map(self.change.casino.gaming_day, ends))

    def _already_at(self, slot: Slot) -> Player | None:
        """Whoever was recorded there. Somebody unnamed gets a record, so their cash adds up."""
        change, since = self.change, self.outage.since
        there = self._sittings().filter(_at(slot), started_at__lt=since)
        sitting = there.exclude(ended_at=since).order_by("id").last()
        if sitting is None or sitting.player:
            return sitting.player if sitting else None
        described = Phrase.SAT_AT(table=change.table.code, box=slot_label(slot))
        player = add_mover(change.actor, described)
        seats.tie(change, sitting.id, player, "")
        return player

    def _sitting_at(self, slot: Slot, at: datetime) -> Sitting:
        """That of whoever sat down there last, since Cutcard has not seen who left."""
        there = self._sittings().filter(_at(slot), started_at__lte=at)
        sitting = there.order_by("started_at", "id").last()
        if sitting and at <= (sitting.ended_at or at):
            return sitting
        sentence = _("Nobody was at seat {box} then. Give them a line under Players.")
        raise Refusal(sentence, box=slot_label(slot))

    def _sittings(self) -> QuerySet[Sitting]:
        return Sitting.objects.filter(Sitting.lately(self.outage.since), table=self.change.table)


def _at(slot: Slot) -> Q:
    box, place = box_and_place(slot)
    return Q(seat__box=box, place=place)


def _check_is_free(
    others: QuerySet[Sitting], slot: Slot, player: Player | None, spell: tuple[datetime, datetime]
) -> None:
    """A rating that was begun before the server was lost covers the whole stay."""
    came, left = spell
    if left < came:
        raise Refusal(_("They cannot have left before they came."))
    overlaps = Q(ended_at=None) | Q(ended_at__gt=came), Q(started_at__lt=left)
    rated = others.filter(rating_cards__isnull=False)
    here = rated.filter(_at(slot), rating_cards__happened_at__isnull=False)
    if here.filter(Q(*overlaps) | Q(started_at=came, ended_at=left)).exists():
        sentence = _("Somebody is entered already at seat {box} for that time.")
        raise Refusal(sentence, box=slot_label(slot))
    if player and rated.filter(*overlaps, player__in=player.records).exists():
        sentence = _("{name} has a rating here for that time. Enter only their buy-ins.")
        raise Refusal(sentence, name=player)


def mend(
    change: Change, wrong: LedgerEntry, signer: Signer, amount: int | None, paper: tuple[str, str]
) -> None:
    """Reverses a buy-in that was entered late, and books any that it should have been."""
    check_is_another_person(signer, change.actor)
    witness, sitting, at = Person(signer.identity, signer.name), wrong.sitting, wrong.happened_at
    count = Count.objects.get(table=change.table, event_number=wrong.counted_in or 0)
    same = ("gaming_day", "shift", "happened_at", "counted_in")
    when = {name: getattr(wrong, name) for name in same}
    back = wrong.destination, wrong.source, wrong.amount
    change.log_and_book(
        e.MoneyMoved(sitting.id, "reversal", *back, None, reverses=wrong.event_number, **when)
    )
    signed = at or wrong.at, witness, count.opener_id or count.id, sitting.id
    change.log(e.EnteredLate(LineKind.REVERSAL.value, wrong.amount, *signed))
    if amount:
        _take(change, sitting, amount, paper, replaces=wrong.replaces or wrong.event_number, **when)
        change.log(e.EnteredLate(LineKind.BUY_IN.value, amount, *signed))
        breaches.watch_play(sitting, signed[0], signed[0])


def _take(
    change: Change, sitting: Sitting, amount: int, paper: tuple[str, str], **details: Any
) -> None:
    kind, number = paper[0], card_key(paper[1])
    check_chips_can_make(change.state.rules, amount)
    if bool(kind) != bool(number):
        raise Refusal(_("A loan, front money or a coupon takes its number, and cash takes none."))
    if kind:
        Casino.lock()
        check_paper(kind, number, sitting.player)
    accounts = (Account.PAPER if kind else Account.CASH).value, Account.CHIPS.value
    change.log_and_book(
        e.MoneyMoved(sitting.id, "buy_in", *accounts, amount, None, kind, number, **details)
    )
