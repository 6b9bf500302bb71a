"""What holds in every round, whatever the options, bets, cards and decisions."""

from collections import Counter
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tables.blackjack.rules.decisions import cost_of, decide, is_free, legal_decisions
from tables.blackjack.rules.round import DECISIONS
from tables.blackjack.rules.roundfile import RoundLine, line_of, settle
from tables.blackjack.rules.script import play, play_to_the_end, positions
from tables.blackjack.rules.settlement import MAIN, wagers_of
from tables.core.money import to_decimal
from tables.core.refusal import Refusal
from tests.blackjack.rules.shuffled import any_round


@pytest.fixture(scope="module")
def rounds():
    return [any_round(Random(seed)) for seed in range(1000)]


def decision_points(rules, script):
    return [it for it in positions(rules, script) if it.due.step == "decision"]


def test_the_rounds_reach_every_outcome_and_the_most_hands_and_markers(rounds):
    ends = [play_to_the_end(*round_) for round_ in rounds]
    outcomes = {wager.outcome for end in ends for wager in wagers_of(end)}
    boxes = [box for end in ends for box in end.boxes.values()]
    assert outcomes == {"blackjack", "win", "lose", "push", "bust", "surrender", "dead"}
    assert {wager.line for end in ends for wager in wagers_of(end)} >= {"charlie", "even_money"}
    assert any(script.doubled_for for _rules, script in rounds)
    assert max(len(box.hands) for box in boxes) == 4
    assert max(len(hand.markers) for box in boxes for hand in box.hands) == 2


def test_no_card_appears_or_vanishes_at_any_step(rounds):
    for rules, script in rounds:
        for position in positions(rules, script):
            drawn = Counter(script.cards[: position.cards_used])
            if position.round.hole == "down":
                drawn[script.cards[position.hole_index]] -= 1
            assert Counter(position.round.face_up_shoe_cards()) == drawn


def test_playing_at_once_ends_where_playing_step_by_step_does_from_any_step(rounds):
    for rules, script in rounds[:300]:
        steps = list(positions(rules, script))
        assert all(play(rules, script, start) == steps[-1] for start in [None, *steps])


def test_the_money_on_the_felt_is_exactly_what_the_players_put_there(rounds):
    for rules, script in rounds:
        put = sum(it.amount + it.for_dealer + sum(it.side_bets.values()) for it in script.bets)
        put += sum(script.insurance.values())
        for at, decision in zip(decision_points(rules, script), script.decisions, strict=True):
            put += script.doubled_for.get(at.decisions_used) or cost_of(decision, at.round, at.due)
        assert sum(wager.stake for wager in wagers_of(play_to_the_end(rules, script))) == put


def test_every_wager_is_settled_in_chips_and_loses_no_more_than_its_stake(rounds):
    for rules, script in rounds:
        for wager in wagers_of(play_to_the_end(rules, script)):
            assert wager.outcome is not None
            assert wager.net >= -wager.stake
            assert wager.net % rules.smallest_chip == 0
            assert abs(wager.rounding) <= rules.smallest_chip


def test_a_wager_settled_early_never_changes(rounds):
    for rules, script in rounds:
        final = wagers_of(play_to_the_end(rules, script))
        for position in positions(rules, script):
            assert all(wager in final for wager in wagers_of(position.round) if wager.outcome)


def test_nothing_on_the_felt_depends_on_the_hole_card_but_the_peek(rounds):
    for rules, script in rounds:
        for at in positions(rules, script):
            if at.due.step == "turn":
                cards = (*script.cards[: at.hole_index], None, *script.cards[at.hole_index + 1 :])
                blind = replace(script, cards=cards, peek=at.round.peeked_blackjack)
                assert wagers_of(play(rules, blind).round) == wagers_of(at.round)


def test_a_free_decision_costs_nothing_and_places_one_marker(rounds):
    def on_the_hands(round_):
        hands = [hand for box in round_.boxes.values() for hand in box.hands]
        return sum(sum(hand.stakes.values()) for hand in hands), sum(
            len(hand.markers) for hand in hands
        )

    for rules, script in rounds:
        for at, decision in zip(decision_points(rules, script), script.decisions, strict=True):
            if is_free(decision, at.round.hand_at(at.due), rules):
                money, markers = on_the_hands(at.round)
                assert on_the_hands(decide(at.round, at.due, decision)) == (money, markers + 1)


def test_a_marker_pays_on_a_win_and_otherwise_costs_nothing(rounds):
    for rules, script in rounds:
        for wager in wagers_of(play_to_the_end(rules, script)):
            if wager.kind == MAIN and wager.outcome == "win":
                assert wager.net == wager.stake + wager.free_stake
            elif wager.free_stake:
                assert -wager.stake <= wager.net <= 0


def test_a_legal_decision_is_never_refused_and_any_other_always_is(rounds):
    for rules, script in rounds:
        for at in decision_points(rules, script):
            legal = legal_decisions(at.round, at.due)
            assert "stand" in legal
            assert len(legal) > 1
            for decision in DECISIONS:
                if decision in legal:
                    assert decide(at.round, at.due, decision) != at.round
                else:
                    with pytest.raises(Refusal):
                        decide(at.round, at.due, decision)


def test_a_written_round_settles_to_the_same_money(rounds):
    for rules, script in rounds:
        written = msgspec.json.encode(line_of("r", rules, script))
        result = settle(msgspec.json.decode(written, type=RoundLine))
        net = sum(wager.net for wager in wagers_of(play_to_the_end(rules, script)))
        assert sum(box.net for box in result.boxes) == to_decimal(net)
