"""Where a table stands. Stored whole in its row, so a restart goes on from the same card.

Face-down cards are kept here and nowhere else. Only `tables.views` may show any of it.
"""

from typing import Literal

import msgspec
from msgspec import Struct, field

from devices.protocol import DeviceStatus
from devices.readings import Action
from tables.machine.commands import Correct, Void
from tables.machine.record import Flag, Origin, RoundRecord, Source
from tables.rules.cards import Card
from tables.rules.round import Bet, Decision
from tables.rules.ruleset import Rules, house_options
from tables.rules.script import Script


class Moment(Struct, frozen=True):
    """When something happened, by the server's clock and, for a reading, by the agent's."""

    server: float
    agent: float | None = None

    def seconds_after(self, earlier: "Moment") -> float:
        # Readings may arrive in a burst long after they were read, so their own clock counts.
        if self.agent is not None and earlier.agent is not None:
            return abs(self.agent - earlier.agent)
        return abs(self.server - earlier.server)


class Drawn(Struct, omit_defaults=True):
    """A card that left the shoe."""

    #: None until somebody reads it.
    card: Card | None
    source: Source
    event: int
    #: Set while the log holds only a commitment to its value.
    salt: str | None = None
    tag: str | None = None
    #: Where the shoe said it went, if the shoe has yet to give its value.
    position: int | None = None


class Choice(Struct, frozen=True):
    decision: Decision
    source: Source
    event: int


class Instruction(Struct, frozen=True, omit_defaults=True):
    """Something for the dealer's hands to do. A positive amount goes to the player."""

    kind: Literal["settle", "adjust", "place_marker", "remove_marker"]
    box: int
    wager: str = ""
    hand: int = 0
    amount: int = 0
    #: Free Bet markers to collect with it.
    markers: int = 0


class Play(Struct, omit_defaults=True, kw_only=True):
    """The round in progress."""

    round_id: int
    number: int
    bets: list[Bet]
    owners: dict[int, int]
    cards: list[Drawn] = []
    side_cards: list[Drawn] = []
    choices: list[Choice] = []
    insurance: dict[int, int] = {}
    insurance_closed: bool = False
    peek: bool | None = None
    hole_turned: bool = False
    flags: list[Flag] = []
    #: Those added, dropped or skipped since the deal began.
    moved_boxes: set[int] = set()
    #: The payments and takings that the dealer has been told of before the round's end.
    settled_early: list[Instruction] = []

    @classmethod
    def from_record(cls, round_id: int, record: RoundRecord) -> "Play":
        script = record.script
        decisions = zip(script.decisions, record.decision_origins, strict=True)
        return cls(
            round_id=round_id,
            number=record.number,
            bets=list(script.bets),
            owners=dict(record.owners),
            cards=_drawn(script.cards, record.card_origins),
            side_cards=_drawn(script.side_cards, record.side_card_origins),
            choices=[Choice(decision, by.source, by.event) for decision, by in decisions],
            insurance=dict(script.insurance),
            insurance_closed=script.insurance_closed,
            peek=script.peek,
            hole_turned=script.hole_turned,
            flags=list(record.flags),
        )

    def script(self) -> Script:
        return Script(
            tuple(self.bets),
            tuple([drawn.card for drawn in self.cards]),
            tuple([drawn.card for drawn in self.side_cards if drawn.card]),
            tuple([choice.decision for choice in self.choices]),
            dict(self.insurance),
            self.insurance_closed,
            self.peek,
            self.hole_turned,
        )

    def flag(self, flag: Flag) -> None:
        if flag not in self.flags:
            self.flags.append(flag)

    def record(self, rules: Rules, void: str | None = None) -> RoundRecord:
        return RoundRecord(
            number=self.number,
            game=rules.game,
            options=house_options(rules),
            script=self.script(),
            owners=self.owners,
            card_origins=tuple(Origin(drawn.source, drawn.event) for drawn in self.cards),
            side_card_origins=tuple(Origin(drawn.source, drawn.event) for drawn in self.side_cards),
            decision_origins=tuple(Origin(choice.source, choice.event) for choice in self.choices),
            flags=tuple(self.flags),
            void=void,
        )


def _drawn(cards: tuple[Card | None, ...], origins: tuple[Origin, ...]) -> list[Drawn]:
    return [Drawn(card, by.source, by.event) for card, by in zip(cards, origins, strict=True)]


class ShoeState(Struct, omit_defaults=True):
    id: int
    number: int
    drawn: int = 0
    #: Discards and earlier rounds' cards. Counting a hidden card could give it away.
    seen: dict[Card, int] = {}
    tags: set[str] = set()
    burned: list[Drawn] = []
    #: Readings that the dealer dropped as repeats of keyed cards.
    dropped: list[Drawn] = []
    is_finished: bool = False


