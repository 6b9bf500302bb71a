"""The sentences of the rules card, the felt's legend and the sign."""

from collections.abc import Callable, Iterable, Iterator

from django.utils.translation import gettext as _

from tables.blackjack.rules.ruleset import Rules
from tables.core.message import joined
from tables.core.sentences import Phrase
from tables.play.screen_data.card_terms import CardTerms
from tables.wording.sentences import text_of


def sections(rules: Rules, terms: CardTerms) -> dict[str, list[str]]:
    """By title. A section with nothing to say is left out."""
    every = {
        _("The game"): _game(rules, terms),
        _("The dealer"): _dealer(rules),
        _("Doubling"): _doubling(rules),
        _("Splitting"): _splitting(rules),
        _("Free Bet markers"): _markers(rules),
        _("Insurance and surrender"): _insurance_and_surrender(rules),
        _("Side bets"): _side_bets(rules),
        _("Betting behind"): _betting_behind(rules, terms.max_is_for_each_bet),
    }
    return {title: written for title, sentences in every.items() if (written := list(sentences))}


def legend(rules: Rules, terms: CardTerms) -> Iterator[str]:
    wins, to = rules.blackjack_odds
    yield _("Blackjack pays {wins} to {to}").format(wins=wins, to=to)
    yield _("Dealer hits soft 17") if rules.dealer_hits_soft_17 else _("Dealer stands on all 17s")
    if rules.dealer_22_pushes:
        yield _("Dealer 22 pushes")
    if rules.charlie:
        yield _("{cards}-card Charlie wins").format(cards=rules.charlie)
    if not rules.hole_card and not rules.gives_markers:
        yield _("No hole card")
    if rules.bets_per_box > 1:
        yield _("Up to {count} bets on a box").format(count=rules.bets_per_box)
    if terms.stands_by_itself:
        yield _("Hard 17 or more stands by itself")
    yield _("Insurance pays 2 to 1")


def _game(rules: Rules, terms: CardTerms) -> Iterator[str]:
    wins, to = rules.blackjack_odds
    yield _("Get closer to 21 than the dealer. Over 21 you are bust, and lose at once.")
    yield _("Pictures count 10. An ace counts 11, or 1 if that would bust the hand.")
    yield _("A win pays 1 to 1. Equal totals push: your bet comes back.")
    yield _(
        "Blackjack is an ace and a ten-value card as your first two, and pays {wins} to {to}."
    ).format(wins=wins, to=to)
    yield _("You may play up to three boxes.")
    yield from _standing(rules, terms)
    if rules.charlie:
        yield _(
            "A hand of {cards} cards that has not bust is a Charlie. It stands, and wins 1 to 1 "
            "unless the dealer has blackjack."
        ).format(cards=rules.charlie)
    if rules.continuous_shuffler:
        shoe = _("Decks: {decks}, in a continuous shuffler.")
    elif rules.shuffle_every_round:
        shoe = _("Decks: {decks}, shuffled before every round.")
    else:
        shoe = _("Decks: {decks}, dealt to a cut card.")
    yield shoe.format(decks=rules.decks)
    if rules.round_down:
        yield _("A payout that the smallest chip cannot make is rounded down.")
    else:
        yield _("A payout that the smallest chip cannot make is rounded in your favour.")


def _standing(rules: Rules, terms: CardTerms) -> Iterator[str]:
    if not terms.stands_by_itself:
        yield _("Any 21 stands by itself.")
    else:
        yield _("Any 21 stands by itself, and so does hard 17 or more, except two nines.")
        if rules.some_splits_are_free:
            yield _("Under 21, a hand with only Free Bet markers on it waits for your decision.")
        yield _("To play on, tell the dealer before the next card or decision.")
    if terms.decision_seconds:
        yield _("Seconds for each decision: {seconds}. When they run out, the hand stands.").format(
            seconds=terms.decision_seconds
        )


