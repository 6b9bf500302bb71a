"""Rounds as spreadsheets: a row for each round, or a row for each wager."""

from collections.abc import Iterable, Iterator
from datetime import date

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.audit.exports.stored import StoredRound
from tables.audit.sheets.sheet import (
    DEALER_ID,
    PLACE,
    PLAYER_ID,
    SITTING_ID,
    Column,
    Row,
    Sheet,
    in_use,
)
from tables.blackjack.rules.settlement import MAIN
from tables.models import Sitting
from tables.players.people import People

_WHICH_ROUND = (
    Column("table", _("Table")),
    Column("round", _("Round"), "id"),
    Column("started_at", _("Started"), "time"),
    Column("day", _("Gaming day"), "day"),
    Column("shift", _("Shift")),
    Column("dealer", _("Dealer")),
)
ROUND_COLUMNS = (
    *_WHICH_ROUND,
    Column("shoe", _("Shoe"), "id"),
    Column("game", _("Game")),
    Column("cards", _("Cards")),
    Column("decisions", _("Decisions")),
    Column("dealer_cards", _("Dealer's cards")),
    Column("staked", _("Staked"), "money"),
    Column("house_win", _("Dealt win"), "money"),
    Column("markers", _("Free Bet markers"), "count"),
    Column("exceptions", _("Exceptions")),
    Column("void", _("Why void")),
    DEALER_ID,
)
WAGER_COLUMNS = (
    *_WHICH_ROUND,
    Column("box", _("Box"), "id"),
    Column("player", _("Player")),
    Column("wager", _("Wager")),
    Column("hand", _("Hand"), "id"),
    Column("cards", _("Cards")),
    Column("stake", _("Stake"), "money"),
    Column("free_stake", _("Markers' worth"), "money"),
    Column("outcome", _("Outcome")),
    Column("line", _("Line")),
    Column("net", _("Player's result"), "money"),
    DEALER_ID,
    PLAYER_ID,
    SITTING_ID,
    PLACE,
)


def rounds_sheet(batches: Iterable[list[StoredRound]]) -> Sheet:
    rows = (_round_row(stored) for batch in batches for stored in batch)
    return Sheet(gettext("Rounds"), ROUND_COLUMNS, rows)


def wagers_sheet(batches: Iterable[list[StoredRound]]) -> Sheet:
    rows = (row for batch in batches for row in _wager_rows(batch))
    return Sheet(gettext("Wagers"), in_use(WAGER_COLUMNS), rows)


def _which_round(stored: StoredRound) -> dict[str, object]:
    return {
        "table": stored.table,
        "round": stored.number,
        "started_at": stored.started_at,
        "day": stored.gaming_day,
        "shift": stored.shift,
        "dealer": stored.dealer_name,
        "dealer_id": stored.dealer_id,
    }


def _round_row(stored: StoredRound) -> Row:
    record, _rules = stored.read_record()
    return _which_round(stored) | {
        "shoe": stored.shoe,
        "game": record.game,
        "cards": " ".join([card or "??" for card in record.script.cards]),
        "decisions": " ".join(record.script.decisions),
        "dealer_cards": stored.dealer_cards,
        "staked": stored.staked,
        "house_win": stored.house_win,
        "markers": stored.marker_count,
        "exceptions": stored.flags,
        "void": record.void,
    }


def _wager_rows(batch: list[StoredRound]) -> Iterator[Row]:
    sittings = {wager.sitting_id for stored in batch for wager in stored.wagers}
    named = Sitting.objects.filter(id__in=sittings).select_related("player")
    players = {sitting.id: sitting.player for sitting in named}
    days = [stored.gaming_day for stored in batch]
    people = People(min(days, default=date.max), max(days, default=date.min))
    for stored in batch:
        which_round = _which_round(stored)
        for wager in stored.wagers:
            is_hand, player = wager.kind == MAIN, players.get(wager.sitting_id or 0)
            yield which_round | {
                "box": wager.box,
                "place": wager.place,
                "player": player and people.as_named_on(stored.gaming_day, player).name,
                "player_id": wager.player_id,
                "sitting_id": wager.sitting_id,
                "wager": wager.kind,
                "hand": wager.hand_number if is_hand else None,
                "cards": stored.hands.get((wager.box, wager.hand_number)) if is_hand else None,
                "stake": wager.stake,
                "free_stake": wager.free_stake,
                "outcome": wager.outcome,
                "line": wager.line,
                "net": wager.net,
            }
