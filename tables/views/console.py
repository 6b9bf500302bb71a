"""What the dealer and the pit see beyond the felt."""

from decimal import Decimal

from django.utils.translation import gettext_noop as _
from msgspec import Struct

from tables.rules.money import to_decimal
from tables.shell.checks import answer_label, pending_check
from tables.shell.snapshot import Snapshot
from tables.shell.state import Hardware
from tables.views.felt import BetView, bet_view
from tables.views.payments import Task, tasks_of
from tables.views.script import ScriptView, script_view
from tables.views.seat import InsuranceOffer, insurance_offers
from tables.wording import say

_DEVICE_OFFLINE = {
    "shoe": _("The shoe is offline: key in the cards."),
    "side": _("The side deck's reader is offline: key in the side cards."),
    "buttons": _("The buttons are offline: use the console's keys."),
}


class AnswerView(Struct):
    answer: str
    label: str


class PlayerView(Struct):
    seat: int
    boxes: list[int]
    name: str
    balance: Decimal
    side_bets: list[str]
    is_ready: bool


class DecisionTaken(Struct):
    box: int
    hand: int
    decision: str


class RequestView(Struct):
    request: int
    asked_by: str
    by_pit: bool
    round: int
    reason: str
    changes: tuple[str, ...]


class RefusalView(Struct):
    at: float
    by: str
    action: str
    reason: str


class Console(Struct, kw_only=True):
    #: Finer than `awaiting`, and unchanged by a check or a halt.
    stage: str
    is_practice: bool
    has_shoe_reader: bool
    hole_is_unread: bool
    side_bets_per_player: int
    double_tap_ms: int
    late_key_ms: int
    tasks: list[Task]
    #: The answers to the check in `prompt`, if there is one. Next takes the first.
    answers: list[AnswerView]
    notices: list[str]
    device_trouble: list[str]
    bets: list[BetView]
    last_bets: list[BetView]
    insurance: list[InsuranceOffer]
    players: list[PlayerView]
    #: This round's, in order. A `correct` command names one by its place here.
    decisions: list[DecisionTaken]
    #: Empty, "waiting", or the name of whoever has answered.
    call: str
    halt: str
    request: RequestView | None


class LatestRound(Struct):
    """The round in play, or else the last one, as a correction names its parts."""

    round: int
    bets: list[BetView]
    dead_boxes: list[int]
    #: What the dealer reported, if the hole card was not read.
    peek: bool | None
    script: ScriptView


def console_of(snapshot: Snapshot) -> Console:
    state, check = snapshot.state, pending_check(snapshot)
    request, call = state.request, state.call
    choices = state.play.choices if state.play else []
    places = snapshot.position.decided if snapshot.position else ()
    return Console(
        stage=snapshot.stage,
        is_practice=snapshot.table.is_practice,
        has_shoe_reader=_has_shoe_reader(state.hardware),
        hole_is_unread=snapshot.hole_is_unread,
        side_bets_per_player=state.rules.side_bets_per_player,
        double_tap_ms=snapshot.table.double_tap_ms,
        late_key_ms=snapshot.table.late_key_ms,
        tasks=tasks_of(snapshot),
        answers=[AnswerView(each, answer_label(each)) for each in (check.answers if check else ())],
        notices=_notices(snapshot),
        device_trouble=device_trouble(state.hardware),
        bets=[bet_view(bet) for _box, bet in sorted(state.layout.bets.items())],
        last_bets=[] if state.play else [bet_view(bet) for bet, _by in state.last_bets.values()],
        insurance=insurance_offers(snapshot),
        players=_players(snapshot),
        decisions=[
            DecisionTaken(due.box, due.hand + 1, choice.decision)
            for due, choice in zip(places, choices, strict=False)
        ],
        call=(call.answered_by or "waiting") if call else "",
        halt=state.halt or state.impossible,
        request=RequestView(
            request.number,
            request.asker.name,
            request.by_pit,
            request.round,
            request.command.reason,
            request.summary,
        )
        if request
        else None,
    )


def latest_round_of(snapshot: Snapshot) -> LatestRound | None:
    state = snapshot.state
    record = state.play.record(state.rules) if state.play else state.last_round
    if record is None or record.void is not None:
        return None
    script = record.script
    return LatestRound(
        record.number,
        [bet_view(bet) for bet in script.bets],
        [bet.box for bet in script.bets if bet.skipped],
        script.peek,
        script_view(record.rules, script),
    )


def refusals_of(snapshot: Snapshot) -> list[RefusalView]:
    newest_first = reversed(snapshot.state.refusals)
    return [RefusalView(each.at, each.by, each.action, each.reason) for each in newest_first]


def device_trouble(hardware: Hardware) -> list[str]:
    if hardware.has_agent and not hardware.is_linked:
        return [say(_("The link to the shoe and buttons is down."))]
    trouble = [say(_DEVICE_OFFLINE[each.role]) for each in hardware.devices if not each.online]
    return [*trouble, hardware.fault] if hardware.fault else trouble


def _has_shoe_reader(hardware: Hardware) -> bool:
    is_online = any(device.role == "shoe" and device.online for device in hardware.devices)
    return hardware.is_linked and is_online


def _players(snapshot: Snapshot) -> list[PlayerView]:
    return [
        PlayerView(
            sitting.home_box,
            sorted(sitting.boxes),
            sitting.player.name if sitting.player else "",
            to_decimal(sitting.balance),
            sitting.side_bets,
            is_ready=snapshot.stage == "bets" and sitting.home_box in snapshot.state.layout.ready,
        )
        for sitting in sorted(snapshot.sittings, key=lambda sitting: sitting.home_box)
    ]


def _notices(snapshot: Snapshot) -> list[str]:
    state = snapshot.state
    notices = [state.notice] if state.notice else []
    if state.held and state.held[0].card is None:
        notices.append(say(_("A card was not read. Key it in, or discard it if none was drawn.")))
    elif state.held and (state.keeping or len(state.held) > 1):
        notices.append(say(_("Cards waiting for their place: {count}."), count=len(state.held)))
    if state.play and state.shoe and state.shoe.is_finished:
        notices.append(say(_("Last round of the shoe.")))
    return notices
