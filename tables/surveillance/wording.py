"""A verdict in sentences, for the pages and the PDF. Also their template filters."""

from django import template
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy, ngettext

from tables.blackjack.assessing.verdict import Look, Spread, Verdict
from tables.blackjack.assessing.visit import RoundId
from tables.pit.players.habits import choice_name, habits_in
from tables.wording.rounds import card_text
from tables.wording.sentences import amount_text

register = template.Library()
register.filter(choice_name)
register.filter(habits_in)

CAUTION = gettext_lazy(
    "A finding is a reason to look, not proof. Counting cards is not cheating. "
    "Only choices are judged, never winnings."
)
#: Past this, the method's own assumptions are the larger doubt.
MOST_ONE_IN = 1_000_000
_FOUND = {
    "counting": gettext_lazy("Bets with the count"),
    "hole_card": gettext_lazy("Plays as if seeing the hole card"),
}
_KINDS = {"counting": gettext_lazy("Counting"), "hole_card": gettext_lazy("Hole card")}
_OUTCOMES = {
    "nothing_found": gettext_lazy("Nothing found"),
    "too_few_hands": gettext_lazy("Too few hands"),
    "not_possible": gettext_lazy("Does not apply"),
}


@register.filter
def mistake_cost(verdict: Verdict) -> str:
    return f"{verdict.mistake_cost:.2%}" if verdict.has_chosen else gettext("Only behind")


@register.filter
def signed_percent(fraction: float) -> str:
    return f"{fraction:+z.1%}".replace("-", "−")


@register.filter
def kind_name(kind: str) -> str:
    return str(_KINDS[kind])


@register.filter
def outcome(look: Look) -> str:
    return str(_FOUND[look.kind] if look.outcome == "found" else _OUTCOMES[look.outcome])


@register.filter
def one_in(chance: float) -> str:
    if chance < 1 / MOST_ONE_IN:
        return gettext("less than 1 in {number:,}").format(number=MOST_ONE_IN)
    return gettext("at most 1 in {number:,}").format(number=int(float(f"{1 / chance:.2g}")))


@register.filter
def grounds(look: Look) -> str:
    if look.outcome == "not_possible":
        if look.kind == "counting":
            return gettext("No shoe was dealt far enough to count.")
        return gettext("No choice was made over a hole card.")
    rounds = ngettext("From {count:,} round.", "From {count:,} rounds.", look.rounds)
    if look.outcome != "found":
        return rounds.format(count=look.rounds)
    chance = gettext("The chance that an honest player would ever play like this is {chance}.")
    return f"{rounds.format(count=look.rounds)} {chance.format(chance=one_in(look.chance))}"


@register.filter
def conduct(verdict: Verdict, look: Look) -> str:
    """What the player did to earn a finding, and what that was worth to them."""
    if look.kind == "counting" and verdict.spread:
        return _how_they_bet(verdict.spread, verdict.worth.timing(verdict.flags))
    if look.kind == "hole_card" and verdict.tell_count:
        return ngettext(
            "The player made {count:,} choice that was wrong against the dealer's up card and "
            "right against the hole card. Knowing that card would be worth about {gain} to them.",
            "The player made {count:,} choices that were wrong against the dealer's up card and "
            "right against the hole card. Knowing that card would be worth about {gain} to them.",
            verdict.tell_count,
        ).format(count=verdict.tell_count, gain=_money(verdict.worth.seeing))
    return ""


def _how_they_bet(spread: Spread, gain: float) -> str:
    best, rest = spread.best, spread.rest
    if (best.played, rest.played) == (best.rounds, rest.rounds):
        sentence = gettext(
            "Over {shoes:,} shoes, the player bet {high} on average in the {best:,} rounds when "
            "the cards left were best for them, and {low} in the other {rest:,}."
        )
    else:
        sentence = gettext(
            "Over {shoes:,} shoes, the player played {best_played:,} of the {best:,} rounds when "
            "the cards left were best for them, betting {high} on average, and {rest_played:,} "
            "of the other {rest:,}, betting {low}."
        )
    did = sentence.format(
        shoes=spread.shoes,
        best=best.rounds,
        best_played=best.played,
        high=_money(best.average),
        rest=rest.rounds,
        rest_played=rest.played,
        low=_money(rest.average),
    )
    worth = gettext("That timing was worth about {gain} to them.").format(gain=_money(gain))
    return f"{did} {worth}"


@register.filter
def bets_behind(verdict: Verdict) -> str:
    worth = verdict.worth
    count = ngettext(
        "The player bet behind on {count:,} hand of {hands:,}.",
        "The player bet behind on {count:,} hands of {hands:,}.",
        worth.hands_behind,
    ).format(count=worth.hands_behind, hands=worth.hands)
    if round(worth.played_by_others) < 0:
        play = gettext("The way others played those gained the player about {amount}.")
    else:
        play = gettext("The way others played those cost the player about {amount}.")
    counted = gettext("That is counted in the edge, and is no mistake or skill of theirs.")
    return f"{count} {play.format(amount=_money(abs(worth.played_by_others)))} {counted}"


def _money(cents: float) -> str:
    return amount_text(round(cents), symbol=True)


@register.filter
def players_edge(verdict: Verdict) -> str:
    edge, margin = -verdict.house_edge, verdict.margin
    if margin is None:
        return signed_percent(edge)
    return gettext("{edge} ({low} to {high})").format(
        edge=signed_percent(edge),
        low=signed_percent(edge - margin),
        high=signed_percent(edge + margin),
    )


@register.filter
def cards(text: str) -> str:
    return " ".join(map(card_text, text.split()))


@register.filter
def cents(amount: float) -> int:
    return round(amount)


@register.filter
def replay(round_: RoundId) -> str:
    table, _dash, number = str(round_).rpartition("-")
    return reverse("audit-round", args=[table, number])
