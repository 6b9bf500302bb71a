"""Giving a sitting to the right player, and taking a player to another table."""

from django.utils.translation import gettext_noop as _

from tables.blackjack.rules.slots import Slot, box_and_place, slot_label
from tables.core.refusal import Refusal
from tables.core.sentences import Phrase, Why
from tables.log.events import PlayerMoved
from tables.machine.inputs import Found, MoveIn, MoveOut, Rename
from tables.machine.state import TableState
from tables.models import Consent, Player, Sitting, Tie
from tables.pit.players import rating_cards
from tables.play.store import paperwork
from tables.play.store.change import Change
from tables.play.store.lookups import as_seated, new_sitting
from tables.players.cash_watch import watch_newly_named
from tables.players.limits.lookalikes import tell_of_lookalikes
from tables.players.paper import check_paper_stays_named
from tables.players.records import add_mover
from tables.players.seated import look_at_seated, tell_of_past_play


def tie(change: Change, sitting_id: int, player: Player, reason: str) -> Tie:
    """Give a sitting to the player who really sat there, even an excluded one."""
    sitting = Sitting.objects.get(table=change.table, id=sitting_id)
    was = sitting.player_id
    if was == player.id:
        raise Refusal(_("The seat is {name}'s already."), name=player)
    if was and not reason.strip():
        raise Refusal(Why.GIVE_A_REASON)
    check_paper_stays_named(Sitting.objects.filter(id=sitting.id), player)
    if sitting.ended_at is None:
        _check_one_place(change.state, sitting.id, player)
        change.feed(Rename(sitting.id, player.id))
        look_at_seated([player.id])
    else:
        _tie_ended(change, sitting, player)
    columns = {"sitting_id": sitting.id, "was_id": was, "player_id": player.id}
    return paperwork.book(change, Tie, **columns, reason=reason)


def move_player(
    here: Change,
    there: Change,
    sitting_id: int,
    slot: Slot,
    average_bet: int | None = None,
    chips: int | None = None,
) -> None:
    """Between balance tables the balance goes too, in chips. Otherwise it is cashed out.

    A rated table, at either end, needs the player's average bet and the chips that they carry.
    """
    seated, (box, place) = here.state.sittings.get(sitting_id), box_and_place(slot)
    if seated is None:
        raise Refusal(_("That player has already left."))
    if box > there.table.box_count:
        raise Refusal(_("{table} has no seat {box}."), table=there.table.code, box=box)
    if seated.player:
        player = Player.objects.get(id=seated.player)
    else:
        # Make a player of them, so that moving does not restart their cash total.
        moved_from = Phrase.MOVED_FROM(table=here.table.code, box=slot_label(seated.home))
        player = add_mover(here.actor, moved_from)
        here.feed(Rename(sitting_id, player.id))
    if there.state.sitting_on(box, place):
        sentence = _("Seat {box} of {table} is taken.")
        raise Refusal(sentence, box=slot_label(slot), table=there.table.code)
    player = as_seated(there.state, player, box, place)
    balance = seated.balance - min(seated.owed, seated.balance)
    if here.state.is_rated:
        last = rating_cards.rate_for_a_move(here, sitting_id, average_bet, chips)
        average_bet = average_bet or last.average_bet
    here.feed(MoveOut(seated.boxes[0], there.state.is_credit, seated.place))
    new = new_sitting(there, box, place, player)
    arrival = MoveIn(box, balance * there.state.is_credit, place, is_from_here=here is there)
    there.feed(arrival, Found(player=player.id, sitting=new.id))
    if there.state.is_rated:
        rating_cards.rate(there, new, average_bet=average_bet, chips_in=balance or chips or 0)
    moved = PlayerMoved(player.id, player.label, here.table.code, there.table.code, box, place)
    for change in dict.fromkeys((here, there)):
        change.log(moved)


def _check_one_place(state: TableState, sitting_id: int, player: Player) -> None:
    """Only from now on: an ended sitting goes to whoever really had it."""
    records = set(player.records.values_list("id", flat=True))
    down = state.round.bets if state.round else state.bets.values()
    boxes = {
        id_: {*it.boxes, *(bet.box for bet in down if bet.player_slot in it.slots)}
        for id_, it in state.sittings.items()
        if id_ == sitting_id or it.player in records
    }
    if shared := boxes.pop(sitting_id) & set().union(*boxes.values()):
        sentence = _(
            "{name} has another place on box {box}. If both are theirs, free one of them first."
        )
        raise Refusal(sentence, name=player, box=min(shared))


def _tie_ended(change: Change, sitting: Sitting, player: Player) -> None:
    """Give an ended sitting to a player. Only its row changes, as the machine has dropped it."""
    days = list(paperwork.days_of(change, sitting))
    paperwork.admit(change, days, Consent.Change.SEAT)
    sitting.player = player
    sitting.save(update_fields=["player"])
    watch_newly_named(sitting)
    tell_of_lookalikes(sitting.id, player.id)
    tell_of_past_play(sitting, player, days)