def _dealer(rules: Rules) -> Iterator[str]:
    if rules.dealer_hits_soft_17:
        yield _("The dealer draws to 16, and hits soft 17.")
    else:
        yield _("The dealer draws to 16, and stands on every 17.")
    if rules.dealer_22_pushes and rules.charlie:
        yield _("A dealer 22 pushes every hand still standing. Blackjack and a Charlie still win.")
    elif rules.dealer_22_pushes:
        yield _("A dealer 22 pushes every hand still standing. Blackjack still wins.")
    yield _("A dealer blackjack pushes your blackjack, and beats every other hand.")
    if rules.hole_card:
        yield _("With an ace or ten-value card up, the dealer peeks for blackjack before you act.")
    elif rules.original_bets_only:
        yield _("There is no hole card. A dealer blackjack takes only your original bet.")
    else:
        yield _("There is no hole card. A dealer blackjack takes every bet that you paid for.")


def _doubling(rules: Rules) -> Iterator[str]:
    pays = _has_paid_doubles(rules)
    if not (pays or rules.free_double_totals):
        yield _("There is no doubling.")
        return
    if rules.free_double_totals:
        if rules.double_any_cards:
            sentence = _("Double free on two or more cards that total {totals}, with no ace.")
        else:
            sentence = _("Double free on two cards that total {totals}, with no ace.")
        yield sentence.format(totals=_any_of(rules.free_double_totals))
    if pays:
        yield _paid_doubles(rules)
    yield _("A double takes exactly one card.")
    if rules.double_after_split:
        yield _("You may double after a split.")
    else:
        yield _("You may not double after a split.")


def _paid_doubles(rules: Rules) -> str:
    """Each list has a sentence for two cards and one for more, and then the same for less."""
    if rules.paid_double_totals:
        sentences = [
            _("Double on two cards that total hard {totals}, for a matching bet."),
            _("Double on two or more cards that total hard {totals}, for a matching bet."),
            _("Double on two cards that total hard {totals}, for any amount up to your bet."),
            _(
                "Double on two or more cards that total hard {totals}, "
                "for any amount up to your bet."
            ),
        ]
    elif rules.free_double_totals:
        sentences = [
            _("Double on any other two cards for a matching bet."),
            _("Double on any other two or more cards for a matching bet."),
            _("Double on any other two cards for any amount up to your bet."),
            _("Double on any other two or more cards for any amount up to your bet."),
        ]
    else:
        sentences = [
            _("Double on any two cards for a matching bet."),
            _("Double on any two or more cards for a matching bet."),
            _("Double on any two cards for any amount up to your bet."),
            _("Double on any two or more cards for any amount up to your bet."),
        ]
    sentence = sentences[rules.double_any_cards + 2 * rules.double_for_less]
    return sentence.format(totals=_any_of(rules.paid_double_totals or ()))


def _splitting(rules: Rules) -> Iterator[str]:
    yield _("Split two cards of equal value, to at most {hands} hands.").format(
        hands=rules.max_hands
    )
    if not rules.some_splits_are_free:
        yield _("A split takes a matching bet.")
    elif rules.paid_split_values:
        yield _("A split is free, except of {pairs}, which takes a matching bet.").format(
            pairs=_any_of(rules.paid_split_values, _pair_name)
        )
    else:
        yield _("Every split is free.")
    if rules.max_hands > 2:
        yield _("Aces may be split again.") if rules.resplit_aces else _("Aces split only once.")
    if rules.split_aces_draw:
        yield _("Split aces play like any other hand.")
    else:
        yield _("Split aces get one card each.")
    yield _("On a split hand, an ace and a ten-value card are 21, not blackjack.")


def _markers(rules: Rules) -> Iterator[str]:
    if rules.gives_markers:
        yield _("A free split or double gets a Free Bet marker, worth your original bet.")
        yield _("If the hand wins, the marker is paid like a bet. Otherwise it costs nothing.")


def _insurance_and_surrender(rules: Rules) -> Iterator[str]:
    if rules.insurance_against_ten:
        yield _("Insurance is offered against an ace or a ten-value card.")
    else:
        yield _("Insurance is offered against an ace.")
    if rules.partial_insurance:
        yield _("It is any amount up to half your bet, and pays 2 to 1 on a dealer blackjack.")
    else:
        yield _("It is half your bet, and pays 2 to 1 on a dealer blackjack.")
    if rules.offers_even_money:
        yield _("With blackjack against an ace, you may take even money instead: 1 to 1 at once.")
    if rules.surrender and rules.hole_card:
        yield _("As your first decision, after the peek, you may surrender for half your bet back.")
    elif rules.surrender:
        yield _("As your first decision you may surrender for half your bet back.")
        yield _("You may not surrender against an ace. A dealer blackjack does not undo it.")
    else:
        yield _("There is no surrender.")


