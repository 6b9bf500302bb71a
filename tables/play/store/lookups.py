"""What the machine needs to know for a command, and cannot look up."""

from msgspec.structs import replace

from devices.readings import PRESENT, Reading, Sensed
from tables.access.pins import staff_by_pin
from tables.blackjack.rules.record import read_record
from tables.blackjack.rules.slots import slot_at
from tables.core.actor import SYSTEM, Role
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.log.events import Configured
from tables.log.reading import entries_of_kind
from tables.machine import commands as c
from tables.machine.facts import Person
from tables.machine.inputs import NOTHING_FOUND, Found, PaidRound, StaffLeft
from tables.machine.limits import check_box_exists
from tables.machine.state import TableState
from tables.models import Archive, Casino, Chip, Player, Round, Seat, Sitting
from tables.models.clock import seconds_ahead
from tables.models.statements import is_on_the_staff
from tables.play.store.buy_ins import check_paper, takes_a_supervisor
from tables.play.store.change import Change
from tables.play.store.reversals import buy_in_meant
from tables.players.finding import find_player
from tables.wording.sentences import parse_amount


def found_for(change: Change, command: c.Command) -> Found:
    """This may add a player or a sitting, so call it where a refusal will undo that."""
    state, request = change.state, change.state.request
    match command:
        case c.BuyIn(paid_with="paper") if command.paper_kind:
            return _buying_with_paper(change, command)
        case c.SeatPlayer() | c.BuyIn():
            return _sitting_down(change, command.box, command.place, command.player)
        case c.ReverseBuyIn():
            signer = _supervisor(change, command)
            return Found(signer=signer, buy_in=buy_in_meant(change.table, command))
        case c.Tip() | c.Discard() if change.actor.role != Role.SEAT:
            return Found(signer=_supervisor(change, command))
        case c.TapIn() if command.badge is not None:
            new_console = change.actor.identity if change.is_at_a_new_console else ""
            return Found(signer=_signer(change, command, Role.DEALER), new_console=new_console)
        case c.Ruling() if request and request.number == command.request:
            if isinstance(command, c.Approve):
                check_is_not_archived(change.table.code, request.round)
            is_signed = change.actor.role == Role.DEALER and command.badge is not None
            signer = _signer(change, command, Role.PIT) if is_signed else None
            return Found(signer=signer, paid=paid_round(change, request.round))
        case c.Void() | c.Correct():
            paid = None
            if command.round and command.round != state.round_number:
                check_is_not_archived(change.table.code, command.round)
                paid = paid_round(change, command.round)
            return Found(paid=paid, large_payout=change.casino.large_payout)
    return NOTHING_FOUND


def chips_in(reading: Reading) -> Found:
    sights = reading.spots.values() if isinstance(reading, Sensed) else ()
    if not (tags := [tag for sight in sights for tag in sight.tags or () if tag != PRESENT]):
        return NOTHING_FOUND
    listed = sorted(Chip.as_listed(tags).items())
    return Found(
        chips={tag: value for tag, (value, is_withdrawn) in listed if not is_withdrawn},
        withdrawn_chips={tag: value for tag, (value, is_withdrawn) in listed if is_withdrawn},
    )


def notice_leavers(change: Change) -> None:
    """Tells the machine of a dealer, or an asker, who may no longer work at this table."""
    state, request = change.state, change.state.request
    people = [(state.dealer, Role.DEALER)] if state.dealer and state.has_dealer else []
    if request:
        people.append((request.asker, Role.PIT if request.by_pit else Role.DEALER))
    for person, role in people:
        if person.staff_id and not is_on_the_staff(person.staff_id, role, change.table.code):
            change.feed(StaffLeft(person), by=SYSTEM)


def check_is_not_archived(table_code: str, round_number: int) -> None:
    if Archive.holds_round(table_code, round_number):
        raise Refusal(Why.ROUND_ARCHIVED, round=round_number)


def paid_round(change: Change, number: int) -> PaidRound | None:
    """An ended round, with the limits, and who sat where, as they were when it began."""
    code, ended = change.table.code, Round.objects.exclude(status=Round.Status.PLAYING)
    row = ended.filter(table=code, number=number).select_related("shoe").first()
    if row is None:
        return None
    settings = change.state.settings
    changes = entries_of_kind(Configured, logs=[code], since=row.started_at)
    for entry in sorted(changes, key=lambda entry: -entry.number):
        if (entry.round or 0) > number:
            settings = replace(settings, **entry.event.before)
    had_come = Sitting.objects.filter(table=code, started_at__lte=row.started_at)
    sittings = list(had_come.exclude(ended_at__lt=row.started_at).order_by("id"))
    # Whoever had that seat, or else a neighbour who has claimed its box.
    seated = {slot_at(box, each.place): each.id for each in sittings for box in each.boxes}
    seated |= {each.home: each.id for each in sittings}
    return PaidRound(read_record(row.record), row.shoe.number, settings, seated)


def _buying_with_paper(change: Change, command: c.BuyIn) -> Found:
    # Two tables that take one paper at once must not both have it.
    Casino.lock()
    found = _sitting_down(change, command.box, command.place, command.player)
    sitting = change.state.sitting_at_seat(command.box, command.place)
    player_id = found.player or (sitting.player if sitting else None)
    player = Player.objects.get(id=player_id) if player_id else None
    check_paper(command.paper_kind, command.paper_number, player)
    if takes_a_supervisor(change.table, command.paper_kind, parse_amount(str(command.amount))):
        return replace(found, takes_a_supervisor=True, signer=_supervisor(change, command))
    return found


def _supervisor(change: Change, command: c.Signed) -> Person | None:
    return None if command.badge is None else _signer(change, command, Role.PIT)


def _signer(change: Change, command: c.TapIn | c.Ruling | c.Signed, role: Role) -> Person:
    staff = staff_by_pin(command.badge, command.pin, role, change.table.code)
    return Person(staff.identity, staff.name)


def as_seated(state: TableState, player: Player, box: int, place: int) -> Player:
    """The machine knows nothing of merges, so one person keeps one id at a table.

    If they have several there already, the one in this place or on this box comes first.
    """
    named = [it for it in state.sittings.values() if it.player]
    records = player.records.in_bulk([it.player for it in named])
    own = [it for it in named if it.player in records]
    nearest = max(own, key=lambda it: (box in it.boxes, it.place == place), default=None)
    return records[nearest.player] if nearest else player


def new_sitting(change: Change, box: int, place: int, player: Player | None) -> Sitting:
    return Sitting.objects.create(
        table=change.table,
        seat=Seat.objects.get(table=change.table, box=box),
        player=player,
        boxes=[box],
        place=place,
        started_at=change.now,
        starts_ahead=seconds_ahead(),
    )


def _sitting_down(change: Change, box: int, place: int, name_or_card: str) -> Found:
    check_box_exists(change.state.settings, box)
    player = find_player(name_or_card, change.table.code) if name_or_card.strip() else None
    sitting = change.state.sitting_at_seat(box, place)
    player = player and as_seated(change.state, player, box, place)
    if sitting is None:
        row = new_sitting(change, box, place, player)
        return Found(player=row.player_id, sitting=row.id)
    if player and not sitting.player:
        # Naming passes on their language under this lock, which is taken before a person's.
        Casino.lock()
    return Found(player=player.id if player else None)
