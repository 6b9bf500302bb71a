"""A person's own limits, as other systems send and read them. What is used is never served."""

from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal
from typing import Annotated, Any

from django.utils.translation import gettext_noop as _
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict

from tables.core.money import to_decimal
from tables.core.refusal import Refusal
from tables.machine.commands import Amount
from tables.machine.move import Malformed
from tables.models.player_limit import Limit
from tables.players.limits.setting import OwnLimits, check_request
from tables.wording.sentences import parse_amount, say


class LimitsChange(Struct, forbid_unknown_fields=True):
    """Null removes a limit. Tightening is immediate, and loosening waits."""

    buy_in_per_day: Amount | UnsetType | None = UNSET
    loss_per_day: Amount | UnsetType | None = UNSET
    loss_per_week: Amount | UnsetType | None = UNSET
    loss_per_month: Amount | UnsetType | None = UNSET
    minutes_per_day: int | UnsetType | None = UNSET


class PlayerLimits(Struct):
    """It has only the limits that are set. A pending one is null if it is to be removed."""

    buy_in_per_day: Decimal | UnsetType | None = UNSET
    loss_per_day: Decimal | UnsetType | None = UNSET
    loss_per_week: Decimal | UnsetType | None = UNSET
    loss_per_month: Decimal | UnsetType | None = UNSET
    minutes_per_day: int | UnsetType | None = UNSET


Starts = Annotated[dict[str, datetime], Meta(description="When each pending limit takes effect.")]


def asked_in(change: LimitsChange) -> dict[Limit, int | None]:
    sent = {Limit(name): it for name, it in asdict(change).items() if it is not UNSET}
    return {limit: _figure(limit, it) for limit, it in sent.items()}


def views_of(own: OwnLimits) -> tuple[PlayerLimits, PlayerLimits, Starts]:
    """Those in force, those that wait, and until when."""
    waiting = {limit: it.amount for limit, it in own.pending.items()}
    starts = {limit.value: it.starts_at for limit, it in own.pending.items()}
    return _view(own.in_force), _view(waiting), starts


def _figure(limit: Limit, sent: Any) -> int | None:
    try:
        figure = sent if sent is None or limit.is_time else parse_amount(str(sent))
        check_request(OwnLimits(), limit, figure, may_loosen=True)
    except Refusal as why:
        raise Malformed(_("{field}: {why}"), field=limit.value, why=say(why)) from None
    return figure


def _view(figures: Mapping[Limit, int | None]) -> PlayerLimits:
    shown: dict[str, Any] = {
        limit.value: it if it is None or limit.is_time else to_decimal(it)
        for limit, it in figures.items()
    }
    return PlayerLimits(**shown)
