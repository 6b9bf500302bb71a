"""The alerts that follow from a step's events."""

from django.db.models import QuerySet
from django.utils import timezone
from msgspec.structs import replace

from tables.blackjack.rules.record import RoundRecord
from tables.core.event import Event
from tables.core.message import joined
from tables.core.sentences import CallFor, News, Phrase
from tables.log.entries import Entry
from tables.machine import events as e
from tables.machine.state import TableState
from tables.models import Alert, Casino, Round, Sitting
from tables.play.store import large_wagers
from tables.play.store.alert_facts import debt_of
from tables.play.store.drop_watch import watch_box_of
from tables.play.store.stored import RecentRefusal, Stored
from tables.players.cash_watch import watch_newly_named
from tables.players.limits.lookalikes import tell_of_lookalikes
from tables.wording.events import message_of, time_text
from tables.wording.requests import request_lines

Kind = Alert.Kind
REFUSALS_KEPT = 10


def watch(stored: Stored, entry: Entry[Event], earlier: RoundRecord | None = None) -> Stored:
    """`earlier` is the record that the event replaces, if it amends a paid round."""
    code, key, round_ = entry.log, str(entry.number), entry.round or 0
    match event := entry.event:
        case e.Refused():
            return _count_refusal(stored, entry, event)
        case e.RoundStarted():
            large_wagers.watch_bets(code, round_, event.bets)
        case e.RoundFinished() | e.Amendment():
            _watch_round(stored, entry, earlier)
        case e.FaultFound():
            first = Round.objects.filter(shoe_id=stored.shoe_id).order_by("number").first()
            rounds = {"first": first.number if first else round_, "last": round_}
            message = News.IMPOSSIBLE_CARD(fault=event.fault, shoe=event.shoe, **rounds)
            Alert.raise_once(Kind.IMPOSSIBLE_CARD, code, key, message)
        case e.MoneyMoved():
            _watch_money(entry, event)
        case e.BetMoved() | e.ChipsShort() | e.MispayLeft() | e.StrangeChip():
            _watch_chips(stored, entry, event)
        case e.PlayerNamed():
            watch_newly_named(Sitting.objects.get(id=event.sitting))
            tell_of_lookalikes(event.sitting, event.player)
        case e.SittingBegan():
            tell_of_lookalikes(event.sitting, event.player)
        case e.PitCalled():
            _watch_call(code, entry.by, event.purpose)
    return stored


def follow_what_waits(code: str, before: TableState, after: TableState, by: str) -> None:
    """Closes the alert of a request or a call that is over, and raises a new request's."""
    if before.request and before.request != after.request:
        Alert.close(Kind.APPROVAL, code, str(before.request.number), by=by)
    if (asked := after.request) and asked != before.request:
        message = News.APPROVAL_ASKED(
            name=asked.asker.name,
            round=asked.round,
            changes=joined(
                Phrase.SEMICOLON, request_lines(asked.changes, asked.effect, after.rules).all
            ),
            reason=asked.command.reason,
        )
        Alert.raise_once(Kind.APPROVAL, code, str(asked.number), message)
    was_waiting, waits = (each.call and not each.call.answered_by for each in (before, after))
    if was_waiting and not waits:
        calls_at(code).update(closed_at=timezone.now(), closed_by=by)


def calls_at(code: str) -> QuerySet[Alert]:
    """One for each thing that the dealer is waiting for, so that no call hides a graver one."""
    return Alert.objects.filter(kind=Kind.CALL, table=code, closed_at=None)


def _watch_call(code: str, name: str, purpose: str) -> None:
    """A purpose explains the bare call before it, whose alert keeps its place in the queue.

    That alert is logged again, since the feed may have told of it without its purpose.
    """
    if not purpose:
        Alert.raise_once(Kind.CALL, code, "call", News.CALLING(name=name))
        return
    key, message = f"call:{purpose}", CallFor.of(purpose)(name=name)
    bare = calls_at(code).filter(key=f"{code}:call")
    if calls_at(code).filter(key=f"{code}:{key}").exists():
        Alert.close(Kind.CALL, code, "call")
    elif not bare.update(key=f"{code}:{key}", message=message, is_logged=False):
        Alert.raise_once(Kind.CALL, code, key, message)


def _watch_round(stored: Stored, entry: Entry[Event], earlier: RoundRecord | None) -> None:
    in_play = stored.table.round.bets if stored.table.round else ()
    large_wagers.watch_round(entry, earlier.script.bets if earlier else in_play, earlier)
    if isinstance(entry.event, e.Amendment) and entry.event.showed_hole_card:
        message = News.HOLE_CARD_SHOWN(round=entry.round or 0)
        Alert.raise_once(Kind.HOLE_CARD, entry.log, str(entry.number), message)


def _watch_chips(stored: Stored, entry: Entry[Event], event: e.SensorFinding) -> None:
    finding = message_of(event, stored.table.rules)
    if isinstance(event, e.StrangeChip):
        # A stack of chips that nobody has listed is one alert, and not twenty.
        key = event.spot if event.value is None else event.tag
        Alert.raise_once(Kind.STRANGE_CHIP, entry.log, key, finding)
        return
    began = Round.objects.filter(id=stored.round_id).values_list("started_at", flat=True).get()
    message = News.SENSED_IN_ROUND(
        finding=finding, round=entry.round or 0, time=time_text(began.timestamp())
    )
    kind = Kind.MISPAY if isinstance(event, e.MispayLeft) else Kind.BET_MOVED
    Alert.raise_once(kind, entry.log, str(entry.number), message)


def _watch_money(entry: Entry[Event], moved: e.MoneyMoved) -> None:
    if belongs_at := moved.counted_in or moved.reverses or moved.replaces:
        watch_box_of(entry.log, belongs_at)
    is_a_debt = moved.purpose == "correction" and "owed" in (moved.source, moved.destination)
    if is_a_debt and (message := debt_of(Sitting.objects.get(id=moved.sitting_id))):
        Alert.raise_once(Kind.OWED, entry.log, str(moved.sitting_id), message)


def _count_refusal(stored: Stored, entry: Entry[Event], refused: e.Refused) -> Stored:
    """Keeps a refusal for the pit to see, and raises an alert after a run of the dealer's."""
    casino, now = Casino.current(), entry.at.timestamp()
    latest = RecentRefusal(entry.number, now, entry.by, refused.action, refused.reason)
    breaches = [at for at in stored.breaches if at > now - casino.breach_seconds]
    if is_a_breach := entry.source in ("dealer", "agent") and not refused.is_blameless:
        breaches.append(now)
    if is_a_breach and len(breaches) >= casino.breach_count:
        message = News.BREACHES(count=len(breaches), reason=refused.reason)
        Alert.raise_once(Kind.BREACHES, entry.log, "breaches", message)
        breaches = []
    refusals = (*stored.refusals, latest)[-REFUSALS_KEPT:]
    return replace(stored, refusals=refusals, breaches=tuple(breaches))
