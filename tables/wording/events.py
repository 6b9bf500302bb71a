"""An event's sentence, filled in from its fields as their annotations say."""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from typing import Any, cast, get_type_hints

from django.db.models import TextChoices
from msgspec.structs import asdict

from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.slots import slot_at, slot_label
from tables.core.actor import Role
from tables.core.event import Event
from tables.core.message import Message, Sentence
from tables.core.money import Money
from tables.core.sentences import Part
from tables.machine.events import SensorFinding
from tables.machine.sensed import spot_name
from tables.models import Casino, Consent, LedgerEntry
from tables.models.entered_late import LineKind
from tables.models.ledger import Account, PaperKind
from tables.wording.rounds import SOURCES, bet_text, card_text
from tables.wording.sentences import say, text_of


def sentence_of(event: Event, rules: Rules | None = None) -> str:
    """The `rules` of its round give side bets the names that they had."""
    return say(event.wording(), **_values_of(event, rules)).strip()


def message_of(event: SensorFinding, rules: Rules) -> Message:
    return cast(Sentence, event.wording())(**_values_of(event, rules))


def _values_of(event: Event, rules: Rules | None) -> dict[str, Any]:
    marks, sentence = _marks_of(type(event)), str(event.wording())
    values: dict[str, Any] = asdict(event) | event.values(rules)
    if "place" in values and "box" in values:
        values["box"] = slot_label(slot_at(values["box"], values["place"]))
    return {
        name: _SHOWN_AS[marks[name]](value, rules) if name in marks else _plain(value, rules)
        for name, value in values.items()
        if f"{{{name}}}" in sentence
    }


def keyword_text(keyword: str) -> str:
    """Writes a command or the like, such as `cash_out`, as words."""
    return keyword.replace("_", " ")


def time_text(at: float) -> str:
    return f"{datetime.fromtimestamp(at, Casino.current().zone):%H:%M:%S}"


def moment_text(at: datetime) -> str:
    return f"{at.astimezone(Casino.current().zone):%Y-%m-%d %H:%M}"


def _label(choices: type[TextChoices]) -> Callable[[str, object], str]:
    return lambda value, _rules: choices(value).label.lower()


_SHOWN_AS: dict[str, Callable[[Any, Rules | None], object]] = {
    "amount": lambda cents, _rules: "–" if cents is None else Money(cents),
    "card": lambda card, _rules: card_text(card) if card else say(Part.FACE_DOWN),
    "keyword": lambda word, _rules: keyword_text(word),
    "source": lambda source, _rules: SOURCES[source],
    "spot": spot_name,
    "time": lambda at, _rules: time_text(at),
    "moment": lambda at, _rules: moment_text(at),
    "purpose": lambda purpose, _rules: LedgerEntry.Kind(purpose).label,
    "account": _label(Account),
    "consent": _label(Consent.Change),
    "line": _label(LineKind),
    "paper": _label(PaperKind),
    "role": _label(Role),
}


@cache
def _marks_of(kind: type[Event]) -> dict[str, str]:
    hints = get_type_hints(kind, include_extras=True).items()
    return {name: hint.__metadata__[0] for name, hint in hints if hasattr(hint, "__metadata__")}


def _plain(value: object, rules: Rules | None) -> object:
    if isinstance(value, list | tuple):
        between = ", " if all(isinstance(each, int) for each in value) else "; "
        return between.join(text_of(_plain(each, rules)) for each in value)
    return bet_text(value, rules) if isinstance(value, Bet) else "" if value is None else value
