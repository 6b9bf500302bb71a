"""Finds each card its place. One that has no place yet is held, and never refused."""

from msgspec.structs import replace

from tables.blackjack.rules.betting import objection_to_even_money, offers_insurance
from tables.blackjack.rules.record import Source
from tables.blackjack.rules.round import Round
from tables.blackjack.rules.slots import Slot
from tables.core.refusal import Refusal
from tables.core.sentences import Remark, Why
from tables.machine import shoe
from tables.machine.dealing.assuming import assumed_decision, is_a_plain_hit
from tables.machine.dealing.replaying import assume_afresh
from tables.machine.dealing.rereads import is_suspected
from tables.machine.dealing.rounds import start_round
from tables.machine.events import DecisionsDropped
from tables.machine.facts import Choice, Cover, Drawn, LastCard, Moment, RoundInPlay, Waiting
from tables.machine.move import Move
from tables.machine.state import TableState

MOST_HELD = 60


def key_in(move: Move, face: str, source: Source) -> None:
    table = move.table
    if len(table.at("held")) >= MOST_HELD or len(_behind_the_sensors(table)) >= MOST_HELD:
        raise Refusal(Why.TOO_MANY_WAITING)
    card = shoe.draw(move, face, source)
    if table.sensing.is_waiting:
        move.put_card(card, "waiting")
        move.set_hardware(backlog=(*table.hardware.backlog, Waiting(card.id, rescans=True)))
    elif table.stage == "side_card" and table.hardware.has_side_reader:
        take_side_card(move, card)
    else:
        take(move, card, may_be_a_retry=True)


def take(move: Move, card: Drawn, *, may_be_a_retry: bool) -> None:
    """A keyed or rescanned card names the one that was not read, if there is one."""
    table, held = move.table, move.table.at("held")
    is_turning = table.stage == "turn" and table.hole is not None and table.hole.source == "unread"
    unread = table.hole if is_turning else held[0] if held else None
    if may_be_a_retry and not card.follows and unread and unread.source == "unread" != card.source:
        table.cards = tuple([each for each in table.cards if each is not card])
        # The shoe may still give the value that it withheld, and that must not count twice.
        move.swap_card(unread, replace(card, place=unread.place, position=unread.position))
        if is_turning:
            move.set_round(hole_turned=True, open_stands=0)
            _flag_if_keyed(move, card)
        return
    if _starts_a_round(table) and (not held or table.keeping):
        start_round(move)
    move.put_card(card, "held", doubt=card.doubt or table.doubt)
    if table.keeping == "next_card":
        table.keeping = None


def take_side_card(move: Move, card: Drawn) -> None:
    """From the side deck's own reader, which may run a little ahead of the shoe."""
    position = move.table.position
    if position and len(move.table.at("side")) < position.round.side_cards_wanted:
        move.put_card(card, "side", is_up=card.is_hidden, follows=None)
        move.set_round(last_dealt=card.id)
        _flag_if_keyed(move, card)
    else:
        move.put_card(card, "removed")
        move.set_notice(Remark.NO_SIDE_CARD_DUE)


def lands_face_up(table: TableState) -> bool:
    """Whether the shoe's next card is sure to be dealt face up, so that it needs no hiding."""
    is_behind = table.keeps_readings_waiting or table.hardware.backlog or table.at("held")
    if table.is_stopped or is_behind:
        return False
    stage = table.stage
    if stage == "decision":
        return not table.doubt and is_a_plain_hit(table)
    if stage == "side_card":
        return not table.hardware.has_side_reader
    return stage == "card" or (_starts_a_round(table) and not table.sensing.spots)


def wants_peek(table: TableState) -> bool:
    """The store answers one peek for each hole card, or a new up card would get another."""
    hole = table.hole if table.stage == "peek" and not table.is_stopped else None
    return hole is not None and hole.is_hidden and not hole.is_peeked


def deal_on(move: Move) -> None:
    """Plays the round on until it needs a card, a key or a decision."""
    table = move.table
    while not table.is_stopped and _step_on(move):
        pass
    if table.keeping and not table.at("held"):
        table.keeping = None


