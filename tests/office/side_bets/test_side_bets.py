import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tables.blackjack.rules.ruleset import FREE_BET
from tables.blackjack.rules.side_bet_library import LIBRARY
from tables.blackjack.rules.side_bets.bet import Line, SideBet
from tables.core.actor import SYSTEM
from tables.core.refusal import Refusal
from tables.models import OwnSideBet, RuleSet
from tables.office import own_side_bets
from tables.office.side_bets.trial import Sample, verdict_on
from tests.dealt_table import DealtTable
from tests.office.visitor import logged, text_of

LIST = "/office/rules/side-bets/"
NEW = f"{LIST}new"
SEVENS = {"name": "Sevens", "looks_at": "box"}
SEVENS |= {"name_1": "Two 7s", "pays_1": "50", "when_1": "cards(7) = 2"}
SEVENS |= {"name_3": "One 7", "pays_3": "7:2", "when_3": "cards(7) = 1"}


def test_a_bet_is_saved_only_as_its_return_was_shown(admin):
    typed = admin.fill(NEW, **SEVENS, box="7h, 10s")
    shown = admin.post(NEW, typed)
    returns = (51 * 24 * 23 + 4.5 * 2 * 24 * 288) / (312 * 311)
    assert f"{returns:.4%}" in text_of(shown)
    assert "It pays 7 to 2, on “One 7”." in text_of(shown)

    saving = typed | {"save": shown.context["fingerprint"]}
    assert "not saved yet" in text_of(admin.post(NEW, saving | {"name": "Sevens Up"}))
    assert not OwnSideBet.objects.exists()
    assert admin.post(NEW, saving).status_code == 302
    assert OwnSideBet.objects.get(id="sevens").bet.usual_odds == {"two_7s": 50, "one_7": "7:2"}
    assert logged("side_bet_saved")[0]["by"] == "Administrator"
    assert "already a side bet named Sevens" in text_of(admin.post(NEW, saving))


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"when_1": "cards(7) >= 1"}, "No deal can pay this: One 7."),
        ({"when_3": "cards(7) is 1"}, "is not a test"),
        ({"pays_1": ""}, "needs a name, its odds"),
        ({"pays_1": "2.5"}, "such as 5:2"),
        ({"name_3": "two 7s"}, "Two lines are named"),
        ({"box": "7X 7H"}, "is not a card"),
        (
            {"looks_at": "markers", "when_1": "markers > 1", "when_3": "markers = 1"}
            | {"under": "classic"},
            "Sevens counts Free Bet markers, and these rules give none.",
        ),
    ],
)
def test_a_wrong_bet_is_refused_with_the_reason_and_kept_on_the_page(admin, typed, why):
    assert why in admin.refusal(NEW, **SEVENS | typed)


def test_a_downloaded_bet_opens_in_the_form_and_a_wrong_file_says_why(admin):
    def opened(content):
        return admin.post(f"{LIST}open", {"file": SimpleUploadedFile("b", content)}, follow=True)

    form = opened(admin.get(f"{LIST}royal_match.toml").content).context["form"]
    assert [form[name].value() for name in ("name", "pays_2")] == ["Royal Match", "5:2"]
    assert "not TOML" in text_of(opened(b"Sevens pays 50"))


@pytest.mark.parametrize(
    ("side_bet", "sample", "verdict"),
    [
        ("lucky_ladies", ("QH QH", "AS", "", None), "waits for the dealer's second card"),
        ("lucky_ladies", ("QH QH", "AS KD", "", None), "1000 to 1"),
        ("lucky_ladies", ("QH QH", "", "", None), "Give the dealer's up card"),
        ("buster", ("", "TS 6H KD", "", None), "2 to 1"),
        ("buster", ("", "TS 7H KD", "", None), "Give a hand that the dealer draws"),
        ("pot_of_gold", ("", "", "", 0), "it loses"),
        ("pair_n_match", ("2S 2H", "", "2D 2D 5C", None), "cannot repeat 2D"),
    ],
)
def test_sample_cards_get_the_engines_verdict_or_what_they_lack(db, side_bet, sample, verdict):
    *cards, markers = sample
    sample = Sample(*(tuple(each.split()) for each in cards), markers)
    try:
        said = verdict_on(LIBRARY[side_bet], sample, FREE_BET)
    except Refusal as refusal:
        said = str(refusal)
    assert verdict in said


def test_a_removed_bet_stays_on_its_felts_and_keeps_its_id(admin):
    bet = SideBet("{Main} <b>", "box", (Line("pair", "{pair} 100%", 10, "ranks = 1"),))
    row = own_side_bets.save(SYSTEM, bet)
    table = DealtTable(options={"side_bets": [row.id], "definitions": {row.id: bet}})
    admin.post(f"{LIST}{row.id}/remove")
    assert admin.post(f"{LIST}{row.id}/remove").status_code == 404
    assert RuleSet.objects.get().rules.side_bet(row.id) == bet
    assert own_side_bets.save(SYSTEM, bet).id == "main_b_2"

    table.send("bet", box=1, bet="10", side_bets={row.id: "1"})
    table.deal("8S 9D 8H")
    assert "{pair} 100%, 10 to 1" in str(table.view()["felt"])
