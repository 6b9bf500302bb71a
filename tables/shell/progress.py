"""How far a script gets. Each table's last answer is kept, since the next usually adds a card."""

from functools import cached_property

from msgspec.structs import replace

from tables.rules.ruleset import Rules
from tables.rules.script import Position, Script, play
from tables.rules.settlement import Wager, wagers_of


class Progress:
    def __init__(self, rules: Rules, script: Script, position: Position) -> None:
        self.rules, self.script, self.position = rules, script, position

    @cached_property
    def wagers(self) -> list[Wager]:
        return wagers_of(self.position.round)


_latest: dict[str, Progress] = {}


def progress_of(table_code: str, rules: Rules, script: Script) -> Progress:
    latest = _latest.get(table_code)
    start = None
    if latest and latest.rules == rules:
        if latest.script == script:
            return latest
        start = latest.position if _only_adds_to(latest.script, script) else None
    progress = _latest[table_code] = Progress(rules, script, play(rules, script, start))
    return progress


def _only_adds_to(earlier: Script, script: Script) -> bool:
    cards, decisions = (
        script.cards[: len(earlier.cards)],
        script.decisions[: len(earlier.decisions)],
    )
    return replace(script, cards=cards, decisions=decisions) == earlier
