"""Template filters that every page has."""

from django import template

from tables.core.actor import Actor
from tables.core.message import Message
from tables.wording.drop_boxes import drop_box_name
from tables.wording.events import keyword_text
from tables.wording.other_tables import as_told_to
from tables.wording.sentences import amount_text, number_text, percent_text, text_of

register = template.Library()
register.filter("say", text_of)
register.filter(drop_box_name)
register.filter(keyword_text)


@register.filter
def told_to(said: Message | str, reader: Actor) -> str:
    """Like `say`, for what may be an alert's message."""
    return text_of(as_told_to(reader.tables, said) if isinstance(said, Message) else said)


@register.filter
def money(cents: int | None) -> str:
    """An amount with the currency's symbol, or a dash if it is not known yet."""
    return "–" if cents is None else amount_text(cents, symbol=True)


@register.filter
def amount(cents: int | None) -> str:
    """Without the symbol, for columns of figures."""
    return "–" if cents is None else amount_text(cents)


@register.filter
def percentage(fraction: float | None) -> str:
    return "–" if fraction is None else percent_text(fraction)


@register.filter
def points(difference: float | None) -> str:
    """A difference between two percentages."""
    return "–" if difference is None else number_text(difference, 1)
