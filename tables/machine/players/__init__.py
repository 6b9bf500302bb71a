"""The people at a table: its dealer, who sits where, and their balances."""

from tables.machine.players.adjustments import note_adjustments
from tables.machine.players.boxes import (
    check_may_act_for,
    claim,
    claim_box,
    claimable_boxes,
    forget_bets,
    own_sitting,
    release_box,
)
from tables.machine.players.dealers import check_has_dealer, set_dealer, tap_in, tap_out
from tables.machine.players.following import (
    asked_so_far,
    check_would_have_followed,
    excused_from,
    set_declines,
)
from tables.machine.players.ledger import book, book_round, check_covered, repay, standings
from tables.machine.players.reversing import reverse_buy_in
from tables.machine.players.signing import signing_supervisor
from tables.machine.players.sittings import (
    buy_in,
    end_sitting,
    leave,
    move_in,
    rebook,
    rename,
    seat_player,
    sit_on,
    tip,
)
