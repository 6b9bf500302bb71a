"""Rating a player in, changing the rating and rating them out. Each writes a new card."""

from typing import Any
from uuid import uuid4

from django.utils.translation import gettext_noop as _

from tables.blackjack.rules.slots import FRONT, slot_at, slot_label
from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.machine.commands import BuyIn, SeatPlayer, SendToCage
from tables.models import Consent, Player, RatingCard, Sitting
from tables.play.store import paperwork
from tables.play.store.change import Change
from tables.play.store.submit import obey
from tables.players.finding import picked

#: A player may bet on several places at once, but an average beyond this is a slip or a gift.
MOST_PLACES = 10
_CARRIED_OVER = ("average_bet", "chips_in", "chips_out", "edge", "pace")


def latest_card(sitting_id: int) -> RatingCard | None:
    return RatingCard.objects.filter(sitting=sitting_id).order_by("event_number").last()


def rate_in(
    change: Change,
    seat: int,
    player: Player | None,
    average_bet: int,
    chips_in: int = 0,
    place: int = FRONT,
) -> Sitting:
    if not change.state.is_rated:
        raise Refusal(_("This is not a rated table."))
    if change.state.sitting_at_seat(seat, place):
        raise Refusal(_("Seat {box} is taken."), box=slot_label(slot_at(seat, place)))
    who = picked(player) if player else ""
    obey(change, SeatPlayer(id=uuid4(), box=seat, place=place, player=who))
    sitting = Sitting.objects.get(table=change.table, seat__box=seat, place=place, ended_at=None)
    rate(change, sitting, average_bet=average_bet, chips_in=chips_in)
    return sitting


def rate(change: Change, sitting: Sitting, **figures: Any) -> RatingCard:
    _check_is_in(change, sitting)
    return _write(change, sitting, figures)


def buy_in(change: Change, sitting: Sitting, command: BuyIn) -> None:
    _check_is_in(change, sitting)
    obey(change, command)


def rate_out(change: Change, sitting: Sitting, average_bet: int, chips_out: int) -> None:
    rate(change, sitting, average_bet=average_bet, chips_out=chips_out)
    obey(change, SendToCage(id=uuid4(), box=sitting.home_box, place=sitting.place))


def rate_for_a_move(
    change: Change, sitting_id: int, average_bet: int | None, chips_out: int | None
) -> RatingCard:
    """The last card of a player who is moving on. `average_bet` serves if they have none yet."""
    if chips_out is None:
        raise Refusal(
            _("Give the chips that they take away from {table}."), table=change.table.code
        )
    last, sitting = latest_card(sitting_id), Sitting.objects.get(id=sitting_id)
    return rate(
        change, sitting, average_bet=last.average_bet if last else average_bet, chips_out=chips_out
    )


def amend(change: Change, sitting: Sitting, reason: str, **figures: Any) -> RatingCard:
    """Change the rating of a player who has left. Comps rest on it, so auditors are told."""
    paperwork.admit(change, paperwork.days_of(change, sitting), Consent.Change.RATING)
    return _write(change, sitting, figures | {"reason": reason})


def rate_late(change: Change, sitting: Sitting, **figures: Any) -> RatingCard:
    """A card for a stay that was over before it was entered. It vouches for the stay's times."""
    times = {"came_at": sitting.started_at, "happened_at": sitting.ended_at}
    return _write(change, sitting, figures | times)


def _write(change: Change, sitting: Sitting, figures: dict[str, Any]) -> RatingCard:
    table, last = change.table, latest_card(sitting.id)
    standing = {name: getattr(last, name) for name in _CARRIED_OVER} if last else {}
    most = max(table.max_bet * MOST_PLACES, standing.get("average_bet", 0))
    columns = {"edge": table.edge, "pace": table.pace} | standing | figures
    if not columns["average_bet"]:
        raise Refusal(_("Give their average bet at {table}."), table=table.code)
    if columns["average_bet"] > most:
        sentence = _("An average bet at {table} is {most} at most.")
        raise Refusal(sentence, table=table.code, most=Money(most))
    return paperwork.book(change, RatingCard, sitting_id=sitting.id, **columns)


def _check_is_in(change: Change, sitting: Sitting) -> None:
    if sitting.id not in change.state.sittings:
        raise Refusal(_("That player has already left."))
