"""Who sees what. Nothing about a table leaves the server except through `Views.of`.

Views are built from the machine's state, which never holds a face-down card's value.
"""

from decimal import Decimal
from functools import cached_property

from django.utils.translation import gettext_noop as _
from msgspec import Struct
from msgspec.structs import replace

from tables.blackjack.rules.slots import FRONT, box_in, place_in, slot_at
from tables.core.actor import Actor, Role
from tables.core.message import Message
from tables.core.money import to_decimal
from tables.core.sentences import Prompt
from tables.machine.checks import awaiting_of, pending_check
from tables.machine.limits import minimum_on
from tables.machine.prompts import next_step
from tables.machine.state import TableState
from tables.play.screen_data.asking_to_stop import asks_to_stop
from tables.play.screen_data.card_terms import card_edition
from tables.play.screen_data.console import Console, RefusalView, console_of, refusals_of
from tables.play.screen_data.felt import Felt, Felts, felts_on_table
from tables.play.screen_data.limit_notice import notice_of
from tables.play.screen_data.seat import SeatView, own_slots, seat_of
from tables.play.screen_data.turn import Turn, turn_of
from tables.play.store.snapshot import Snapshot
from tables.wording.languages import in_language, language_for
from tables.wording.sentences import name_text, say, wager_name


class Limits(Struct, omit_defaults=True):
    min_bet: Decimal
    max_bet: Decimal
    min_side_bet: Decimal
    max_side_bet: Decimal
    smallest_chip: Decimal
    #: The least and the most, for each side bet that has limits of its own.
    side_bets: dict[str, list[Decimal]] = {}
    #: By box, where a player has kept the minimum from before it rose.
    kept_minimums: dict[int, Decimal] = {}
    #: Otherwise the maximum is for a box's main bets together.
    max_is_for_each_bet: bool = False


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
    #: For a seat or a sign, which has the rules card written into its page.
    card_edition: str = ""
    felt: Felt | None = None
    turn: Turn | None = None
    console: Console | None = None
    seat: SeatView | None = None
    refusals: list[RefusalView] | None = None
    #: For the dealer and the pit alone.
    asks_to_stop: list[str] | None = None


class Views:
    """Every view of one snapshot. What several of them share is built once."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._by_language: dict[str, _ViewsInALanguage] = {}

    def of(self, viewer: Actor, language: str = "") -> View:
        """Whichever language is active, the staff's view is in the casino's own."""
        language = language_for(viewer, language)
        if language not in self._by_language:
            self._by_language[language] = _ViewsInALanguage(self.snapshot, self._wordless)
        with in_language(language):
            return self._by_language[language].of(viewer)

    @cached_property
    def _wordless(self) -> View:
        return _wordless_view(self.snapshot)


class _ViewsInALanguage:
    def __init__(self, snapshot: Snapshot, wordless: View) -> None:
        self.snapshot, self.state, self._wordless = snapshot, snapshot.state, wordless

    def of(self, viewer: Actor) -> View:
        match viewer.role:
            case Role.DEALER:
                return self._for_the_floor
            case Role.PIT:
                return replace(self._for_the_floor, refusals=refusals_of(self.snapshot))
            case Role.AUDITOR:
                return replace(self._for_staff, refusals=refusals_of(self.snapshot))
            case Role.SEAT if viewer.box:
                return self._for_seat(viewer.box)
            case Role.SEAT | Role.SIGN:
                return self._for_players
        return self._public

    @cached_property
    def _public(self) -> View:
        rules = self.state.rules
        return replace(
            self._wordless,
            game_name=name_text(rules.name_of(rules.game)),
            prompt=say(prompt_of(self.state)),
            side_bets={side_bet: wager_name(side_bet, rules) for side_bet in rules.paytables},
        )

    @cached_property
    def _for_players(self) -> View:
        """A check is the dealer's, and its question may give somebody's stake or payment."""
        view = replace(self._public, card_edition=card_edition(self.state))
        if view.awaiting == "check":
            return replace(view, prompt=say(_("One moment, please")))
        return view

    @cached_property
    def _felts(self) -> Felts | None:
        return felts_on_table(self.state)

    @cached_property
    def _turn(self) -> Turn | None:
        return turn_of(self.state)

    @cached_property
    def _for_staff(self) -> View:
        felt, console = self._felts and self._felts.whole(), console_of(self.snapshot)
        return replace(self._public, felt=felt, turn=self._turn, console=console)

    @cached_property
    def _for_the_floor(self) -> View:
        asks = asks_to_stop(self.snapshot)
        return replace(self._for_staff, asks_to_stop=asks) if asks else self._for_staff

    def _for_seat(self, box: int) -> View:
        """Everybody's cards, and only this player's money."""
        own = own_slots(self.state, box)
        felt = self._felts and self._felts.with_money_of(own)
        turn = self._turn
        if turn and not (
            slot_at(turn.box) in own and (self.state.is_credit or self.state.settings.seats_decide)
        ):
            turn = replace(turn, decisions=[])
        seat = seat_of(self.state, box)
        if caution := self.snapshot.stored.cautions.get(seat.sitting or 0):
            seat.limit_notice = notice_of(caution)
        return replace(self._for_players, felt=felt, turn=turn, seat=seat)


def _wordless_view(snapshot: Snapshot) -> View:
    state = snapshot.state
    return View(
        table=snapshot.table.code,
        game=state.rules.game,
        game_name="",
        rule_set=state.rule_set_name,
        kind=state.settings.kind,
        is_open=state.is_open,
        seq=state.seq,
        round=state.round_number,
        awaiting=awaiting_of(state),
        prompt="",
        limits=_limits(state),
        side_bets={},
        box_count=state.settings.box_count,
        free_boxes=_free_boxes(state),
        dealer_name=state.dealer.name if state.dealer else "",
    )


def prompt_of(state: TableState) -> Message:
    if state.is_stopped:
        return Prompt.WAIT() if state.is_open else Prompt.CLOSED()
    if state.settings.is_switched:
        return Prompt.ON_RATED_PLAY()
    check = pending_check(state)
    return check.question if check else next_step(state)


def _limits(state: TableState) -> Limits:
    its, seats = state.settings, [at for at in state.kept_minimums if place_in(at) == FRONT]
    kept = {box_in(slot): minimum_on(state, slot) for slot in seats}
    return Limits(
        to_decimal(its.min_bet),
        to_decimal(its.max_bet),
        to_decimal(its.min_side_bet),
        to_decimal(its.max_side_bet),
        to_decimal(its.smallest_chip),
        {id_: [*map(to_decimal, own)] for id_, own in state.rules.side_bet_limits.items()},
        {box: to_decimal(least) for box, least in kept.items() if least < its.min_bet},
        its.max_is_for_each_bet,
    )


def _free_boxes(state: TableState) -> list[int]:
    taken = {box for it in state.sittings.values() if it.place == FRONT for box in it.boxes}
    if not state.is_credit:
        in_play = [bet.slot for bet in state.round.bets] if state.round else state.last_bets
        taken.update(state.bets, in_play)
    return [box for box in range(1, state.settings.box_count + 1) if box not in taken]
