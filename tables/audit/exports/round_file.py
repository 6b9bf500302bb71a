"""A round as a line of a round file.

Its result comes from the stored hands and wagers, and is not worked out again. So when `settle`
accepts the line, the rules agree with what the database says was paid.
"""

from datetime import date, datetime, tzinfo
from decimal import Decimal

import msgspec

from tables.audit.exports.stored import StoredRound
from tables.rules.money import to_decimal
from tables.rules.roundfile import BoxResult, HandResult, Result, RoundLine, inputs_of
from tables.rules.settlement import FOR_DEALER, INSURANCE, MAIN


class ExportedLine(RoundLine, omit_defaults=True, kw_only=True):
    table: str
    round: int
    started_at: datetime
    finished_at: datetime
    gaming_day: date
    shift: str
    shoe: int
    dealt_by: str | None
    house_win: Decimal
    #: How each card and each decision came, in the same order.
    card_sources: str
    decision_sources: str
    exceptions: tuple[str, ...] = ()


def round_file_line(stored: StoredRound, zone: tzinfo) -> bytes:
    record = stored.record
    inputs = inputs_of(stored.name, record.rules, record.script)
    inputs.void = record.void
    inputs.result = _stored_result(stored) if record.void is None else None
    line = ExportedLine(
        **msgspec.structs.asdict(inputs),
        table=stored.table,
        round=stored.number,
        started_at=stored.started_at.astimezone(zone),
        finished_at=stored.finished_at.astimezone(zone),
        gaming_day=stored.gaming_day,
        shift=stored.shift,
        shoe=stored.shoe,
        dealt_by=stored.dealer_name,
        house_win=to_decimal(stored.house_win),
        card_sources=" ".join([origin.source for origin in record.card_origins]),
        decision_sources=" ".join([origin.source for origin in record.decision_origins]),
        exceptions=record.flags,
    )
    return msgspec.json.encode(line) + b"\n"


def _stored_result(stored: StoredRound) -> Result:
    bets = {bet.box: bet.amount for bet in stored.record.script.bets}
    boxes: dict[int, BoxResult] = {}
    for wager in stored.wagers:
        if wager.box not in boxes:
            boxes[wager.box] = BoxResult(box=wager.box, hands=[], net=Decimal())
        box, net = boxes[wager.box], to_decimal(wager.net)
        box.net += net
        if wager.kind == MAIN:
            cards = stored.hands.get((wager.box, wager.hand_number), "")
            markers = wager.free_stake // bets.get(wager.box, 1)
            box.hands.append(HandResult(cards, wager.outcome, markers, net))
        elif wager.kind == INSURANCE:
            box.insurance = net
        elif wager.kind == FOR_DEALER:
            box.for_dealer = net
        else:
            box.side_bets[wager.kind] = net
    return Result(stored.dealer_cards, list(boxes.values()))