def _step_on(move: Move) -> bool:
    table = move.table
    held = next((card for card in table.cards if card.place == "held"), None)
    if table.round is None:
        if held is None or table.stage != "burn" or is_suspected(table, held):
            return False
        shoe.burn(move, held)
        move.set_shoe(owes_burn=False)
        return True
    if table.round.is_replaying:
        assume_afresh(move)
    round_, position = table.in_play()
    due = position.due
    if round_.hole_turned and (hole := table.hole) and hole.is_hidden and not hole.is_up:
        move.set_card(hole, is_up=True)
        return False
    if _drop_what_was_ruled_out(move, held):
        return True
    if due.step == "decision" and assumed_decision(table, position, held) == "stand":
        stand = Choice("stand", "implied", table.at("dealt")[-1].id)
        move.set_round(choices=(*round_.choices, stand), open_stands=round_.open_stands + 1)
        table.last_card = replace(table.last_card, ended_its_hand=True) if table.last_card else None
        return True
    return held is not None and not is_suspected(table, held) and _place(move, held)


def _place(move: Move, card: Drawn) -> bool:
    table = move.table
    round_, position = table.in_play()
    due = position.due
    is_side = due.step == "side_card" and not table.hardware.has_side_reader
    may_assume = due.step == "decision" and not table.keeping
    is_hit = may_assume and assumed_decision(table, position, card) == "hit"
    if not (due.step in ("card", "hole") or is_side or is_hit):
        return False
    if due.step != "hole" and card.face is None:
        move.set_card(card, is_up=card.is_hidden)
        return False
    choices = (*round_.choices, Choice("hit", "implied", card.id)) if is_hit else round_.choices
    move.put_card(card, "side" if is_side else "dealt", follows=None)
    # Otherwise each earlier card in turn could be made the last, which needs nobody to change it.
    last_dealt = round_.last_dealt if card.was_dealt else card.id
    move.set_round(choices=choices, last_dealt=last_dealt, open_stands=0)
    _flag_if_keyed(move, card)
    now_due = table.in_play()[1].due
    has_ended = (due.box, due.hand) != (now_due.box, now_due.hand) and not position.round.to_deal
    was_scanned = card.source == "scanned"
    moment = Moment(move.moment.server, move.moment.agent or card.read_at)
    table.last_card = LastCard(moment, was_scanned, is_hit, bool(due.box) and has_ended)
    return True


def _drop_what_was_ruled_out(move: Move, held: Drawn | None) -> bool:
    """An amendment is checked without face-down values, so a card or the peek may belie it."""
    table = move.table
    round_, position = table.in_play()
    felt, step = position.round, position.due.step
    spare, kept = round_.choices[position.decisions_used :], _insurance_allowed(round_, felt)
    awaits_a_value = step == "peek" or (held and step in ("card", "hole", "side_card"))
    if kept != round_.insurance:
        dropped = ["insurance"]
        move.set_round(insurance=kept)
    elif spare and not (awaits_a_value or shoe.wanted_card(table)):
        dropped = [each.decision for each in spare]
        move.set_round(choices=round_.choices[: position.decisions_used], open_stands=0)
    else:
        return False
    move.log_change(DecisionsDropped(dropped))
    move.set_notice(Remark.RULED_OUT)
    return True


def _insurance_allowed(round_: RoundInPlay, felt: Round) -> dict[Slot, Cover]:
    if not (round_.insurance and felt.is_dealt):
        return round_.insurance
    return {
        slot: cover
        for slot, cover in round_.insurance.items()
        if offers_insurance(felt)
        and not (cover == "even_money" and objection_to_even_money(felt, slot))
    }


def _starts_a_round(table: TableState) -> bool:
    has_bets = table.stage == "bets" and bool(table.bets) and not table.sensing.doubts
    return has_bets and table.has_dealer and not table.is_stopped


def _behind_the_sensors(table: TableState) -> tuple[Waiting, ...]:
    return table.hardware.backlog if table.sensing.is_waiting else ()


def _flag_if_keyed(move: Move, card: Drawn) -> None:
    if card.source == "keyed":
        move.flag("keyed_card")
