"""What the dealer and the pit see beyond the felt."""

from decimal import Decimal

from django.utils.translation import gettext_noop as _
from msgspec import Struct

from tables.blackjack.rules.round import BET_ORDER
from tables.blackjack.rules.slots import FRONT, box_and_place
from tables.core.message import Message
from tables.core.money import to_decimal
from tables.core.sentences import News, Why
from tables.machine import places, sensing
from tables.machine.amending import objection_to_burning
from tables.machine.checks import Check, pending_check
from tables.machine.facts import Hardware
from tables.machine.state import TableState
from tables.play.screen_data.felt import BetView, bet_view
from tables.play.screen_data.following import Following, just_made, on_offer
from tables.play.screen_data.payments import Task, tasks_of
from tables.play.screen_data.script import Order, order_of
from tables.play.screen_data.seat import InsuranceOffer, insurance_offers
from tables.play.screen_data.settled import Settled, settled_of
from tables.play.screen_data.turn import LateDouble, late_double_of
from tables.play.store.snapshot import Snapshot
from tables.wording.requests import request_lines
from tables.wording.sentences import say, text_of

_FOR_THE_PIT = {why.code for why in (Why.TAKES_THE_PIT, Why.CARD_IS_OUT, Why.SECOND_CARD_SEEN)}
_ANSWERS = {
    "burn": _("Burn it"),
    "keep": _("Unseen: keep it as the next card"),
    "shuffled": _("The shoe was shuffled"),
    "same_bets": _("Same bets"),
    "deal": _("The bets are in: deal it"),
    "insurance_closed": _("Insurance had closed"),
    "no_blackjack": _("The peek found no blackjack"),
    "stand": _("The hand stood"),
    "hit": _("The hand hit"),
    "read_twice": _("One card, read twice"),
    "two_cards": _("Two cards"),
    "turned": _("The hole card is turned"),
    "next_round": _("It begins the next round"),
    "go_on": _("The felt matches: go on"),
    "deal_rest": _("Skip what was keyed, and deal the rest"),
    "deal_all": _("Deal all of it"),
    "drop_all": _("Drop all of it"),
    "in_time": _("In time"),
    "late": _("Too late: the bet stays as it was"),
    "look_again": _("Look again"),
    "call": _("Call the pit"),
    "settled": _("It is right: go on, and tell the pit"),
}
_DEVICE_OFFLINE = {
    "shoe": _("The shoe is offline: key in the cards."),
    "side": _("The side deck's reader is offline: key in the side cards."),
    "buttons": _("The buttons are offline: use the console's keys."),
    "bets": _("The bet sensors are offline: key in the bets."),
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
    place: int = FRONT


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
    #: The round's stage, which is finer than `awaiting` and unchanged by a check or a halt.
    stage: str
    is_practice: bool
    has_shoe_reader: bool
    has_bet_sensors: bool
    hole_is_unread: bool
    #: Players may decide on their own screens, as they always do at a balance table.
    seats_decide: bool
    side_bets_per_player: int
    bets_per_box: int
    double_tap_ms: int
    #: The paired console that a dealer has signed for. Any other takes only `tap_in`.
    paired_console: str
    tasks: list[Task]
    settled: list[Settled]
    #: The answers to the check in `prompt`, if there is one. Next takes the first.
    answers: list[AnswerView]
    notices: list[str]
    device_trouble: list[str]
    bets: list[BetView]
    last_bets: list[BetView]
    #: Whose a bet in a free place would be, where bets have moved up.
    stand_ins: list[BetView]
    insurance: list[InsuranceOffer]
    players: list[PlayerView]
    #: This round's decisions, in order. A `correct` command names one by its place here.
    decisions: list[DecisionTaken]
    #: The boxes that have just stood by themselves, until a decision can no longer name them.
    stood: list[int]
    #: What the hand in play may pay for, and the latest decision, where a bet behind may decline.
    paid_on_offer: list[Following]
    paid_just_now: Following | None
    #: The hand whose last card was taken for a hit, if it could have doubled for less.
    late_double: LateDouble | None
    #: Rises each time that a round moves on or is amended, and not with a tip or a buy-in.
    plays: int
    order: Order | None
    #: How many cards wait for a place.
    held: int
    #: A supervisor must sign to discard the first of them, as when it once decided a wager.
    held_has_decided: bool
    #: The latest refusal, if it said that something takes the pit.
    takes_the_pit: str
    #: Empty, "waiting", or the name of whoever has answered.
    call: str
    #: What the dealer has said that the call is for, if anything.
    call_purpose: str
    halt: str
    request: RequestView | None


def console_of(snapshot: Snapshot) -> Console:
    state, rules, settings = snapshot.state, snapshot.state.rules, snapshot.state.settings
    request, call, check = state.request, state.call, pending_check(state)
    round_, position = state.in_play() if state.round else (None, None)
    taken = list(zip(position.decided, round_.choices, strict=False)) if round_ and position else []
    return Console(
        stage=state.stage,
        is_practice=snapshot.table.is_practice,
        has_shoe_reader=_has_shoe_reader(state.hardware),
        has_bet_sensors=bool(state.sensing.spots),
        hole_is_unread=state.hole is not None and state.hole.source == "unread",
        seats_decide=state.is_credit or settings.seats_decide,
        side_bets_per_player=rules.side_bets_per_player,
        bets_per_box=rules.bets_per_box,
        double_tap_ms=settings.double_tap_ms,
        paired_console=state.paired_console,
        tasks=tasks_of(state, snapshot.names),
        settled=settled_of(state),
        answers=[AnswerView(e, say(_ANSWERS[e])) for e in (check.answers if check else ())],
        notices=_notices(state, check),
        device_trouble=device_trouble(state),
        bets=[bet_view(bet) for bet in sorted(state.bets.values(), key=BET_ORDER)],
        last_bets=[] if round_ else [bet_view(bet) for bet, _by in state.last_bets.values()],
        stand_ins=[bet_view(bet) for bet in places.stand_ins(state)],
        insurance=insurance_offers(state),
        players=_players(snapshot),
        decisions=[DecisionTaken(due.box, due.hand + 1, choice.decision) for due, choice in taken],
        stood=[due.box for due, _choice in taken[len(taken) - round_.open_stands :]]
        if round_
        else [],
        paid_on_offer=on_offer(state),
        paid_just_now=just_made(state),
        late_double=late_double_of(state),
        plays=state.plays,
        order=order_of(state),
        held=len(state.at("held")),
        held_has_decided=bool(objection_to_burning(state)),
        takes_the_pit=_takes_the_pit(snapshot),
        call=(call.answered_by or "waiting") if call else "",
        call_purpose=call.purpose if call else "",
        halt=text_of(state.halt or (state.fault.why if state.fault else "")),
        request=RequestView(
            request.number,
            request.asker.name,
            request.by_pit,
            request.round,
            request.command.reason,
            tuple(map(say, request_lines(request.changes, request.effect, rules).all)),
        )
        if request
        else None,
    )


def refusals_of(snapshot: Snapshot) -> list[RefusalView]:
    newest_first = reversed(snapshot.stored.refusals)
    return [RefusalView(it.at, it.by, it.action, text_of(it.reason)) for it in newest_first]


def device_trouble(state: TableState) -> list[str]:
    hardware = state.hardware
    if hardware.has_agent and not hardware.is_linked:
        return [say(News.LINK_DOWN)]
    offline = [each.role for each in hardware.devices if not each.online]
    trouble = [say(_DEVICE_OFFLINE[role]) for role in offline]
    if "bets" not in offline and (dead := sensing.dead_spots(state)):
        spots = ", ".join(say(sensing.spot_name(name, state.rules)) for name in dead)
        trouble.append(say(_("Not sensed, so key the bet: {spots}."), spots=spots))
    return [*trouble, hardware.fault] if hardware.fault else trouble


def _has_shoe_reader(hardware: Hardware) -> bool:
    is_online = any(device.role == "shoe" and device.online for device in hardware.devices)
    return hardware.is_linked and is_online


def _players(snapshot: Snapshot) -> list[PlayerView]:
    state = snapshot.state
    return [
        PlayerView(
            sitting.boxes[0],
            sorted(sitting.boxes),
            snapshot.names.get(sitting.player or 0, ""),
            to_decimal(sitting.balance),
            list(sitting.side_bets),
            is_ready=state.round is None and sitting.home in state.ready,
            place=sitting.place,
        )
        for sitting in sorted(state.sittings.values(), key=lambda it: box_and_place(it.home))
    ]


def _takes_the_pit(snapshot: Snapshot) -> str:
    reason = snapshot.stored.refusals[-1].reason if snapshot.stored.refusals else ""
    is_for_the_pit = isinstance(reason, Message) and reason.code in _FOR_THE_PIT
    return text_of(reason) if is_for_the_pit else ""


def _notices(state: TableState, check: Check | None) -> list[str]:
    notices, held = [say(state.notice)] if state.notice else [], state.at("held")
    if state.sensing.spots:
        notices += [say(it) for it in sensing.remarks(state) if not check or it != check.question]
    if held and held[0].source == "unread":
        notices.append(say(_("A card was not read. Key it in, or discard it if none was drawn.")))
    elif held and (state.keeping or len(held) > 1):
        notices.append(say(_("Cards waiting for their place: {count}."), count=len(held)))
    if state.round and state.shoe and (state.shoe.is_finished or state.shoe.is_cut):
        notices.append(say(_("Last round of the shoe.")))
    return notices
