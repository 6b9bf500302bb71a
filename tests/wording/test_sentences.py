import pytest

from tables.core.refusal import Refusal
from tables.models import Casino
from tables.wording.sentences import _amount_text, amount_text, parse_amount

pytestmark = pytest.mark.django_db


def casino_in(locale, currency):
    Casino(id=1, locale=locale, currency=currency).save()


@pytest.mark.parametrize(
    ("locale", "typed", "cents"),
    [
        ("en_US", "1,000", 100_000),
        ("en_US", " $1000.00 ", 100_000),
        ("en_US", "1,234,567.5", 123_456_750),
        ("en_IN", "1,00,000", 10_000_000),
        ("de_DE", "1.000", 100_000),
        ("de_DE", "37,50", 3750),
        ("de_DE", "37.50", 3750),
        ("fr_FR", "1 000,5", 100_050),
    ],
)
def test_amounts_are_read_as_people_type_them(locale, typed, cents):
    casino_in(locale, "USD")
    assert parse_amount(typed) == cents


@pytest.mark.parametrize("typed", ["", "1,00", "1.000", "10,0000", "1e3", "-5", "٥", "9" * 14])
def test_a_doubtful_amount_is_refused(typed):
    with pytest.raises(Refusal, match="not an amount"):
        parse_amount(typed)


@pytest.mark.parametrize(
    ("locale", "currency", "cents", "text"),
    [
        ("en_US", "USD", 123_750, "$1,237.50"),
        ("de_DE", "EUR", 123_750, "1.237,50\xa0€"),
        ("ja_JP", "JPY", 150_000, "￥1,500"),
        ("ja_JP", "JPY", 150_050, "￥1,500.50"),
    ],
)
def test_amounts_are_written_the_casinos_way(locale, currency, cents, text):
    casino_in(locale, currency)
    assert amount_text(cents, symbol=True) == text


def test_no_locale_groups_an_amount_one_way_with_its_symbol_and_another_without():
    for locale in ("en_IN", "hi_IN", "bn_BD", "si_LK", "de_AT", "fr_FR", "es_ES", "ta_LK"):
        plain, with_symbol = (_amount_text(12_500_000, "INR", locale, it) for it in (False, True))
        assert plain in with_symbol, locale
