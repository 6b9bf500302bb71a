import pytest

from tables.blackjack.rules.presets import PRESETS
from tables.blackjack.rules.ruleset import Rules, house_options
from tables.core.actor import Role
from tables.models import Proposal, RuleSet
from tables.wording.options import LABELS
from tests.office.visitor import Visitor, logged, text_of

NEW = "/office/rules/new/free_bet"
GENEROUS = {"paytables.any_pair.pair": "13"}


def change_page(rule_set):
    return f"/office/rules/{rule_set.id}/change"


def answer(visitor, verdict):
    path = f"/office/proposals/{Proposal.objects.get().id}/answer"
    return visitor.post(path, {"answer": verdict}, follow=True)


def test_every_house_option_is_on_the_form():
    elsewhere = {"game", "smallest_chip", "paytables", "definitions", "side_bet_limits", "names"}
    assert set(LABELS) == set(Rules.__struct_fields__) - elsewhere


@pytest.mark.parametrize("ready", ["free_bet", "classic", "european"])
def test_an_untouched_form_saves_the_ready_rules_whole(admin, ready):
    admin.save(f"/office/rules/new/{ready}")
    saved = RuleSet.objects.get()
    assert saved.rules == PRESETS[ready].rules
    assert saved.options.keys() >= LABELS.keys()
    assert saved.options["definitions"].keys() == saved.rules.paytables.keys()


def test_side_bets_are_ticked_each_with_its_own_odds_and_limits(admin):
    typed = {"offers.any_pair": False, "paytables.any_pair.pair": "not looked at"}
    typed |= {"offers.royal_match": True, "paytables.royal_match.suited": "2 to 1"}
    saved = admin.save(NEW, **typed, **{"least.royal_match": "2", "most.royal_match": "50"})
    rules = RuleSet.objects.get().rules
    assert rules.paytables == {"royal_match": {"royal": 25, "suited": 2}}
    assert rules.side_bet_limits == {"royal_match": (200, 5000)}
    assert "2.00–50.00" in text_of(admin.get(saved.url))


def test_odds_that_favour_the_player_once_rounded_up_wait_for_a_second_person(admin):
    typed = {"offers.royal_match": True, "paytables.royal_match.suited": "199:99"}
    waiting = admin.save(NEW, **typed)
    page = text_of(admin.get(waiting.url))
    assert "gains in the long run on: Royal Match" in page
    assert "One such chip returns 105.6%" in page
    assert not RuleSet.objects.exists()
    admin.save(NEW, name="Rounded down", round_down=True, **typed)
    assert RuleSet.objects.exists()


def test_a_line_that_the_rules_can_never_pay_is_named(admin):
    saved = admin.save(NEW, **{"offers.pot_of_gold": True})
    assert "never pay: Seven markers; Six markers." in text_of(admin.get(saved.url))


def test_the_pit_and_auditors_read_each_lines_chance(pit, free_bet):
    for reader in (pit, Visitor.as_(Role.AUDITOR)):
        page = text_of(reader.get(f"/office/rules/{free_bet.row.rule_set_id}/"))
        assert all(figure in page for figure in ("0.836%", "88.7460%", "7.39550%", "13.5"))
        assert "/change" not in page


def test_a_change_is_a_new_version_which_tables_take_between_rounds(admin, free_bet):
    first = free_bet.row.rule_set
    changes = {"burn_after_shuffle": False, "names.any_pair": "Twins", "free_double_totals": "9-11"}
    admin.save(change_page(first), **changes)
    second = RuleSet.objects.get(version=2)
    options = house_options(second.rules)
    assert options == {"burn_after_shuffle": False, "names": {"any_pair": "Twins"}}
    assert logged("rule_set_saved")[0]["data"] == {
        "rule_set": "T1 rules v2",
        "game": "free_bet",
        "rule_set_id": second.id,
        "options": options,
        "before": {"burn_after_shuffle": True, "names.any_pair": "Any Pair"},
        "after": {"burn_after_shuffle": False, "names.any_pair": "Twins"},
        "asked_by": None,
        "favours_player": [],
    }

    move = f"/office/rules/{second.id}/move-tables"
    free_bet.bet()
    shown = admin.get(f"/office/rules/{second.id}/").context["move_form"]["shown"].value()
    assert "Moved T1" in text_of(admin.post(move, {"shown": shown}, follow=True))
    assert free_bet.row.rule_set == first
    free_bet.send("clear_bets")
    assert free_bet.view()["side_bets"] == {"any_pair": "Twins"}


def test_of_two_people_editing_one_version_the_second_is_told(admin, free_bet):
    page = change_page(free_bet.row.rule_set)
    late = admin.fill(page, **{"names.any_pair": "Couples"})
    admin.save(page, **{"names.any_pair": "Twins"})
    assert "since you opened it" in text_of(admin.post(page, late))
    assert RuleSet.objects.count() == 2


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"name": "T1 rules"}, "already a rule set named"),
        ({"decks": "9"}, "less than or equal to 8"),
        ({"blackjack_pays": "1.5"}, "like 3:2"),
        ({"free_double_totals": "9, 21"}, "from 4 to 20"),
        ({"free_double_totals": "11-9"}, "from 4 to 20"),
        ({"paytables.any_pair.pair": "0"}, "from 1 to 100,000"),
        ({"most.any_pair": "5"}, "both limits"),
        ({"offers.pot_of_gold": True, "free_splits": False, "free_double_totals": ""}, "give none"),
    ],
)
def test_bad_rules_are_refused_and_kept_on_the_page(admin, free_bet, typed, why):
    assert why in admin.refusal(NEW, **typed)


def test_a_version_must_differ(admin, free_bet):
    assert "Nothing differs" in admin.refusal(change_page(free_bet.row.rule_set))


@pytest.mark.parametrize(
    ("typed", "wager"), [(GENEROUS, "Any Pair"), ({"blackjack_pays": "2:1"}, "Main bet")]
)
def test_rules_that_favour_the_player_exist_only_once_a_second_person_approves(
    admin, pit, typed, wager
):
    waiting = admin.save(NEW, name="Promotion", **typed)
    assert f"gains in the long run on: {wager}" in text_of(pit.get(waiting.url))
    assert "cannot count as two people" in text_of(answer(admin, "approve"))
    assert answer(Visitor.as_(Role.AUDITOR), "approve").status_code == 403
    assert not RuleSet.objects.exists()

    answer(pit, "approve")
    assert str(RuleSet.objects.get()) == "Promotion v1"
    (saved,) = logged("rule_set_saved")
    assert (saved["by"], saved["data"]["asked_by"]) == ("Pit", "Administrator")
    again = pit.post(f"{waiting.url}answer", {"answer": "approve"}, follow=True)
    assert "already answered" in text_of(again)


def test_declined_rules_leave_only_their_record(admin, pit):
    admin.save(NEW, **GENEROUS)
    assert "awaits approval" in admin.refusal(NEW)
    answer(pit, "decline")
    assert not RuleSet.objects.exists()
    assert not Proposal.objects.exists()
    assert logged("rule_set_declined")[0]["data"]["after"] == {"paytables.any_pair.pair": 13}
