"""A form that asks whether an amount is right."""

from django import forms
from django.utils.translation import gettext

from tables.core.refusal import Refusal
from tables.core.sentences import Phrase
from tables.models import Player, Sitting, Table
from tables.pit.forms.table_form import TableForm
from tables.play.store.buy_ins import Questions, questions_about
from tables.wording.sentences import amount_text


class QuestioningForm(TableForm):
    """Puts the console's questions about a buy-in, and takes one tick as the answer to all."""

    _asked: tuple[tuple[int, Questions], ...] = ()

    def ask_about(
        self, amount: int, sitting: Sitting | None, player: Player | None, *, is_cash: bool
    ) -> None:
        """Call it before the buy-in is booked, and `check_answered` after."""
        self._ask(amount, questions_about(self.table, sitting, player, amount, is_cash=is_cash))

    def ask_about_size(self, amount: int | None, table: Table | None = None) -> None:
        if amount:
            table = table or self.table
            self._ask(amount, questions_about(table, None, None, amount, is_cash=False))

    def check_answered(self) -> None:
        """It comes last, so that a refusal or an exclusion is never hidden behind a question."""
        if self._asked and self.data.get("is_right") != self._answer:
            asked = (text for _amount, questions in self._asked for text in questions if text)
            raise Refusal(Phrase.AS_IS, text=" ".join(dict.fromkeys(asked)))

    def _ask(self, amount: int, questions: Questions) -> None:
        if not any(questions):
            return
        self._asked += ((amount, questions),)
        amounts = " + ".join(amount_text(each) for each, _questions in self._asked)
        label = gettext("{amount} is right. Book it.").format(amount=amounts)
        self.fields["is_right"] = forms.ChoiceField(
            label=gettext("Is it right?"),
            required=False,
            choices=[(self._answer, label)],
            widget=forms.RadioSelect({"class": "long choices"}),
        )
        self.order_fields(["is_right"])

    @property
    def _answer(self) -> str:
        """It holds the amounts and the questions, so that the tick lapses if they change."""
        parts = ((amount, *map(bool, questions)) for amount, questions in self._asked)
        return " ".join(str(each) for part in parts for each in part)
