"""Opening, closing and counting a tray. After any count, the tray is taken to hold what was found.

So each count's variance is what went astray since the one before, and no more.
"""

from typing import Any, NamedTuple

from django.db.models import Count as Tally
from django.db.models import Max, Min, QuerySet
from django.utils.translation import gettext_noop as _

from tables.access.former_names import StaffNames
from tables.cage import fills, periods, stretches
from tables.cage.chips import Chips, chip_columns
from tables.cage.periods import Shift
from tables.core.message import Message, joined
from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.core.sentences import News, Phrase, Why
from tables.core.two_people import check_is_another_person
from tables.models import Alert, Count, Round, Staff, Table
from tables.models.ledger import Account
from tables.play.store import setup
from tables.play.store.change import Change
from tables.play.store.paperwork import book


class Differs(Refusal):
    """A count is not what was expected. It could not be taken back, so it needs a note."""

    def __init__(self, total: int, expected: int, *, is_estimate: bool = False) -> None:
        if is_estimate:
            sentence = _(
                "That is {total}, where the opener, the slips and the ratings suggest about "
                "{expected}. Count again, or add a note to book it as it is."
            )
        elif total == expected:
            sentence = _(
                "The total matches the last closer, but the chips do not. Count again, or say why."
            )
        else:
            sentence = _(
                "That is {total}, which is {gap}. Count again, or add a note to book it as it is."
            )
        figures = {"total": Money(total), "expected": Money(expected)}
        super().__init__(sentence, gap=_gap(total - expected), **figures)
        self.expected = expected


class Stint(NamedTuple):
    """One dealer's share of the rounds between two counts."""

    dealer: str | None
    rounds: int
    first_round: int
    last_round: int


def open_with_count(change: Change, chips: Chips, dealer: Staff, note: str = "") -> Count:
    """Opens the table, and taps in the dealer who signs the count."""
    check_is_another_person(dealer, change.actor)
    total, closer = sum(chips.values()), periods.last_count(change.table.code)
    if change.table.is_open:
        raise Refusal(Why.ALREADY_OPEN)
    if change.table.is_retired:
        raise Refusal(_("This table is retired. An administrator can bring it back."))
    if closer and not note.strip() and closer.chips != chip_columns(chips)["chips"]:
        raise Differs(total, closer.total)
    change.table.tray = closer.total if closer else total
    count = _count(change, Count.Kind.OPENER, chips, dealer, Shift.at(change.now), note=note)
    setup.open_table(change, total, dealer)
    return count


def spot_count(
    change: Change, chips: Chips, dealer: Staff, note: str = "", *, won_from_seated: int = 0
) -> Count:
    """On rated play it ends a stretch. `won_from_seated` is from those not yet rated out."""
    check_is_another_person(dealer, change.actor)
    opener = periods.open_period(change)
    shift = Shift.of(opener)
    if change.table.is_switched and not note.strip():
        _check_total(change, opener, sum(chips.values()), won_from_seated)
    return _count(change, Count.Kind.SPOT, chips, dealer, shift, opener_id=opener.id, note=note)


def late_spot_count(change: Change, chips: Chips, dealer: Staff, **as_of_then: Any) -> Count:
    """One that was taken while the server was lost. The columns given replace the present's."""
    check_is_another_person(dealer, change.actor)
    opener = periods.open_period(change)
    shift = Shift.of(opener)
    return _count(change, Count.Kind.SPOT, chips, dealer, shift, opener_id=opener.id, **as_of_then)


def hand_over(change: Change, chips: Chips, dealer: Staff, note: str = "") -> Count:
    """Ends a shift at a table that stays open. Returns the closer."""
    if change.state.round:
        raise Refusal(_("A shift's count is taken between rounds."))
    closer = _close_period(change, chips, dealer, note, is_handover=True)
    shift = periods.shift_after(Shift.of(closer), change.now)
    _count(change, Count.Kind.OPENER, chips, dealer, shift, is_handover=True)
    return closer


def close_with_count(change: Change, chips: Chips, dealer: Staff, note: str = "") -> Count:
    if not change.table.is_open:
        raise Refusal(Why.ALREADY_CLOSED)
    # Whatever stops the table closing is said before any fault in the count.
    check_may_close(change)
    closer = _close_period(change, chips, dealer, note, is_handover=False)
    setup.close_table(change)
    return closer


