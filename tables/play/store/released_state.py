"""The one adapter for a table's state as a release stored it."""

from collections import Counter
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from tables.blackjack.rules.record import RoundRecord
from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.slots import Slot
from tables.core.cards import make_blackjack
from tables.core.sentences import Phrase
from tables.log.released_events import edited
from tables.machine import dealing, facts
from tables.machine.facts import Drawn, Payment, Person, Place
from tables.machine.state import TableState
from tables.machine.step import milestones_of
from tables.models import Sitting, Table
from tables.play.store.face_down import FaceDown, Hidden
from tables.play.store.normalising import plainly
from tables.play.store.stored import Stored

Json = dict[str, Any]
T = TypeVar("T")


def is_released(text: str) -> bool:
    return text.startswith('{"rules"')


def settings_of(table: Table) -> facts.Settings:
    return _as(
        facts.Settings, {name: getattr(table, name) for name in facts.Settings.__struct_fields__}
    )


def upgraded(row: Table) -> Stored:
    old: Json = msgspec.json.decode(row.state)
    play, shoe, layout = old.get("play", {}), old.get("shoe", {}), old.get("layout", {})
    hardware = old.get("hardware", {})
    backlog = hardware.get("backlog", [])
    places: dict[Place, list[Json]] = {
        "dealt": play.get("cards", []),
        "side": play.get("side_cards", []),
        "held": old.get("held", []),
        "waiting": [waiting["drawn"] for waiting in backlog if "drawn" in waiting],
        "burned": shoe.get("burned", []),
        "removed": shoe.get("dropped", []),
    }
    hidden = {
        card["event"]: Hidden(card["card"], card["salt"], card.get("tag"))
        for cards in places.values()
        for card in cards
        if "salt" in card
    }
    backlog = [waiting | {"card": waiting.get("drawn", {}).get("event")} for waiting in backlog]
    seated = Sitting.objects.filter(table=row, ended_at=None).order_by("id")
    table = TableState(
        settings=settings_of(row),
        rules=_as(Rules, old["rules"]),
        rule_set_name=old["rule_set_name"],
        seq=row.seq,
        is_open=row.is_open,
        dealer=Person(f"staff:{row.dealer_id}", old["dealer_name"]) if row.dealer_id else None,
        shoe=_shoe(shoe, old.get("stage", "shuffle"), is_in_play=bool(play)) if shoe else None,
        shoes_used=old.get("shoes_used", 0),
        cards=tuple(_card(card, place) for place, cards in places.items() for card in cards),
        keeping=old.get("keeping"),
        bets=_as(dict[Slot, Bet], layout.get("bets", {})),
        ready=frozenset(layout.get("ready", ())),
        last_round=_as(RoundRecord, old["last_round"]) if "last_round" in old else None,
        last_bets=_as(dict[Slot, tuple[Bet, int | None]], old.get("last_bets", {})),
        sittings={
            e.id: facts.Sitting(e.id, (*e.boxes,), e.player_id, (*e.side_bets,), e.balance, e.owed)
            for e in seated
        },
        booked=_as(dict[int, int], old.get("booked", {})),
        notice=Phrase.AS_IS(text=old["notice"]) if "notice" in old else None,
        decide_by=old.get("decide_by"),
        halt=old.get("halt", ""),
        fault=facts.Fault(Phrase.AS_IS(text=old["impossible"])) if "impossible" in old else None,
        request=_request(old["request"]) if "request" in old else None,
        hardware=_as(facts.Hardware, hardware | {"backlog": backlog}),
    )
    # Its age is not known, so a call no longer stands as the asking for anything.
    if (call := old.get("call")) and call["asker"]["identity"] != "system":
        table.call = facts.Call(_as(Person, call["asker"]), 0, (), call["answered_by"])
    on_board = old.get("instructions", [])
    table.differences = tuple(facts.Difference(_payment(e)) for e in old.get("differences", []))
    if play:
        _lay_out_round(table, play, on_board, hidden)
    else:
        shown_at = row.changed_at.timestamp()
        table.differences += tuple(facts.Difference(_payment(each), shown_at) for each in on_board)
    shoe_id, round_id = shoe.get("id", 0), play.get("round_id", 0)
    return Stored(1, table, FaceDown(hidden), shoe_id=shoe_id, round_id=round_id)


def _lay_out_round(
    table: TableState, play: Json, on_board: list[Json], hidden: dict[int, Hidden]
) -> None:
    told = Counter({_key(each): each.get("amount", 0) for each in play.get("settled_early", [])})
    for each in on_board:
        if each["kind"] == "settle":
            del told[_key(each)]
        elif each["kind"] == "adjust":
            told[_key(each)] -= each.get("amount", 0)
    table.round = replace(
        _as(facts.RoundInPlay, play),
        peek_is_reported=play.get("peek") is not None,
        told=tuple(Payment(*key, amount) for key, amount in told.items()),
    )
    if table.stage == "peek" and (hole := table.hole) and hole.is_hidden:
        # The peek used to follow from the hole card each time, and was not kept.
        blackjack = make_blackjack((table.in_play()[1].round.dealer[0], hidden[hole.id].card))
        table.round = replace(table.round, peek=blackjack)
        table.cards = tuple(replace(e, is_peeked=True) if e is hole else e for e in table.cards)
    tasks = dealing.tasks_of(table)
    markers = Counter(task.payment.slot for task in tasks if task.kind == "place_marker")
    markers -= Counter(each["box"] for each in on_board if each["kind"] == "place_marker")
    moved = {"added", "dropped"} if play.get("moved_boxes") else set()
    passed = milestones_of(table) | moved
    table.round = replace(table.round, markers_told=dict(markers), passed=passed)


def _card(old: Json, place: Place) -> Drawn:
    is_hidden = "salt" in old
    face, tag = (None, None) if is_hidden else (old["card"], old.get("tag"))
    is_up = is_hidden and place == "side"
    return Drawn(old["event"], old["source"], place, face, is_up, False, tag, old.get("position"))


def _shoe(old: Json, stage: str, *, is_in_play: bool) -> facts.Shoe:
    return replace(
        _as(facts.Shoe, old),
        spent=old.get("drawn", 0) - len(old.get("burned", [])),
        owes_burn=stage == "burn" and not is_in_play,
        is_finished=old.get("is_finished", False) or (stage == "shuffle" and not is_in_play),
    )


def _request(old: Json) -> facts.Request:
    request = _as(facts.Request, old | {"changes": [edited(each) for each in old["summary"]]})
    return replace(request, command=plainly(request.command))


def _key(old: Json) -> tuple[Slot, str, int]:
    return old["box"], old.get("wager", ""), old.get("hand", 0)


def _payment(old: Json) -> Payment:
    return Payment(*_key(old), old.get("amount", 0))


def _as(type_: type[T], old: Any) -> T:
    return msgspec.convert(old, type_, str_keys=True)
