"""A round as a line of a round file.

Its result comes from the stored hands and wagers, and is not worked out again. So when `settle`
accepts the line, the rules agree with what the database says was paid.
"""

from datetime import date, datetime, tzinfo
from decimal import Decimal

import msgspec

from tables.audit.exports.stored import StoredRound
from tables.blackjack.rules.round_result import BoxResult, Result
from tables.blackjack.rules.roundfile import RoundLine, inputs_of
from tables.blackjack.rules.script import Script
from tables.core.money import to_decimal


class ExportedLine(RoundLine, omit_defaults=True, kw_only=True):
    table: str
    round: int
    started_at: datetime
    finished_at: datetime
    gaming_day: date
    shift: str
    shoe: int
    dealt_by: str | None
    dealer_id: int | None
    house_win: Decimal
    #: How each card and each decision came, in the same order.
    card_sources: str
    decision_sources: str
    exceptions: tuple[str, ...] = ()


def round_file_line(stored: StoredRound, zone: tzinfo) -> bytes:
    return msgspec.json.encode(exported_line(stored, zone)) + b"\n"


def exported_line(stored: StoredRound, zone: tzinfo) -> ExportedLine:
    record, rules = stored.read_record()
    inputs = inputs_of(stored.name, rules, record.script)
    inputs.void = record.void
    players = {wager.slot: wager.player_id for wager in stored.wagers}
    for box in inputs.boxes:
        for slot, line in box.by_slot().items():
            line.player = players.get(slot)
    inputs.result = _stored_result(stored, record.script) if record.void is None else None
    return ExportedLine(
        **msgspec.structs.asdict(inputs),
        table=stored.table,
        round=stored.number,
        started_at=stored.started_at.astimezone(zone),
        finished_at=stored.finished_at.astimezone(zone),
        gaming_day=stored.gaming_day,
        shift=stored.shift,
        shoe=stored.shoe,
        dealt_by=stored.dealer_name,
        dealer_id=stored.dealer_id,
        house_win=to_decimal(stored.house_win),
        card_sources=" ".join([origin.source for origin in record.card_origins]),
        decision_sources=" ".join([origin.source for origin in record.decision_origins]),
        exceptions=record.flags,
    )


def _stored_result(stored: StoredRound, script: Script) -> Result:
    bets = {bet.slot: bet.amount for bet in script.bets}
    boxes: dict[int, BoxResult] = {}
    for wager in stored.wagers:
        if wager.box not in boxes:
            boxes[wager.box] = BoxResult(box=wager.box, hands=[], net=Decimal())
        cards = stored.hands.get((wager.box, wager.hand_number), "")
        markers = wager.free_stake // bets.get(wager.slot, 1)
        boxes[wager.box].add_wager(
            wager.place, wager.kind, wager.net, cards, wager.outcome, markers
        )
    return Result(stored.dealer_cards, list(boxes.values()))
