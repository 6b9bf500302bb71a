"""What the words in a column mean: yes or no, a role, a kind of table."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext_lazy as lazy
from django.utils.translation import gettext_noop as _

from tables.importing.questions import Question, Questions, Topic, Unclear, match_key
from tables.importing.spreadsheet import Row
from tables.wording.sentences import say

YES, NO = "yes", "no"


class Vocabulary(NamedTuple):
    #: Each meaning, and its label.
    meanings: Mapping[str, object]
    #: For a meaning, the other words that say it.
    synonyms: Mapping[str, str]
    #: The refusal of any other word, which may name {text} and {column}.
    unknown: str


YES_OR_NO = Vocabulary(
    {YES: lazy("Yes"), NO: lazy("No")},
    {YES: "y,true,t,1,x,✓,✔", NO: "n,false,f,0,none,-"},
    _("“{text}” under “{column}” is not yes or no. Say what it means."),
)


def yes_or_no(yes: str, no: str) -> Vocabulary:
    """With the further words that say yes and no in one column."""
    usual = YES_OR_NO.synonyms
    return YES_OR_NO._replace(synonyms={YES: f"{usual[YES]},{yes}", NO: f"{usual[NO]},{no}"})


class WordColumn:
    """Reads one column. A word means what the user has said, and otherwise what it usually does."""

    def __init__(self, column: str, vocabulary: Vocabulary, questions: Questions) -> None:
        self._column, self._unknown, self._questions = column, vocabulary.unknown, questions
        self._options = {meaning: str(label) for meaning, label in vocabulary.meanings.items()}
        synonyms = ((word, to) for to, it in vocabulary.synonyms.items() for word in it.split(","))
        own = ((word, to) for to, label in self._options.items() for word in (label, to))
        self._usual = {match_key(word): meaning for word, meaning in (*synonyms, *own)}
        self._said = {
            match_key(word): self._usual[match_key(meaning)]
            for word, meaning in questions.answers_about(Topic.WORD)
            if match_key(meaning) in self._usual
        }
        self._read: dict[str, str] = {}

    def meaning_in(self, row: Row) -> str | None:
        """None if the cell is empty."""
        if (text := row.cells.get(self._column)) is None:
            return None
        if text not in self._read:
            self._read[text] = self._meaning_of(text)
        return self._read[text]

    def known_meaning(self, text: str) -> str | None:
        """None if it would have to be asked."""
        return self._said.get(match_key(text)) or self._usual.get(match_key(text))

    def _meaning_of(self, text: str) -> str:
        key = match_key(text)
        if key in self._usual and key not in self._said:
            return self._usual[key]
        values = {"text": text[:40], "column": self._column}
        label = say(_("“{text}” under “{column}” means"), **values)
        question = Question(Topic.WORD, text, label, self._options, self._said.get(key, ""))
        question = self._questions.offer(question)
        if key not in self._said:
            raise Unclear(question, self._unknown, **values)
        return self._said[key]
