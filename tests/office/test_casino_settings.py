import pytest

from tables.models import Casino
from tables.office.casino_settings import SettingsForm
from tests.office.visitor import logged, text_of

PAGE = "/office/settings"


def test_every_setting_is_on_the_page(db):
    editable = {field.name for field in Casino._meta.fields if field.editable} - {"id"}
    # A manager saves these beside the plan.
    editable -= {"table_hour_cost", "occupancy_wanted"}
    fields = editable - {"help_translations"} | {"help_in_es", "help_in_zh-hans"}
    assert {name for section in SettingsForm.sections for name in section.names} == fields


def test_a_change_is_logged_with_what_was_there_before(admin):
    admin.save(PAGE, currency="eur", large_bet="2,500", day_starts="5:00", shifts="Day 5:00")
    (event,) = logged("casino_configured")
    assert event["by"] == "Administrator"
    assert event["data"]["after"] == {
        "currency": "EUR",
        "large_bet": 250_000,
        "day_starts": "05:00:00",
        "shifts": [{"name": "Day", "starts": "05:00"}],
    }
    assert event["data"]["before"]["large_bet"] == 100_000
    assert Casino.current().large_bet == 250_000


@pytest.mark.parametrize(
    ("currency", "locale", "example"),
    [
        ("EUR", "de-de", "1.234,50\xa0€"),
        ("EUR", "fr_FR", "1\u202f234,50\xa0€"),
        ("JPY", "ja_JP", "￥1,234.50"),
        ("INR", "en_IN", "₹1,234.50"),
        ("CHF", "de_CH", "1'234.50"),
        ("EGP", "ar_EG", "1,234.50"),
    ],
)
def test_saving_again_in_any_locale_changes_nothing(admin, currency, locale, example):
    admin.save(PAGE, currency=currency, locale=locale)
    admin.save(PAGE)
    assert len(logged("casino_configured")) == 1
    assert example in text_of(admin.get(PAGE))


@pytest.mark.parametrize("typed", ["1\r\n\r\n2.50\r\n1,000\r\n", "$1, $2.5, $1000", "1000;1;2.5;1"])
def test_chips_may_be_listed_in_any_usual_way(admin, typed):
    admin.save(PAGE, chips=typed)
    assert Casino.objects.get().chips == [100, 250, 100_000]


@pytest.mark.parametrize("typed", ["Early 1 6:00\r\n\r\nLate 18:30", "Early 1, 06.00; Late: 18h30"])
def test_shifts_may_be_listed_in_any_usual_way(admin, typed):
    admin.save(PAGE, shifts=typed)
    assert Casino.objects.get().shifts == [
        {"name": "Early 1", "starts": "06:00"},
        {"name": "Late", "starts": "18:30"},
    ]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"currency": "KWD"}, "more than two decimal places"),
        ({"currency": "ZZZ"}, "not a currency"),
        ({"locale": "xx_YY"}, "not a known locale"),
        ({"locale": "../root"}, "not a known locale"),
        ({"time_zone": "Mars/Olympus"}, "valid choice"),
        ({"chips": " "}, "required"),
        ({"chips": "0\n5"}, "above zero"),
        ({"chips": "1,5,25"}, "is not an amount"),
        ({"chips": "5\n" * 600}, "at most 1000 characters"),
        ({"chips": "25,100,500"}, "That is one chip"),
        ({"shifts": ""}, "required"),
        ({"shifts": "Day 06:00 - 18:00\nNight 18:00 - 06:00"}, "only the start"),
        ({"shifts": "Day 6:00\nNight 25:00"}, "“Night 25:00” is not"),
        ({"shifts": "Day 6:00\nday 18:00"}, "its own name"),
        ({"day_starts": "04:00"}, "start with the gaming day, at 04:00"),
        ({"cash_report_over": "100"}, "below the amount that is logged"),
        ({"low_tray": "1,00"}, "is not an amount"),
        ({"misread_percent": "101"}, "less than or equal to 100"),
        ({"breach_count": "0"}, "greater than or equal to 1"),
    ],
)
def test_a_bad_setting_is_refused_and_kept_on_the_page(admin, typed, why):
    assert why in admin.refusal(PAGE, **typed)


def test_recorded_money_keeps_its_currency_and_a_table_its_smallest_chip(admin, free_bet):
    assert "recorded in USD" in admin.refusal(PAGE, currency="EUR")
    assert "0.50 is the smallest chip at T1" in admin.refusal(PAGE, chips="1\n5")


def test_the_prompt_to_open_a_table_is_off_until_chosen_and_again_when_emptied(admin):
    assert Casino.current().full_table_minutes == 0
    for typed, stored in (("20", 20), ("", 0)):
        admin.save(PAGE, full_table_minutes=typed)
        assert Casino.objects.get().full_table_minutes == stored