class Asker(Struct, frozen=True):
    identity: str
    name: str


class Call(Struct, frozen=True):
    """The dealer's call, which stands as the asking for the pit's next void or correction."""

    asker: Asker
    round: int
    answered_by: str = ""


class Request(Struct, frozen=True):
    """A void or correction that waits for a second person."""

    number: int
    asker: Asker
    by_pit: bool
    command: Void | Correct
    round: int
    summary: tuple[str, ...]


class Keyed(Struct, frozen=True):
    """Something that the dealer keyed in since the last reading."""

    action: str
    at: float
    link_was_down: bool
    #: The card, if it was shown.
    card: Card | None = None


class Waiting(Struct, frozen=True, omit_defaults=True):
    """A reading that is logged but not yet dealt: a card or a button."""

    drawn: Drawn | None = None
    action: Action | None = None
    from_side_reader: bool = False
    rescans: bool = False


class Hardware(Struct, omit_defaults=True):
    has_agent: bool = False
    is_linked: bool = False
    devices: tuple[DeviceStatus, ...] = ()
    fault: str | None = None
    #: When the link, or a device, last came or went.
    changed_at: float = 0
    last_reading_at: float | None = None
    #: The latest scans, oldest first: "." was read and "x" was not.
    recent_scans: str = ""
    #: Readings may have been lost, and the dealer has yet to check the felt.
    has_gap: bool = False
    #: The dealer keyed things in while readings were on their way, so the two may overlap.
    has_overlap: bool = False
    backlog: list[Waiting] = []
    keyed: list[Keyed] = []
    #: The number of the last reading logged from each recent spool.
    committed: dict[str, int] = {}

    @property
    def has_side_reader(self) -> bool:
        return any(device.role == "side" for device in self.devices)

    @property
    def needs_check(self) -> bool:
        return self.has_gap or self.has_overlap


class Guards(Struct, omit_defaults=True):
    last_scans: dict[str, tuple[Card, Moment]] = {}
    last_press: tuple[str, Moment] | None = None
    #: When a card was last taken as a hit with no key.
    implied_hit: Moment | None = None
    #: When a card last ended a hand, if nothing has happened since.
    hand_ended: Moment | None = None


class Refused(Struct, frozen=True):
    event: int
    at: float
    by: str
    action: str
    reason: str


DEALERS_HISTORY = 0


class Layout(Struct, omit_defaults=True):
    """The bets for the next round."""

    bets: dict[int, Bet] = {}
    #: Earlier states, for undo: by sitting at a credit table, and under DEALERS_HISTORY.
    history: dict[int, list[list[Bet]]] = {}
    #: Boxes that have finished betting or, once the round starts, have answered on insurance.
    ready: list[int] = []


class TableState(Struct, omit_defaults=True, kw_only=True):
    rules: Rules
    rule_set_name: str
    dealer_name: str = ""
    #: What comes next whenever no round is in play.
    stage: Literal["shuffle", "burn", "bets"] = "shuffle"
    shoe: ShoeState | None = None
    shoes_used: int = 0
    layout: Layout = field(default_factory=Layout)
    play: Play | None = None
    last_round: RoundRecord | None = None
    #: Each box's latest bet and who made it, for "same bets".
    last_bets: dict[int, tuple[Bet, int | None]] = {}
    #: What each balance has gained or lost so far over the current round.
    booked: dict[int, int] = {}

    #: Cards that have no place yet, oldest first.
    held: list[Drawn] = []
    #: Why the held cards wait with no question asked: drawn early, or set loose by an undo.
    keeping: Literal["next_card", "undone"] | None = None

    instructions: list[Instruction] = []
    #: What putting an earlier round right left to pay or take, once the round in play is over.
    differences: list[Instruction] = []
    notice: str = ""
    decide_by: float | None = None
    #: Why only the pit can let play go on.
    halt: str = ""
    #: The same, for a card that cannot exist. A correction that removes it lifts this.
    impossible: str = ""
    call: Call | None = None
    request: Request | None = None
    refusals: list[Refused] = []
    #: When the dealer was last refused, since the last alert about it.
    breaches: list[float] = []
    hardware: Hardware = field(default_factory=Hardware)
    guards: Guards = field(default_factory=Guards)

    @property
    def round_number(self) -> int:
        """The round in play, or the one about to be dealt."""
        if self.play:
            return self.play.number
        return self.last_round.number + 1 if self.last_round else 1

    @property
    def is_halted(self) -> bool:
        waits_for_approval = self.request and self.play and self.request.round == self.play.number
        return bool(self.halt or self.impossible or waits_for_approval)


read_state = msgspec.json.Decoder(TableState).decode
