"""Sentences and amounts, in the active language and in the casino's locale and currency."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import cache, lru_cache, partial

from babel import Locale, numbers
from django.utils.translation import gettext, pgettext

from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.settlement import FOR_DEALER, INSURANCE, MAIN
from tables.core.message import Message, Sentence
from tables.core.money import Money, to_cents, to_decimal
from tables.core.refusal import Refusal
from tables.core.sentences import WagerName, Why
from tables.models import Casino

NAME_CONTEXT = "the name of a game or side bet"
_PLAIN_AMOUNT = re.compile(r"[0-9]{1,13}(\.[0-9]{1,2})?")


def say(what: Sentence | Message | Refusal | str, /, **values: object) -> str:
    """Translates a sentence and fills it in. `Money` values are written as amounts."""
    if isinstance(what, Refusal):
        return say(what.sentence, **what.values)
    if isinstance(what, Message):
        amounts = {name: Money(cents) for name, cents in what.amounts.items()}
        values, what = {**what.values, **amounts, **values}, what.english
    return gettext(str(what)).format_map({name: _shown(value) for name, value in values.items()})


def say_with_signs(message: Message) -> str:
    """As a seat says it, with currency signs and with its own names for the side bets."""
    amounts = {name: amount_text(cents, symbol=True) for name, cents in message.amounts.items()}
    names = {key: name_text(it) for key, it in message.values.items() if isinstance(it, str)}
    return say(message, **amounts, **names)


def name_text(name: str) -> str:
    """Translates the name of a game or side bet. One that a casino chose stays as it was typed."""
    return pgettext(NAME_CONTEXT, name)


def text_of(value: object) -> str:
    """Says a message or an amount. A string is left as it was typed, braces and all."""
    return str(_shown(value))


def _shown(value: object) -> object:
    if isinstance(value, Message):
        return say(value)
    return amount_text(value) if isinstance(value, Money) else value


def wager_name(kind: str, rules: Rules) -> str:
    label = wager_label(kind, rules)
    return name_text(label) if isinstance(label, str) else say(label)


def wager_label(kind: str, rules: Rules) -> Message | str:
    return WagerName.of(kind)() if kind in (MAIN, INSURANCE, FOR_DEALER) else rules.name_of(kind)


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


def percent_text(fraction: float, places: int = 1) -> str:
    return _writer(f"#,##0.{'0' * places}%", Casino.current().locale)(fraction)


def _number_text(number: Decimal | float, places: int, locale: str) -> str:
    return _writer(_number_pattern(places, locale), locale)(number)


@cache
def _number_pattern(places: int, locale: str) -> str:
    """Grouped as the locale groups money, which in India is not in thousands."""
    pattern = Locale.parse(locale).currency_formats["standard"].pattern
    whole: str = re.findall("[#,]+0", pattern)[0]
    return f"{whole}.{'0' * places}" if places else whole


@cache
def _writer(pattern: str, locale: str) -> Callable[[Decimal | float], str]:
    """Babel would parse the pattern and the locale again for every number."""
    return partial(numbers.parse_pattern(pattern).apply, locale=Locale.parse(locale))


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
        raise Refusal(Why.NOT_AN_AMOUNT, text=text[:24], example=Money(125_000)) from None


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