def _side_bets(rules: Rules) -> Iterator[str]:
    if not rules.paytables:
        return
    if len(rules.paytables) > rules.side_bets_per_player:
        yield _("Choose up to {count}. The choice holds for all your boxes.").format(
            count=rules.side_bets_per_player
        )
    yield _("A side bet needs a main bet on its box.")
    yield _("Only the best line pays, and your stake comes back on top.")
    bets = [rules.side_bet(side_bet) for side_bet in rules.paytables]
    looked_at = {bet.looks_at for bet in bets}
    measures = {measure.name for bet in bets for measure in bet.measures}
    if "box_and_side_cards" in looked_at:
        yield _("The three side cards come from a separate deck, shuffled for each round.")
    if "dealer_hand" in looked_at:
        yield _("For a bet on the dealer's hand, the dealer draws out even if every box has bust.")
    if "markers" in looked_at and rules.hole_card:
        yield _("A box has no markers if the peek finds a blackjack.")
    if any("royal" in line.when.lower() for bet in bets for line in bet.lines):
        yield _("A royal is a jack, queen or king.")
    if "sum" in measures:
        yield _("In a sum, every ace counts 11.")
    if "run" in measures:
        yield _("In a run of ranks, an ace is high or low but never both.")


def _betting_behind(rules: Rules, max_is_for_each_bet: bool | None) -> Iterator[str]:
    if rules.bets_per_box == 1:
        return
    yield _("Up to {count} people may bet on a box, with one bet each.").format(
        count=rules.bets_per_box
    )
    yield _("The front bet's player makes every decision. A bet behind needs a front bet.")
    yield _("The minimum is for each bet.")
    if max_is_for_each_bet:
        yield _("The maximum is for each bet.")
    elif max_is_for_each_bet is not None:
        yield _("The maximum is for a box's main bets together.")
    if _has_paid_doubles(rules):
        yield _(
            "A bet behind follows a paid double for its whole original bet, or declines. "
            "If it declines, its stake stays as it is, and the hand still takes one card."
        )
    if _has_paid_splits(rules):
        yield _(
            "A bet behind follows a paid split with a matching bet, or declines. "
            "If it declines, it stays with the first card, and has nothing on the new hand."
        )
    if rules.gives_markers:
        yield _("On a free split or double, each bet on the hand gets a marker of its own worth.")
    if any(rules.side_bet(side_bet).looks_at == "markers" for side_bet in rules.paytables):
        yield _("A side bet on markers counts only that bet's own.")
    if rules.paytables:
        yield _("Each bet has its own side bets and insurance.")
    else:
        yield _("Each bet has its own insurance.")


def behind_in_brief(rules: Rules) -> Iterator[str]:
    if rules.bets_per_box == 1:
        return
    yield _("You may bet behind. The front bet decides.")
    if _has_paid_doubles(rules) and _has_paid_splits(rules):
        yield _("Follow or decline a paid double or split.")
    elif _has_paid_doubles(rules):
        yield _("Follow or decline a paid double.")
    elif _has_paid_splits(rules):
        yield _("Follow or decline a paid split.")
    if rules.gives_markers:
        yield _("Each bet gets its own markers.")


def _has_paid_splits(rules: Rules) -> bool:
    return not rules.some_splits_are_free or bool(rules.paid_split_values)


def _has_paid_doubles(rules: Rules) -> bool:
    return rules.paid_doubles and rules.paid_double_totals != ()


def _pair_name(value: int) -> str:
    names = {10: _("ten-value cards"), 11: _("aces")}
    # Translators: a pair of cards of one value, such as 9s.
    return names.get(value) or _("{value}s").format(value=value)


def _any_of(values: Iterable[int], name: Callable[[int], str] = str) -> str:
    """As in "9, 10 or 11"."""
    names = [name(value) for value in sorted(set(values))]
    if len(names) < 2:
        return "".join(names)
    others = text_of(joined(Phrase.COMMA, names[:-1]))
    return _("{others} or {last}").format(others=others, last=names[-1])
