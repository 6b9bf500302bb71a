"""A warning about a table's limits, for whoever sets them."""

from django.utils.translation import gettext_noop as _

from tables.blackjack.rules.ruleset import Rules
from tables.core.money import Money, in_chips
from tables.machine.facts import Settings
from tables.wording.sentences import say


def rounding_warning(settings: Settings, rules: Rules) -> str:
    """The odds leave rounding out, and on a bet of a few chips it can outweigh the house edge."""
    if settings.rule_set_id is None:
        return ""
    bet, chip = settings.min_bet, rules.smallest_chip
    shares = [(_("a blackjack pays {paid}, not {exact}"), *rules.blackjack_odds)]
    if rules.surrender:
        shares.append((_("a surrender gets back {paid}, not {exact}"), 1, 2))
    gifts = [
        say(sentence, paid=Money(paid), exact=Money(bet * times // over))
        for sentence, times, over in shares
        if (paid := in_chips(bet * times, over, chip, down=rules.round_down)) * over > bet * times
    ]
    sentence = _("On the minimum bet {gifts}. Rounding up to a chip can cost the house its edge.")
    return say(sentence, gifts="; ".join(gifts)) if gifts else ""
