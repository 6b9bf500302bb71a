"""The figures of a player's limits, as staff read them."""

from django.utils.translation import gettext

from tables.models.player_limit import Limit
from tables.wording.sentences import amount_text


def figure_text(limit: Limit, figure: int) -> str:
    return time_text(figure) if limit.is_time else amount_text(figure)


def time_text(all_minutes: int) -> str:
    hours, minutes = divmod(all_minutes, 60)
    if hours and minutes:
        return gettext("{hours} h {minutes} min").format(hours=hours, minutes=minutes)
    sentence = gettext("{hours} h") if hours else gettext("{minutes} min")
    return sentence.format(hours=hours, minutes=minutes)
