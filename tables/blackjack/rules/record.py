"""What the log keeps of a round: enough to play it again with nothing else at hand."""

from functools import cached_property
from typing import Any, Literal

import msgspec
from msgspec import Struct

from tables.blackjack.rules.round import Round
from tables.blackjack.rules.ruleset import Rules, rules_for
from tables.blackjack.rules.script import Position, Script, play
from tables.blackjack.rules.settlement import Wager, voided, wagers_of
from tables.blackjack.rules.slots import Slot

#: Either may be keyed or corrected. The first three are for cards, the last three for decisions.
Source = Literal[
    "scanned", "practice", "unread", "keyed", "corrected", "tapped", "implied", "timed_out",
]  # fmt: skip
Flag = Literal[
    "keyed_card", "undo", "cards_moved", "box_changed", "dead_box", "outside_limits",
    "card_discarded", "reshuffled", "impossible_card", "corrected", "void", "sensors_overruled",
    "bet_moved", "mispay",
]  # fmt: skip


class Origin(Struct, frozen=True, array_like=True):
    """How a card or decision came, and the number of the event that brought it."""

    source: Source
    event: int


class RoundRecord(Struct, frozen=True, omit_defaults=True, kw_only=True, dict=True):
    number: int
    game: str
    #: House options that differ from the game's defaults, and the smallest chip.
    options: dict[str, Any]
    script: Script
    #: The sitting that made each bet, where there was one.
    owners: dict[Slot, int] = {}
    card_origins: tuple[Origin, ...] = ()
    side_card_origins: tuple[Origin, ...] = ()
    decision_origins: tuple[Origin, ...] = ()
    flags: tuple[Flag, ...] = ()
    void: str | None = None

    @property
    def rules(self) -> Rules:
        return rules_for(self.game, self.options)

    @cached_property
    def played(self) -> tuple[Position, list[Wager]]:
        position = play(self.rules, self.script)
        return position, wagers_of(position.round)

    def replay(self) -> tuple[Round, list[Wager]]:
        position, wagers = self.played
        round_ = position.round
        if self.void is None:
            return round_, wagers
        wagers = voided(wagers)
        # A void shows the hole card, wherever play had got to.
        if round_.hole == "down" and (hole := self.script.cards[position.hole_index or 0]):
            round_ = msgspec.structs.replace(round_, dealer=(*round_.dealer, hole), hole="turned")
        return round_, wagers


read_record = msgspec.json.Decoder(RoundRecord).decode
