"""Up to three bets on a box, as a round file gives them."""

import json
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tables.blackjack.rules.decisions import costs_of
from tables.blackjack.rules.roundfile import RoundLine, line_of, script_of, settle
from tables.blackjack.rules.script import play_to_the_end, positions
from tables.blackjack.rules.settlement import FOR_DEALER, wagers_of
from tables.core.refusal import Refusal
from tests.blackjack.rules.shuffled import any_round


def settled(cards, decisions, *behind, game="free_bet", front=None, others=(), **rules):
    """Box 1's result. It has 10 in front."""
    boxes = [{"box": 1, "bet": "10", "behind": list(behind), **(front or {})}, *others]
    line = {"game": game, "rules": {"bets_per_box": 3} | rules, "boxes": boxes}
    result = settle(msgspec.convert(line | {"cards": cards, "decisions": decisions}, RoundLine))
    return json.loads(msgspec.json.encode(result))["boxes"][0]


def nets(box):
    return [place["net"] for place in box["behind"]]


def test_a_free_split_gives_each_bet_a_marker_of_its_own_worth():
    box = settled("7S 8C 7D TH 3H 9S TC", "split stand double", {"bet": "30"}, {"bet": "5"})
    assert box["behind"] == [{"markers": 2, "net": "30.00"}, {"markers": 2, "net": "5.00"}]
    assert box["net"] == "45.00"


def test_a_bet_that_declined_a_split_has_no_marker_on_the_new_hand_or_those_split_from_it():
    cards, decisions = "4S 7C 4D TH 4H 6S TS TD TC", "split stand split double stand"
    pot = {"side_bets": {"pot_of_gold": "1"}}
    rules = {"paid_split_values": [4], "side_bets": ["pot_of_gold"]}
    stays, goes = {"bet": "20", "declined": [0], **pot}, {"bet": "20", "declined": [2], **pot}
    box = settled(cards, decisions, stays, goes, **rules)
    assert [(place["markers"], place["side_bets"]["pot_of_gold"]) for place in box["behind"]] == [
        (0, "-1.00"),
        (1, "3.00"),
    ]
    assert nets(box) == ["-21.00", "23.00"]


def test_those_behind_double_in_full_when_the_front_doubles_for_less():
    behind = {"bet": "20"}, {"bet": "20", "declined": [0]}
    options = {"game": "classic", "double_for_less": True}
    box = settled("6S 7C 5D TH 9H", "double:2", *behind, **options)
    assert (box["hands"][0]["net"], nets(box)) == ("12.00", ["40.00", "20.00"])


def test_each_bet_is_rounded_alone():
    box = settled("AS 7C KD", "", {"bet": "5"}, {"bet": "5"}, smallest_chip="5")
    assert (nets(box), box["net"]) == (["10.00", "10.00"], "35.00")


def test_a_blackjack_behind_makes_the_dealer_draw_when_the_front_took_even_money():
    box = settled("AS AC KD QH", "", {"bet": "20"}, front={"even_money": True})
    assert (box["hands"][0]["net"], nets(box)) == ("10.00", ["0.00"])


def test_a_late_blackjack_takes_each_bets_own_original_stake():
    box = settled("KS TC QD 9H 9S AH", "split stand stand", {"bet": "30"}, original_bets_only=True)
    assert (nets(box), box["net"]) == (["-30.00"], "-40.00")


@pytest.mark.parametrize(
    ("decisions", "behind", "options", "why"),
    [
        ("double", [{"bet": "5"}], {"bets_per_box": 1}, "no bets behind"),
        ("double", [{"bet": "5"}] * 2, {"bets_per_box": 2}, "allow 2 bets"),
        ("double", [{"bet": "5"}] * 3, {}, "allow 3 bets"),
        ("double", [{"bet": "0"}], {}, r"Box 1 \(place 2\) has no main bet"),
        ("double", [{"bet": "5", "for_dealer": "1"}], {}, "Only the front"),
        ("double", [{"bet": "5", "declined": [0]}], {}, "Only a paid double"),
        ("hit", [{"bet": "5", "declined": [0]}], {}, "Only a paid double"),
        ("double", [{"bet": "5", "declined": [1]}], {}, "not its box's"),
        ("double", [{"bet": "5", "declined": [-1]}], {}, "not its box's"),
    ],
)
def test_what_the_rules_do_not_allow_is_refused_for_its_reason(decisions, behind, options, why):
    with pytest.raises(Refusal, match=why):
        settled("6S 7C 5D TH TC", decisions, *behind, **options)


def test_a_bet_cannot_decline_for_another_box_or_a_hand_that_it_left():
    other = {"box": 2, "bet": "10", "behind": [{"bet": "5"}]}
    cards, decisions = "TS KH 7C 9D QH 9S 9C TC", "stand split stand stand"
    with pytest.raises(Refusal, match="not its box's"):
        settled(cards, decisions, {"bet": "5", "declined": [1]}, others=[other])
    cards, decisions = "KS 7C QD 9H JS 9S 9C TC", "split stand split stand stand"
    with pytest.raises(Refusal, match="no bet behind that hand"):
        settled(cards, decisions, {"bet": "5", "declined": [0, 2]})


def crowded(seed):
    """Any round, with a copy of each front's bet in places 2 and 3. Place 3 declines by chance."""
    chance = Random(seed)
    rules, script = any_round(chance)
    rules = replace(rules, bets_per_box=3)
    copies = [
        replace(bet, place=place, for_dealer=0, skipped=None)
        for bet in script.bets
        for place in (2, 3)
    ]
    bets = sorted([*script.bets, *copies], key=lambda bet: (bet.box, bet.place))
    script = replace(
        script,
        bets=tuple(bets),
        insurance={it.slot: script.insurance[it.box] for it in bets if it.box in script.insurance},
        even_money=tuple(it.slot for it in bets if it.box in script.even_money),
        doubled_for={},
    )
    for index, decision in enumerate(script.decisions):
        at = [it for it in positions(rules, script) if it.due.step == "decision"][index]
        if 3 in costs_of(decision, at.round, at.due) and chance.random() < 0.5:
            script = replace(script, declined=script.declined | {index: (3,)})
    return rules, script


def test_a_bet_that_follows_fares_as_the_front_does_and_any_round_is_written_whole():
    rounds = [crowded(seed) for seed in range(200)]
    assert sum(len(script.declined) for _rules, script in rounds) > 50
    for rules, script in rounds:
        wagers = [it for it in wagers_of(play_to_the_end(rules, script)) if it.kind != FOR_DEALER]
        front, second = ([it for it in wagers if it.place == place] for place in (1, 2))
        assert [replace(wager, place=1) for wager in second] == front
        line = msgspec.json.decode(msgspec.json.encode(line_of("r", rules, script)), type=RoundLine)
        read = script_of(line)
        assert (read.bets, read.insurance, read.declined) == (
            script.bets,
            script.insurance,
            script.declined,
        )
        assert settle(line) == line.result
