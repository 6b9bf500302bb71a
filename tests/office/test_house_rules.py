"""The settings that look after players."""

import pytest

from tables.models import Casino
from tests.audit.history import report
from tests.office.visitor import text_of

PAGE = "/office/settings"
FOLDED = "<summary><h2>Looking after players"
STRICT = {
    "break_after_minutes": "180",
    "most_hours_a_day": "12",
    "most_hours_a_week": "36",
    "cash_cap": "1,000",
    "is_card_only": True,
}


def test_the_rules_are_folded_away_until_one_is_chosen(admin):
    assert FOLDED in text_of(admin.get(PAGE))
    admin.save(PAGE, cash_cap="1,000")
    assert FOLDED not in text_of(admin.get(PAGE))
    admin.save(PAGE, cash_cap="")
    assert (Casino.current().cash_cap, admin.fill(PAGE)["cash_cap"]) == (0, "")
    assert FOLDED in text_of(admin.get(PAGE))


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"most_hours_a_day": "24"}, "less than or equal to 23"),
        ({"most_hours_a_day": "12", "most_hours_a_week": "8"}, "fewer than the hours"),
        ({"most_hours_a_day": "3", "break_after_minutes": "180"}, "over before this break"),
        ({"break_after_minutes": "3"}, "greater than or equal to 15"),
        ({"loosening_hours": "0"}, "greater than or equal to 1"),
        ({"cash_cap": "0"}, "above zero"),
        ({"help_message": "x" * 301}, "at most 300"),
    ],
)
def test_a_rule_that_makes_no_sense_is_refused(admin, typed, why):
    assert why in admin.refusal(PAGE, **typed)


def test_only_a_loosening_is_an_override(admin):
    admin.save(PAGE, **STRICT, help_message="Ring 1800 858 858")
    admin.save(PAGE, most_hours_a_day="10", break_minutes="20", loosening_hours="48")
    assert report("exceptions", "overrides") == []
    looser = {
        "loosening_hours": "1",
        "break_minutes": "10",
        "is_card_only": False,
        "cash_cap": "",
        "most_hours_a_week": "48",
    }
    for name, typed in looser.items():
        admin.save(PAGE, name=name, **{name: typed})
    assert [row["after"] for row in report("exceptions", "overrides")] == [
        "loosening a limit waits, in hours: 1",
        "a break lasts, in minutes: 10",
        "play by card only: no",
        "most cash bought in a day: none",
        "most hours in 7 days: 48",
    ]


def test_the_help_message_is_written_for_each_language(admin):
    admin.save(PAGE, help_in_es="Llámenos")
    assert FOLDED not in text_of(admin.get(PAGE))
    admin.save(PAGE, help_message="Ring us")
    assert Casino.current().help_translations == {"es": "Llámenos"}
    admin.save(PAGE, help_in_es="")
    assert Casino.current().help_in("es") == "Ring us"
