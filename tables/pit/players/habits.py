"""A player's costliest habits, in words."""

from django.utils.translation import gettext, gettext_lazy

from tables.blackjack.assessing.verdict import CostlyHabit, Verdict, read_verdict
from tables.models import Assessment, Player

_CHOICES = {
    "hit": gettext_lazy("Hits"),
    "stand": gettext_lazy("Stands"),
    "double": gettext_lazy("Doubles"),
    "double_for_less": gettext_lazy("Doubles for less"),
    "split": gettext_lazy("Splits"),
    "surrender": gettext_lazy("Surrenders"),
    "insurance": gettext_lazy("Insures"),
    "even_money": gettext_lazy("Takes even money"),
}
_HANDS = {
    "hard": gettext_lazy("hard {total}"),
    "soft": gettext_lazy("soft {total}"),
    "pair": gettext_lazy("{card}-{card}"),
}


def habits_of(player: Player) -> list[tuple[str, int, int]]:
    """A player's costliest habits, over all their play that has been assessed."""
    row = Assessment.objects.filter(player=player.person_id).exclude(figures="").first()
    return habits_in(read_verdict(row.figures)) if row else []


def habits_in(verdict: Verdict) -> list[tuple[str, int, int]]:
    """Each habit in words, with how often it happened and what it cost."""
    return [(_habit_text(each), each.times, round(each.cost)) for each in verdict.habits]


def choice_name(choice: str) -> str:
    return str(_CHOICES[choice])


def _habit_text(costly: CostlyHabit) -> str:
    habit, up_cards = costly.habit, ", ".join(map(_card, costly.up_cards))
    took = choice_name(habit.took)
    if not habit.hand:
        return gettext("{took} against {up_cards}").format(took=took, up_cards=up_cards)
    hand = str(_HANDS[habit.hand]).format(total=habit.total, card=_card(habit.total))
    if habit.is_free:
        hand = gettext("{hand}, a free hand,").format(hand=hand)
    return gettext("{took} on {hand} against {up_cards}, where best play {best}").format(
        took=took, hand=hand, up_cards=up_cards, best=choice_name(habit.best).lower()
    )


def _card(value: int) -> str:
    return "A" if value == 11 else str(value)
