"""The alerts on large bets and payouts. Each is about one bet, and follows it if it moves up."""

from collections.abc import Iterable, Mapping

from django.db.models import QuerySet
from msgspec.structs import replace

from tables.blackjack.rules.record import RoundRecord
from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.settlement import MAIN
from tables.blackjack.rules.slots import Slot, box_in, place_in, slot_at, slot_label
from tables.core.event import Event
from tables.core.message import Message
from tables.core.money import Money
from tables.core.sentences import News, WagerName
from tables.log.entries import Entry
from tables.machine import events as e
from tables.machine.facts import Edited
from tables.machine.places import moves_up
from tables.models import Alert, Casino, Wager
from tables.wording.sentences import wager_label

Kind = Alert.Kind
#: Where each bet went that an amendment moved, by its slot as it lay.
Moves = Mapping[Slot, Slot]


def watch_bets(code: str, round_: int, bets: Iterable[Bet]) -> None:
    """A standing alert hides only the bets in its place that are no larger."""
    for bet in bets:
        is_large = bet.amount >= Casino.current().large_bet
        if is_large and all(bet.amount > int(it.subject[-1]) for it in _on_bets(code, bet.slot)):
            message = News.LARGE_BET(box=slot_label(bet.slot), amount=Money(bet.amount))
            Alert.raise_once(Kind.LARGE_BET, code, f"{bet.slot}:{round_}:{bet.amount}", message)


def watch_round(entry: Entry[Event], were_down: Iterable[Bet], earlier: RoundRecord | None) -> None:
    """For a round that has ended or been amended. `earlier` is its record, if it had been paid."""
    changes = entry.event.changes if isinstance(entry.event, e.Amendment) else ()
    moves = _watch_amended_bets(entry, were_down, changes) if changes else {}
    if result := e.result_of(entry.event):
        _watch_payouts(entry, result.record, earlier, changes, moves)


def large_bet(alert: Alert) -> Message | None:
    """If its own bet is gone, it tells of the largest that it was hiding."""
    said: Message = alert.message
    if len(alert.subject) < 3:
        # Before 0.3.0 the key did not name the round.
        return said
    at, number, amount = map(int, alert.subject)
    bets, box = _wagers(alert, Slot(at)).filter(kind=MAIN), slot_label(Slot(at))
    bets = bets.exclude(outcome="void")
    if bets.filter(round__number=number, first_stake=amount).exists():
        return News.LARGE_BET(box=box, amount=Money(amount))
    hidden = bets.filter(
        round__number__gte=number, first_stake__range=(Casino.current().large_bet, amount)
    )
    largest = hidden.order_by("first_stake").last()
    return News.LARGE_BET(box=box, amount=Money(largest.first_stake)) if largest else None


def large_payout(alert: Alert) -> Message | None:
    said: Message = alert.message
    if not _is_about_a_wager(said):
        return said
    wagers = _wagers(alert, _slot_named(said)).filter(round__number=str(said.values["round"]))
    return said if wagers.filter(net=said.amounts["amount"]).exists() else None


def _watch_amended_bets(
    entry: Entry[Event], were_down: Iterable[Bet], changes: Iterable[Edited]
) -> Moves:
    edited = {slot_at(it.number, it.place): it.after for it in changes if it.part == "bet"}
    as_they_lay = {**{bet.slot: bet for bet in were_down}, **edited}
    bets = {slot: bet for slot, bet in as_they_lay.items() if isinstance(bet, Bet)}
    moves = moves_up(bets)
    # A moved bet's alert ends when it is next reviewed, and one on its new place takes over.
    watched = [
        replace(bet, place=place_in(moves.get(slot, slot)))
        for slot, bet in bets.items()
        if slot in edited or (slot in moves and _on_bets(entry.log, slot).exists())
    ]
    watch_bets(entry.log, entry.round or 0, watched)
    return moves


def _watch_payouts(
    entry: Entry[Event],
    record: RoundRecord,
    earlier: RoundRecord | None,
    changes: Iterable[Edited],
    moves: Moves,
) -> None:
    code, large = entry.log, Casino.current().large_payout
    if moves:
        alerts = _standing(Kind.LARGE_PAYOUT, code)
        Alert.review(alerts, lambda alert: _moved_up(alert.message, record.number, moves))
    was_paid = [
        replace(wager, place=place_in(moves.get(wager.slot, wager.slot)))
        for wager in (earlier.replay()[1] if earlier else ())
    ]
    payouts = [
        (wager.slot, wager.net, wager_label(wager.kind, record.rules))
        for wager in record.replay()[1]
        if wager.net >= large and wager not in was_paid
    ]
    told = {slot for slot, _net, _name in payouts}
    for each in changes:
        slot = slot_at(each.number, each.place)
        due = each.after if each.part == "due" and isinstance(each.after, int) else 0
        if due >= large and moves.get(slot, slot) not in told:
            payouts.append((slot, due, WagerName.CORRECTION()))
    for index, (slot, net, name) in enumerate(payouts):
        message = News.LARGE_PAYOUT(
            round=record.number, box=slot_label(slot), amount=Money(net), wager=name
        )
        Alert.raise_once(Kind.LARGE_PAYOUT, code, f"{entry.number}:{index}", message)


def _moved_up(said: Message, round_: int, moves: Moves) -> Message:
    if not _is_about_a_wager(said) or said.values["round"] != round_:
        return said
    slot = _slot_named(said)
    return replace(said, values=said.values | {"box": slot_label(moves.get(slot, slot))})


def _is_about_a_wager(payout: Message) -> bool:
    is_coded = payout.code == News.LARGE_PAYOUT.code
    return is_coded and payout.values["wager"] != WagerName.CORRECTION()


def _slot_named(said: Message) -> Slot:
    label = said.values["box"]
    numbers = label.values if isinstance(label, Message) else {"box": label}
    return slot_at(**{name: int(str(number)) for name, number in numbers.items()})


def _standing(kind: Kind, code: str) -> QuerySet[Alert]:
    return Alert.objects.filter(kind=kind, table=code, closed_at=None)


def _on_bets(code: str, slot: Slot) -> QuerySet[Alert]:
    return _standing(Kind.LARGE_BET, code).filter(key__startswith=f"{code}:{slot}:")


def _wagers(alert: Alert, slot: Slot) -> QuerySet[Wager]:
    return Wager.objects.filter(round__table=alert.table_id, box=box_in(slot), place=place_in(slot))
