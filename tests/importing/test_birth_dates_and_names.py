"""Birth dates and other names, which an import keeps to the rules of the pit's pages."""

from datetime import date

import pytest

from tables.core.actor import SYSTEM
from tables.importing.importer import run_import
from tables.models import Alert, Event, Exclusion, Player
from tables.wording.sentences import say
from tests.audit.proof.tampering import check
from tests.importing.files import bring_in, said

HEADER = "Card,Name,DOB,Aliases,Excluded\n"

pytestmark = pytest.mark.django_db


def listed(rows, **options):
    return bring_in("players", HEADER + rows, **options)


def test_they_are_taken_once_then_added_to_and_stay_out_of_the_log():
    rows = '1,Ada King,01/02/70,"Ada Byron, Ada Lovelace; King, A\nADA KING"\n2,Bo Day,31/12/04,n/a'
    assert said(listed(rows).additions)[3] == "Bo Day (2), born 2004-12-31"
    assert listed(rows).unchanged == 2
    plan = listed("1,Ada King,1970-02-03,Ada Noel;ada byron\n2,Bo Day,,")
    assert said(plan.changes) == {2: "Ada King (1): born 1970-02-03, also known as Ada Noel."}
    assert list(Player.objects.values_list("born", "other_names")) == [
        (date(1970, 2, 3), ["Ada Byron", "Ada Lovelace", "King, A", "Ada Noel"]),
        (date(2004, 12, 31), []),
    ]
    assert not Event.objects.filter(text__regex="1970-02|Byron").exists()
    assert not check("office").fault


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1,Ada King,2999-01-01", "no player was born"),
        ("1,Ada King,1970", "is not a day"),
        ("1,Ada King,,12345", "a card number, not a name"),
        ('1,"ş12345,"', "a card number, not a name"),
        ("%E?,Ada King", "A card number has"),
    ],
)
def test_what_the_pages_refuse_is_a_fault(row, cause):
    assert cause in said(listed(row).faults)[2]


def test_without_cards_the_birth_date_tells_namesakes_apart():
    listed("7,Jo Lind\n,Jo Lind,1950-01-01\n,Al Roe")
    rows = ",Jo Lind,1960-01-01,,yes\n,Jo Lind,1950-01-01\n,Al Roe,1970-01-01\n,Al Roe,1980-01-01"
    plan = listed(rows)
    assert (plan.added, plan.changed, listed(rows).unchanged) == (2, 1, 4)
    assert (Exclusion.objects.get().player.born.year, Player.objects.count()) == (1960, 5)


def test_two_rows_cannot_mean_one_player():
    listed(",Ada King,,Ada Byron")
    assert (
        "Row 2 means Ada King too" in said(listed(",Ada King,,,yes\n,Ada Byron,,Ada N").faults)[3]
    )


@pytest.mark.parametrize("card", ["8", "9"], ids=["their own exclusion", "name and birth date"])
def test_no_file_frees_an_excluded_person_by_another_birth_date(free_bet, card):
    listed("8,Zed Zero,1970-01-01,,yes\n9,Zed Zero,1970-01-01")
    plan = listed(f"{card},Zed Zero,1980-05-05,,")
    assert any("keeps the birth date" in text for _row, text in plan.left)
    assert {each.born for each in Player.objects.all()} == {date(1970, 1, 1)}
    free_bet.refusal("seat_player", box=1, player=card)


def test_nor_if_the_exclusion_comes_while_the_file_waits():
    listed("9,Zed Zero,1970-01-01")
    content = f"{HEADER}9,Zed Zero,1980-05-05".encode()
    run_import(SYSTEM, "players", "a.csv", content, lambda _: listed("8,Zed Zero,1970-01-01,,yes"))
    assert Player.objects.get(card_number="9").born == date(1970, 1, 1)


@pytest.mark.parametrize("earlier", ["1,Ada King", "8,Zed Zero,,,yes"])
def test_the_pit_hears_of_somebody_seated_under_an_imported_other_name(free_bet, earlier):
    listed(earlier)
    free_bet.send("seat_player", box=1, player="Quentin Vale")
    listed("8,Zed Zero,,Quentin Vale,yes")
    assert "Quentin Vale" in say(Alert.objects.get(kind="excluded").message)
    free_bet.refusal("seat_player", box=2, player="Vale Quentin")