def check_may_close(change: Change) -> None:
    if change.state.round:
        raise Refusal(_("A round is open. Finish or void it first."))
    if boxes := [sitting.seat_label for sitting in change.sittings if sitting.balance]:
        sentence = _("A balance is open at seat {boxes}. Cash it out, or send it to the cage.")
        raise Refusal(sentence, boxes=joined(Phrase.COMMA, boxes))
    if change.state.is_rated and change.sittings:
        seats = joined(Phrase.COMMA, [sitting.seat_label for sitting in change.sittings])
        raise Refusal(_("A player is still in at seat {seats}. Rate them out first."), seats=seats)
    if fills.waiting_fills([change.table.code]).exists():
        raise Refusal(_("A fill has been asked for. Sign for it, or have it cancelled, first."))


def rounds_before(count: Count) -> QuerySet[Round]:
    numbers = (count.first_round, count.last_round)
    return Round.objects.filter(table_id=count.table_id, number__range=numbers)


def stints_before(count: Count) -> list[Stint]:
    by_dealer, name_of = rounds_before(count).values_list("dealer_id"), StaffNames().at
    rows = by_dealer.annotate(Tally("id"), first=Min("number"), last=Max("number"))
    return [Stint(name_of(dealer, count.at), *rest) for dealer, *rest in rows.order_by("first")]


def finding_of(count: Count) -> Message:
    """A count's variance, with the rounds and dealers that it may have come from."""
    if not count.has_variance:
        return News.TRAY_HOLDS(total=Money(count.total))
    if not count.variance:
        return News.TRAY_IS_RIGHT(total=Money(count.total))
    gap = _gap(count.variance)
    if count.kind == Count.Kind.OPENER:
        return News.OPENER_DIFFERS(gap=gap)
    stints = stints_before(count)
    if not stints:
        return News.IDLE_TRAY_DIFFERS(gap=gap)
    return News.TRAY_DIFFERS(
        gap=gap,
        first=count.first_round,
        last=count.last_round,
        dealers=joined(Phrase.COMMA, (stint.dealer or Phrase.NO_DEALER() for stint in stints)),
    )


def _close_period(
    change: Change, chips: Chips, dealer: Staff, note: str, *, is_handover: bool
) -> Count:
    check_is_another_person(dealer, change.actor)
    opener = periods.open_period(change)
    if not note.strip():
        _check_total(change, opener, sum(chips.values()))
    return _count(
        change,
        Count.Kind.CLOSER,
        chips,
        dealer,
        Shift.of(opener),
        opener_id=opener.id,
        is_handover=is_handover,
        note=note,
        cash_in=periods.bought_in_since(opener, Account.CASH),
        paper_in=periods.bought_in_since(opener, Account.PAPER),
        dealt_win=periods.dealt_win_since(opener),
    )


def _check_total(change: Change, opener: Count, total: int, won_from_seated: int = 0) -> None:
    """A rated table's tray can only be estimated, so it may be out by half."""
    is_rated = change.state.is_rated
    expected = periods.expected_tray(change)
    if change.table.is_switched:
        last = periods.last_count(change.table.code) or opener
        expected += periods.won_by_ratings(last) + won_from_seated
    elif is_rated:
        expected = periods.estimated_tray(opener)
    if abs(total - expected) > (expected // 2 if is_rated else 0):
        raise Differs(total, expected, is_estimate=is_rated)


def _count(
    change: Change, kind: Count.Kind, chips: Chips, dealer: Staff, shift: Shift, **columns: Any
) -> Count:
    state, before = change.state, periods.last_count(change.table.code)
    ends_a_stretch = state.settings.is_switched and kind != Count.Kind.OPENER
    if ends_a_stretch or state.settings.kind == Table.Kind.RATED:
        columns["is_rated"] = True
    present = {
        "expected": periods.expected_tray(change),
        "round_number": state.round_number,
        "last_round": state.round_number - (state.round is None),
    }
    count = book(
        change,
        Count,
        kind=kind.value,
        dealer=dealer.name,
        signer_id=dealer.id,
        balances=periods.open_balances(change),
        first_round=before.round_number if before else state.round_number,
        **shift._asdict(),
        **chip_columns(chips),
        **present | columns,
    )
    change.table.tray += count.total - count.expected
    if ends_a_stretch and before:
        stretches.book_stretch(change, before, count, state.switch_reason)
    if count.variance and abs(count.variance) >= change.casino.large_variance:
        key = f"count:{count.id}"
        Alert.raise_once(Alert.Kind.VARIANCE, change.table.code, key, finding_of(count))
    return count


def _gap(variance: int) -> Message:
    sentence = Phrase.OVER if variance > 0 else Phrase.SHORT
    return sentence(amount=Money(abs(variance)))
