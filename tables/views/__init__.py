"""Who sees what. Nothing about a table leaves the server except through `Views.of`.

Views are built from the rules' `Round`, which never holds a face-down card's value.
"""

from decimal import Decimal
from functools import cached_property

from django.utils.translation import gettext_noop as _
from msgspec import Struct
from msgspec.structs import replace

from tables.models import Role
from tables.rules.money import to_decimal
from tables.shell.actor import Actor
from tables.shell.checks import pending_check
from tables.shell.prompts import next_step
from tables.shell.snapshot import Snapshot
from tables.views.console import Console, RefusalView, console_of, refusals_of
from tables.views.felt import Felt, felt_on_table, without_money
from tables.views.seat import SeatView, own_boxes, seat_of
from tables.views.turn import Turn, turn_of
from tables.wording import say


class Limits(Struct):
    min_bet: Decimal
    max_bet: Decimal
    min_side_bet: Decimal
    max_side_bet: Decimal
    smallest_chip: Decimal


class View(Struct, omit_defaults=True, kw_only=True):
    table: str
    game: str
    game_name: str
    rule_set: str
    kind: str
    is_open: bool
    seq: int
    #: The round in play, or the one about to be dealt.
    round: int
    awaiting: str
    prompt: str
    limits: Limits
    #: Display names, by id.
    side_bets: dict[str, str]
    box_count: int
    free_boxes: list[int]
    dealer_name: str
    felt: Felt | None = None
    turn: Turn | None = None
    console: Console | None = None
    seat: SeatView | None = None
    refusals: list[RefusalView] | None = None


class Views:
    """Every view of one snapshot. What several of them share is built once."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot

    def of(self, viewer: Actor) -> View:
        match viewer.role:
            case Role.DEALER:
                return self._for_staff
            case Role.PIT | Role.AUDITOR:
                return replace(self._for_staff, refusals=refusals_of(self.snapshot))
            case Role.SEAT if viewer.box:
                return self._for_seat(viewer.box)
        return self._public

    @cached_property
    def _public(self) -> View:
        snapshot = self.snapshot
        table, state, rules = snapshot.table, snapshot.state, snapshot.state.rules
        awaiting = awaiting_of(snapshot)
        limits = (getattr(table, name) for name in Limits.__struct_fields__)
        return View(
            table=table.code,
            game=rules.game,
            game_name=rules.name_of(rules.game),
            rule_set=state.rule_set_name,
            kind=table.kind,
            is_open=table.is_open,
            seq=table.seq,
            round=state.round_number,
            awaiting=awaiting,
            prompt=prompt_of(snapshot),
            limits=Limits(*map(to_decimal, limits)),
            side_bets={side_bet: rules.name_of(side_bet) for side_bet in rules.paytables},
            box_count=table.box_count,
            free_boxes=_free_boxes(snapshot),
            dealer_name=state.dealer_name,
        )

    @cached_property
    def _felt(self) -> Felt | None:
        return felt_on_table(self.snapshot)

    @cached_property
    def _public_felt(self) -> Felt | None:
        return without_money(self._felt) if self._felt else None

    @cached_property
    def _turn(self) -> Turn | None:
        return turn_of(self.snapshot)

    @cached_property
    def _for_staff(self) -> View:
        console = console_of(self.snapshot)
        return replace(self._public, felt=self._felt, turn=self._turn, console=console)

    def _for_seat(self, box: int) -> View:
        """Everybody's cards, and only this player's money."""
        own = own_boxes(self.snapshot, box)
        felt = self._public_felt
        if felt and self._felt:
            pairs = zip(self._felt.boxes, felt.boxes, strict=True)
            felt = replace(felt, boxes=[full if full.box in own else bare for full, bare in pairs])
        turn = self._turn
        if turn and not (turn.box in own and self.snapshot.table.is_credit):
            turn = replace(turn, decisions=[])
        return replace(self._public, felt=felt, turn=turn, seat=seat_of(self.snapshot, box))


def awaiting_of(snapshot: Snapshot) -> str:
    if snapshot.is_stopped:
        return "supervisor"
    if pending_check(snapshot):
        return "check"
    play, stage = snapshot.state.play, snapshot.stage
    needs_hole_keyed = stage == "turn" and play is not None and play.hole_turned
    return "card" if stage == "hole" or needs_hole_keyed else stage


def prompt_of(snapshot: Snapshot) -> str:
    if not snapshot.table.is_open:
        return say(_("The table is closed"))
    if snapshot.is_stopped:
        return say(_("Wait for the supervisor"))
    check = pending_check(snapshot)
    return check.question if check else next_step(snapshot)


def _free_boxes(snapshot: Snapshot) -> list[int]:
    state = snapshot.state
    taken = {box for sitting in snapshot.sittings for box in sitting.boxes}
    if not snapshot.table.is_credit:
        in_play = [bet.box for bet in state.play.bets] if state.play else state.last_bets
        taken.update(state.layout.bets, in_play)
    return [box for box in range(1, snapshot.table.box_count + 1) if box not in taken]
