"""How the rules say no, in a dealer's words."""

from tables.core.money import Money, to_decimal


def gettext_noop(sentence: str) -> str:
    """Marks a sentence for translation, which happens where Django is loaded."""
    return sentence


class Refusal(Exception):
    def __init__(self, sentence: str, /, **values: object) -> None:
        super().__init__(sentence)
        self.sentence = sentence
        self.values = values

    def __str__(self) -> str:
        return self.sentence.format_map(
            {
                name: to_decimal(value) if isinstance(value, Money) else value
                for name, value in self.values.items()
            }
        )
