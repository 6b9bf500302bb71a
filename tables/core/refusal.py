"""How a rule says no."""

from typing import Any, overload

from tables.core.message import Message, Sentence, Value
from tables.core.money import Money, to_decimal


def gettext_noop(sentence: str) -> str:
    """Marks a sentence for translation, which happens where Django is loaded."""
    return sentence


class Uncoded(Sentence):
    """What is stored for a refusal that has no `Sentence`, so that its English is not."""

    REFUSAL = gettext_noop("That cannot be done.")


class Refusal(Exception):
    """One that can reach a log or a row has a `Sentence`. A page's own may have plain English."""

    #: As in HTTP.
    status = 409

    @overload
    def __init__(self, sentence: Sentence, /, **values: Value) -> None: ...
    @overload
    def __init__(self, sentence: str, /, **values: object) -> None: ...
    def __init__(self, sentence: Sentence | str, /, **values: Any) -> None:
        super().__init__(sentence)
        self.sentence = sentence
        self.values = values

    @property
    def message(self) -> Message:
        """The refusal as it is stored."""
        if isinstance(self.sentence, str):
            return Uncoded.REFUSAL()
        return self.sentence(**self.values)

    def __str__(self) -> str:
        return str(self.sentence).format_map(
            {
                name: to_decimal(value) if isinstance(value, Money) else value
                for name, value in self.values.items()
            }
        )
