import json

import pytest

from casino.commands.odds import main


def test_json_gives_the_edge_and_each_return_as_fractions(capsys):
    assert main(["--game", "free_bet", "--format", "json", "--rules", '{"decks": 8}']) == 0
    odds = json.loads(capsys.readouterr().out)
    assert odds["house_edge"] == pytest.approx(0.0083, abs=0.0002)
    assert odds["side_bets"] == {"any_pair": pytest.approx(12 * 31 / 415)}
    assert odds["lines"]["any_pair"] == [{"id": "pair", "odds": 11, "chance": 31 / 415}]
    assert odds.keys() == {
        *("game", "rules", "house_edge", "insurance_edge", "ten_insurance_edge", "dealer_ends"),
        *("favours_player", "side_bets", "lines", "taking_every_offer"),
    }
    assert (odds["rules"], odds["ten_insurance_edge"]) == ({"decks": 8}, None)


def test_text_uses_the_houses_names_and_says_what_favours_the_player(capsys):
    rules = {"names": {"any_pair": "Twins"}, "paytables": {"any_pair": {"pair": 13}}}
    assert main(["--game", "free_bet", "--rules", json.dumps(rules)]) == 0
    text = capsys.readouterr().out
    assert "Twins returns 103.5370%" in text
    assert text.endswith("Favours the player: Twins.\n")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ([], "--game"),
        (["--game", "pontoon"], "invalid choice"),
        (["--game", "classic", "--rules", "decks=8"], "takes a JSON object"),
        (["--game", "classic", "--rules", "[8]"], "takes a JSON object"),
        (["--game", "classic", "--rules", '{"decks": ' + "[" * 50_000], "takes a JSON object"),
        (["--game", "classic", "--rules", '{"decks": 9}'], "decks"),
    ],
)
def test_a_wrong_call_says_why(arguments, reason, capsys):
    with pytest.raises(SystemExit) as exit_:
        main(arguments)
    printed = capsys.readouterr()
    assert (exit_.value.code, printed.out) == (2, "")
    assert reason in printed.err


def test_a_bet_from_a_file_is_priced_and_a_line_that_cannot_pay_is_named(tmp_path, capsys):
    line = '[[lines]]\nname = "{0}"\npays = 11\nwhen = "{1}"\n'.format
    lines = line("Pair", "ranks = 1") + line("Suited pair", "ranks = 1 and suits = 1")
    (tmp_path / "bet.toml").write_text(f'name = "Twins"\nlooks_at = "box"\n{lines}')
    assert main(["--game", "free_bet", "--side-bet", str(tmp_path / "bet.toml")]) == 0
    *_, heading, _pair, suited = capsys.readouterr().out.splitlines()
    assert heading == "Twins returns 88.7460%"
    assert suited.split() == ["Suited", "pair", "11", "to", "1", "never"]
