"""Sentences and amounts, in the casino's language, locale and currency."""

import re
from decimal import Decimal
from functools import cache, lru_cache

from babel import Locale, numbers
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.settlement import FOR_DEALER, INSURANCE, MAIN
from tables.core.message import Words
from tables.core.money import Money, to_cents, to_decimal
from tables.core.refusal import Refusal
from tables.models import Casino

_PLAIN_AMOUNT = re.compile(r"[0-9]{1,13}(\.[0-9]{1,2})?")
_WAGER_NAMES = {MAIN: _("Main bet"), INSURANCE: _("Insurance"), FOR_DEALER: _("Bet for the dealer")}

#: An installation speaks one language, and every view has dozens of sentences.
_translated = cache(gettext)


def say(sentence: str | Words, /, **values: object) -> str:
    """Translates a marked sentence and fills it in. `Money` values are written as amounts."""
    if isinstance(sentence, Words):
        amounts = {name: Money(cents) for name, cents in sentence.amounts.items()}
        return say(sentence.sentence, **sentence.values, **amounts)
    return _translated(sentence).format_map({name: _text(value) for name, value in values.items()})


def say_with_signs(told: Words) -> str:
    amounts = {name: amount_text(cents, symbol=True) for name, cents in told.amounts.items()}
    return say(told.sentence, **told.values, **amounts)


def _text(value: object) -> object:
    if isinstance(value, Words):
        return say(value)
    return amount_text(value) if isinstance(value, Money) else value


def explain(refusal: Refusal) -> str:
    return say(refusal.sentence, **refusal.values)


def wager_name(kind: str, rules: Rules) -> str:
    return say(_WAGER_NAMES[kind]) if kind in _WAGER_NAMES else rules.name_of(kind)


def amount_text(cents: int, *, symbol: bool = False) -> str:
    casino = Casino.current()
    return _amount_text(int(cents), casino.currency, casino.locale, symbol)


@lru_cache(maxsize=4096)
def _amount_text(cents: int, currency: str, locale: str, symbol: bool) -> str:
    # A currency without cents still shows them in the odd amount that has some.
    amount, is_whole = to_decimal(cents), cents % 100 == 0
    if symbol:
        return numbers.format_currency(amount, currency, None, locale, currency_digits=is_whole)
    return _number_text(amount, numbers.get_currency_precision(currency) if is_whole else 2, locale)


def number_text(number: Decimal | float, places: int = 0) -> str:
    return _number_text(number, places, Casino.current().locale)


def _number_text(number: Decimal | float, places: int, locale: str) -> str:
    """Grouped as the locale groups money, which in India is not in thousands."""
    pattern = Locale.parse(locale).currency_formats["standard"].pattern
    whole = re.findall("[#,]+0", pattern)[0]
    return numbers.format_decimal(number, f"{whole}.{'0' * places}" if places else whole, locale)


def parse_amount(text: str) -> int:
    """Takes "1000.00" everywhere, and "1,000" as the casino's locale writes it."""
    casino = Casino.current()
    symbol = numbers.get_currency_symbol(casino.currency, casino.locale)
    digits = text.strip().removeprefix(symbol).removesuffix(symbol).strip()
    try:
        if _PLAIN_AMOUNT.fullmatch(digits):
            return to_cents(Decimal(digits))
        return to_cents(_parse_local(digits, casino.locale))
    except ValueError:
        raise Refusal(
            _("“{text}” is not an amount. Write it like {example}."),
            text=text[:24],
            example=Money(125_000),
        ) from None


def _parse_local(digits: str, locale: str) -> Decimal:
    group = numbers.get_group_symbol(locale)
    point = numbers.get_decimal_symbol(locale)
    separator = r"\s" if group.isspace() else re.escape(group)
    # Groups must be whole, or a slip such as "1,00" would pass for a hundred.
    whole = rf"[0-9]+|[0-9]{{1,3}}(?:{separator}[0-9]{{2,3}})*{separator}[0-9]{{3}}"
    parts = re.fullmatch(rf"({whole})(?:{re.escape(point)}([0-9]{{1,2}}))?", digits[:40])
    if not parts:
        raise ValueError(digits)
    return Decimal(f"{re.sub(separator, '', parts[1])}.{parts[2] or 0}")
