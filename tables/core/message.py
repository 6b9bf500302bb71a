"""What is stored in place of English: a sentence's code, and the values to fill it in with."""

from collections.abc import Iterable
from enum import Enum
from functools import reduce
from typing import Self, TypeAlias

from msgspec import Struct, field

from tables.core.money import Money, to_decimal

#: A string is a name or what somebody typed, and is shown as it is. It is never a translation.
Value: TypeAlias = "int | str | Message"
#: The English of each code. Importing `tables.core.sentences` fills it.
SENTENCES: dict[str, str] = {}


class Message(Struct, frozen=True, omit_defaults=True):
    """Make one by calling a `Sentence`."""

    code: str = field(name="sentence")
    values: dict[str, "int | str | Message"] = {}
    amounts: dict[str, int] = {}

    @property
    def english(self) -> str:
        """0.2.0 stored the English itself in place of a code."""
        return SENTENCES.get(self.code, self.code)

    def __str__(self) -> str:
        amounts = {name: to_decimal(cents) for name, cents in self.amounts.items()}
        return self.english.format_map({**self.values, **amounts})


class Sentence(Enum):
    """A sentence that can be stored. Its class and its name make its code, as in `rule.is_bust`."""

    def __init__(self, english: str) -> None:
        self.code = f"{type(self).__name__}.{self.name}".lower()
        SENTENCES[self.code] = english

    @classmethod
    def of(cls, keyword: str) -> Self:
        return cls[keyword.upper()]

    def __call__(self, **values: Value) -> Message:
        amounts = {name: int(value) for name, value in values.items() if isinstance(value, Money)}
        rest = {name: value for name, value in values.items() if name not in amounts}
        return Message(self.code, rest, amounts)

    def __str__(self) -> str:
        return SENTENCES[self.code]


def joined(pair: Sentence, values: Iterable[Value]) -> Value:
    """Makes a list from a sentence that puts a `first` value before a `second`."""
    return reduce(lambda first, second: pair(first=first, second=second), list(values) or [""])
