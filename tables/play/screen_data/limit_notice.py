"""What a seat tells its player when a limit is near or reached. It gives no figure of theirs."""

from django.utils.translation import gettext
from msgspec import Struct

from tables.models import Casino
from tables.models.player_limit import Limit
from tables.players.limits.cautions import Caution


class LimitNotice(Struct):
    #: The gravest of `near`, which are all that are near or reached.
    limit: Limit
    near: tuple[Limit, ...]
    is_reached: bool
    #: Otherwise they may still bet.
    must_stop: bool
    text: str


def notice_of(caution: Caution) -> LimitNotice:
    return LimitNotice(
        caution.limit, caution.near, caution.is_reached, caution.must_stop, _text(caution)
    )


def _text(caution: Caution) -> str:
    if caution.limit == Limit.CARD_ONLY:
        return gettext("Play here is by card. Finish this round, then show yours or cash out.")
    if caution.limit == Limit.BREAK:
        if not caution.is_reached:
            return gettext("A break is due soon. Tap here to see when.")
        sentence = gettext(
            "Time for a break. Finish this round, then leave the table for {minutes} min."
        )
        return sentence.format(minutes=Casino.current().break_minutes)
    if not caution.is_reached:
        return gettext("You are close to a limit. Tap here to see what is left.")
    if caution.must_stop:
        return gettext("You have reached a limit. You can finish this round, and cash out.")
    if caution.limit == Limit.CASH_CAP:
        return gettext("You have reached today's limit on cash. You can play on, or cash out.")
    return gettext("You have reached today's limit on buy-ins. You can play on, or cash out.")
