"""Every house option, in an administrator's words."""

from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.blackjack.rules.ruleset import Rules
from tables.wording.sentences import amount_text

GROUPS: list[tuple[Any, dict[str, Any]]] = [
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
            "charlie": _("Cards that make a Charlie"),
            "bets_per_box": _("Bets on one box"),
            "side_bets_per_player": _("Side bets for each player"),
            "round_down": _("Round payouts down to the smallest chip"),
            "insurance_against_ten": _("Insurance against a ten too"),
            "partial_insurance": _("Insurance for less than half the bet"),
            "surrender": _("Surrender"),
        },
    ),
    (
        _("Doubles"),
        {
            "free_double_totals": _("Totals that double free"),
            "paid_doubles": _("Other hands double for a matching bet"),
            "paid_double_totals": _("Paid doubles only on these hard totals"),
            "double_after_split": _("Double after a split"),
            "double_any_cards": _("Double after hitting"),
            "double_for_less": _("Double for less than the bet"),
        },
    ),
    (
        _("Splits"),
        {
            "max_hands": _("Most hands after splitting"),
            "free_splits": _("Free splits"),
            "paid_split_values": _("Pairs that never split free"),
            "resplit_aces": _("Aces split again"),
            "split_aces_draw": _("Split aces play like any hand"),
            "deal_both_split_hands": _("Both split hands get their card at once"),
        },
    ),
]
LABELS = {name: label for _title, group in GROUPS for name, label in group.items()}
HINTS = {
    "charlie": _("So many cards without busting win. Leave it empty for no Charlie."),
    "bets_per_box": _("With 2 or 3, others may bet behind the player who decides."),
    "surrender": _("After the peek. With no hole card, not against an ace."),
    "paid_double_totals": _("Leave it empty for any total, soft ones too."),
    "paid_split_values": _("By card value. An ace is 11."),
}


def name_key(game_or_side_bet: str) -> str:
    return f"names.{game_or_side_bet}"


def line_key(side_bet: str, line: str) -> str:
    return f"paytables.{side_bet}.{line}"


def change_key(option: str, value: object) -> str:
    """How an address names an option set to a value."""
    return f"{option}={','.join(map(str, value)) if isinstance(value, tuple) else value}"


def flattened(rules: Rules) -> dict[str, Any]:
    """One value for each thing that can be set, as the log has them."""
    values = {name: getattr(rules, name) for name in LABELS}
    values[name_key(rules.game)] = rules.name_of(rules.game)
    values["side_bets"] = tuple(map(rules.usual_name_of, rules.paytables))
    for side_bet, lines in rules.paytables.items():
        values[name_key(side_bet)] = rules.name_of(side_bet)
        values[f"side_bet_limits.{side_bet}"] = limits_text(rules, side_bet)
        values |= {line_key(side_bet, line): odds for line, odds in lines.items()}
    return values


def limits_text(rules: Rules, side_bet: str) -> str | None:
    limits = rules.side_bet_limits.get(side_bet)
    return "–".join(map(amount_text, limits)) if limits else None


def label_of(key: str, rules: Rules) -> str:
    match key.split("."):
        case ["side_bets"]:
            return gettext("Side bets")
        case ["names", named]:
            return gettext("Displayed name of {name}").format(name=rules.usual_name_of(named))
        case ["side_bet_limits", side_bet]:
            return gettext("Own limits of {name}").format(name=rules.usual_name_of(side_bet))
        case ["paytables", side_bet, line]:
            bet = rules.side_bet(side_bet)
            return f"{bet.name}: {gettext(bet.line(line).name)}"
    return str(LABELS[key])


def in_words(key: str, value: object) -> str:
    if value is None:
        return gettext("Any") if key == "paid_double_totals" else gettext("None")
    if isinstance(value, bool):
        return gettext("Yes") if value else gettext("No")
    if isinstance(value, tuple):
        return ", ".join(map(str, value)) or gettext("None")
    return str(value)
