"""A sentence kept in its parts, to be translated and filled in when it is shown."""

from msgspec import Struct

from tables.core.money import Money, to_decimal


class Words(Struct, frozen=True, omit_defaults=True):
    sentence: str
    values: dict[str, "int | str | Words"] = {}
    amounts: dict[str, int] = {}

    def __str__(self) -> str:
        amounts = {name: to_decimal(cents) for name, cents in self.amounts.items()}
        return self.sentence.format_map({**self.values, **amounts})


def words(sentence: str, /, **values: object) -> Words:
    amounts = {name: int(value) for name, value in values.items() if isinstance(value, Money)}
    rest = {
        name: value if isinstance(value, int | Words) else str(value)
        for name, value in values.items()
        if name not in amounts
    }
    return Words(sentence, rest, amounts)


def verbatim(text: str) -> Words:
    """What somebody typed, which may hold braces of its own."""
    return Words("{text}", {"text": text})
