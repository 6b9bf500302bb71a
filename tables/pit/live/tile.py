"""One table at a glance."""

from functools import lru_cache
from typing import Literal, NamedTuple

from django.utils.html import format_html_join
from django.utils.translation import gettext

from tables.blackjack.rules.slots import FRONT, box_in
from tables.cage.periods import expected_tray
from tables.core.money import to_decimal
from tables.machine.dealing import paid_early
from tables.models import Casino
from tables.pit.health import Health
from tables.play.screen_data import prompt_of
from tables.play.store.snapshot import Snapshot
from tables.wording.sentences import number_text, say

BoxState = Literal["free", "taken", "active"]


class Tile(NamedTuple):
    code: str
    is_open: bool
    is_halted: bool
    is_credit: bool
    is_rated: bool
    is_switched: bool
    has_console: bool
    pit: str
    game: str
    rule_set: str
    limits: str
    dealer: str
    round: int
    step: str
    boxes: list[BoxState]
    staked: int
    markers: int
    #: None where counts are blind.
    tray: int | None
    has_agent: bool
    device_trouble: str

    @property
    def boxes_taken(self) -> int:
        return len(self.boxes) - self.boxes.count("free")

    @property
    def pips(self) -> str:
        return _pips(tuple(self.boxes))


@lru_cache(maxsize=1024)
def _pips(boxes: tuple[BoxState, ...]) -> str:
    """A template's loop over the boxes would take a third of the time of drawing a tile."""
    numbered = ((state, number) for number, state in enumerate(boxes, 1))
    return format_html_join("", '<i class="{}">{}</i>', numbered)


def tile_of(snapshot: Snapshot) -> Tile:
    table, state, position = snapshot.table, snapshot.state, snapshot.state.position
    boxes = position.round.boxes.values() if position else ()
    hands = [hand for box in boxes for hand in box.hands if not hand.is_bust]
    return Tile(
        code=table.code,
        is_open=table.is_open,
        is_halted=state.is_halted,
        is_credit=table.is_credit,
        is_rated=table.is_rated,
        is_switched=table.is_switched,
        has_console=table.has_console,
        pit=table.pit,
        game=table.game or state.rules.name_of(state.rules.game),
        rule_set=state.rule_set_name,
        limits=_limits(table.min_bet, table.max_bet, Casino.current().locale),
        dealer=state.dealer.name if state.dealer else "",
        round=state.round_number,
        step=gettext("Rated by the supervisor")
        if table.is_rated
        else say(prompt_of(snapshot.state)),
        boxes=_boxes(snapshot),
        staked=_stakes_on_felt(snapshot),
        markers=sum(len(hand.markers) * len(hand.stakes) for hand in hands),
        tray=None if Casino.current().blind_counts or table.is_rated else expected_tray(snapshot),
        has_agent=state.hardware.has_agent,
        device_trouble=Health(state.hardware).trouble,
    )


def _stakes_on_felt(snapshot: Snapshot) -> int:
    settled = {early.key for early in paid_early(snapshot.state)}
    return sum(wager.stake for wager in snapshot.state.wagers if wager.key not in settled)


def _boxes(snapshot: Snapshot) -> list[BoxState]:
    state, position = snapshot.state, snapshot.state.position
    seated = [sitting for sitting in state.sittings.values() if sitting.place == FRONT]
    taken = {box for sitting in seated for box in sitting.boxes}
    taken.update(map(box_in, state.bets))
    if position:
        taken.update(position.round.boxes)
    elif not snapshot.table.is_credit:
        taken.update(map(box_in, state.last_bets))
    active = position.due.box if position and position.due.step == "decision" else None
    return [
        "active" if box == active else "taken" if box in taken else "free"
        for box in range(1, snapshot.table.box_count + 1)
    ]


@lru_cache(maxsize=256)
def _limits(least: int, most: int, _locale: str) -> str:
    """The locale is given only as part of the cache's key."""
    limits = (least, most)
    return "–".join(number_text(to_decimal(each), 2 if each % 100 else 0) for each in limits)
