"""What a file leaves open, such as its encoding or a word's meaning, and what the user has said."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from msgspec import Struct

from tables.core.refusal import Refusal

#: A column that is read as the wrong one may have a new word in every row.
MOST_ASKED = 100


class Topic(StrEnum):
    """Each is an option of `cutcard import`, and begins the name of a field on the page."""

    ENCODING = "encoding"
    SHEET = "sheet"
    HEADER = "header"
    COLUMN = "column"
    WORD = "word"
    DATES = "dates"


class Answer(Struct, frozen=True):
    topic: Topic
    #: The column or the word, for those topics.
    about: str
    text: str


class Question(Struct):
    topic: Topic
    about: str
    label: str
    #: The answers that are offered, each with its label.
    options: Mapping[str, str]
    answer: str = ""
    #: The option that is taken if there is no answer.
    assumed: str = ""
    #: The file cannot be imported until this is answered.
    is_open: bool = False

    @property
    def assumed_label(self) -> str:
        return self.options.get(self.assumed, "")

    @property
    def choices(self) -> list[tuple[str, str]]:
        """The options other than the one that is assumed."""
        return [each for each in self.options.items() if each[0] != self.assumed]


class Unclear(Refusal):
    """A refusal that the answer to a question would lift."""

    def __init__(self, question: Question, sentence: str, /, **values: object) -> None:
        super().__init__(sentence, **values)
        self.is_repeat, question.is_open = question.is_open, True


class Questions:
    """Holds the user's answers, and collects the questions as the file is read."""

    def __init__(self, answers: Iterable[Answer] = ()) -> None:
        self.answers = list(answers)
        self._asked: dict[tuple[Topic, str], Question] = {}

    @property
    def asked(self) -> list[Question]:
        return list(self._asked.values())

    def answer(self, topic: Topic) -> str:
        return next((each.text for each in self.answers if each.topic == topic), "")

    def answers_about(self, topic: Topic) -> list[tuple[str, str]]:
        return [(each.about, each.text) for each in self.answers if each.topic == topic]

    def offer(self, question: Question) -> Question:
        """Return the question as it was first offered."""
        key = question.topic, question.label.casefold()
        if len(self._asked) < MOST_ASKED:
            self._asked.setdefault(key, question)
        return self._asked.get(key, question)


def match_key(text: str) -> str:
    """One key for "Card No.", "card_no" and "CARD NO". A sign such as "-" is its own key."""
    return "".join(filter(str.isalnum, text.casefold())) or text
