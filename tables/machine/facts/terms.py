"""A table's settings, now and to come."""

from tables.blackjack.rules.ruleset import Rules
from tables.machine.facts.basics import Fact, Person


class Settings(Fact, frozen=True):
    """The table's own columns, by the same names."""

    kind: str
    #: None at a rated table.
    rule_set_id: int | None
    min_bet: int
    max_bet: int
    min_side_bet: int
    max_side_bet: int
    smallest_chip: int
    box_count: int
    decision_seconds: int
    reread_ms: int
    double_tap_ms: int
    late_key_ms: int
    stands_by_itself: bool = False
    seats_decide: bool = False
    large_bet_minimums: int = 20
    pit: str = ""
    game: str = ""
    edge: int = 0
    pace: int = 0
    max_is_for_each_bet: bool = False
    is_switched: bool = False


class NextTerms(Fact, frozen=True):
    """Settings and rules that wait for the end of the round, and who chose them."""

    settings: Settings
    rules: Rules
    rule_set_name: str
    by: Person
    role: str
    players_keep_minimum: bool = False
