"""Every house option, in an administrator's words."""

from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.office.forms import Words
from tables.rules.ruleset import USUAL_NAMES, Rules
from tables.rules.side_bets import SIDE_BETS

GROUPS: list[tuple[Words, dict[str, Words]]] = [
    (
        _("Shoe"),
        {
            "decks": _("Decks"),
            "shuffle_at_percent": _("Percent dealt, if no cut card"),
            "shuffle_every_round": _("Shuffle before every round"),
            "continuous_shuffler": _("Continuous shuffler"),
            "burn_after_shuffle": _("Burn a card after a shuffle"),
            "burn_on_dealer_change": _("Burn a card when the dealer changes"),
            "offer_exposed_card": _("Offer an exposed card to the next hand"),
        },
    ),
    (
        _("Dealer"),
        {
            "hole_card": _("Hole card, with a peek"),
            "dealer_hits_soft_17": _("Dealer hits soft 17"),
            "dealer_22_pushes": _("Dealer 22 pushes"),
            "original_bets_only": _("A late dealer blackjack takes original bets only"),
        },
    ),
    (
        _("Paying"),
        {
            "blackjack_pays": _("Blackjack pays"),
            "side_bets_per_player": _("Side bets for each player"),
            "round_down": _("Round payouts down to the smallest chip"),
            "insurance_against_ten": _("Insurance against a ten too"),
            "partial_insurance": _("Insurance for less than half the bet"),
            "surrender": _("Late surrender"),
        },
    ),
    (
        _("Doubles and splits"),
        {
            "free_double_totals": _("Totals that double free"),
            "max_hands": _("Most hands after splitting"),
            "paid_doubles": _("Any other two cards double for a matching bet"),
            "double_after_split": _("Double after a split"),
            "free_splits": _("Free splits, except ten-value cards"),
            "resplit_aces": _("Aces split again"),
            "split_aces_draw": _("Split aces play like any hand"),
            "deal_both_split_hands": _("Both split hands get their card at once"),
        },
    ),
]
LABELS = {name: label for _title, group in GROUPS for name, label in group.items()}


def name_key(game_or_side_bet: str) -> str:
    return f"names.{game_or_side_bet}"


def line_key(side_bet: str, line: str) -> str:
    return f"paytables.{side_bet}.{line}"


def flattened(rules: Rules) -> dict[str, Any]:
    """One value for each thing that can be set, as the form and the log have them."""
    values = {name: getattr(rules, name) for name in LABELS}
    values[name_key(rules.game)] = rules.name_of(rules.game)
    for side_bet, lines in rules.paytables.items():
        values[name_key(side_bet)] = rules.name_of(side_bet)
        values |= {line_key(side_bet, line): odds for line, odds in lines.items()}
    return values


def label_of(key: str) -> str:
    match key.split("."):
        case ["names", named]:
            return gettext("Displayed name of {name}").format(name=USUAL_NAMES[named])
        case ["paytables", side_bet, line_id]:
            line = next(line for line in SIDE_BETS[side_bet].lines if line.id == line_id)
            return f"{USUAL_NAMES[side_bet]}: {gettext(line.name)}"
    return str(LABELS[key])


def in_words(value: object) -> str:
    if isinstance(value, bool):
        return gettext("Yes") if value else gettext("No")
    if isinstance(value, tuple):
        return ", ".join(map(str, value)) or gettext("None")
    return str(value)
