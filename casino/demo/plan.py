"""What a demo was asked for."""

from msgspec import Struct

from tables.blackjack.rules.presets import PRESETS, Preset

#: The seat that robots leave free at a balance table.
VISITORS_BOX = 4
#: What two of the robots' tables deal, by game. The first four tables always have the usual rules.
OTHER_FELTS = {"free_bet": "las_vegas_free_bet", "classic": "six_to_five"}


class Plan(Struct, frozen=True):
    url: str
    tables: int
    robots: int
    pace: float
    seed: int
    rounds: int | None
    separate_duties: bool = False
    fewer_keys: bool = False
    behind: bool = False

    @property
    def codes(self) -> list[str]:
        return [f"T{number}" for number in range(1, self.tables + 1)]

    @property
    def robot_codes(self) -> list[str]:
        return self.codes[self.tables - self.robots :]

    @property
    def has_a_past(self) -> bool:
        """A demo that has no robots, or that ends, is run for its real records alone."""
        return self.robots > 0 and self.rounds is None

    def game_at(self, code: str) -> str:
        return "free_bet" if self.codes.index(code) % 2 == 0 else "classic"

    def felt_at(self, code: str) -> Preset:
        game = self.game_at(code)
        felt = PRESETS[OTHER_FELTS[game] if code in self._later_robots[:2] else game]
        if self.behind or code == self.crowded_table:
            return Preset(f"{felt.name}, three to a box", game, felt.options | {"bets_per_box": 3})
        return felt

    @property
    def crowded_table(self) -> str | None:
        return next((it for it in self._later_robots if it != self.sensed_table), None)

    @property
    def counters_table(self) -> str | None:
        """The first robot's table that no visitor can join, and that deals to a cut card."""
        chip_tables = (code for code in self.robot_codes if not self.is_credit(code))
        return next((it for it in chip_tables if self.game_at(it) == "free_bet"), None)

    @property
    def sensed_table(self) -> str | None:
        """The table with RFID chips. Not the card counter's, which deals too fast for a reader."""
        chip_tables = (code for code in self._later_robots if not self.is_credit(code))
        return next((it for it in chip_tables if it != self.counters_table), None)

    @property
    def _later_robots(self) -> list[str]:
        return self.codes[max(4, self.tables - self.robots) :]

    def is_credit(self, code: str) -> bool:
        """Robots' tables go two credit, two chip, so that each game is played both ways."""
        return code in self.robot_codes and self.robot_codes.index(code) % 4 < 2
