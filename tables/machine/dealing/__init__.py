"""A round from its first card to its last payment."""

from tables.machine.dealing.assuming import (
    drawn_to,
    is_a_plain_hit,
    stands_by_itself,
    unkeyed_decision,
)
from tables.machine.dealing.doubts import (
    doubt_next_hit,
    doubted_card,
    note_ignored_key,
    note_unused_key,
)
from tables.machine.dealing.placing import (
    deal_on,
    key_in,
    lands_face_up,
    take,
    take_side_card,
    wants_peek,
)
from tables.machine.dealing.replaying import assume_afresh, note_the_order
from tables.machine.dealing.rereads import (
    drop_reread,
    rule_on_reread,
    scanned_before,
    suspected_reread,
)
from tables.machine.dealing.rounds import end_round, remember_bets, reopen_betting, start_round
from tables.machine.dealing.seen import choices_by_box, note_what_is_seen
from tables.machine.dealing.tasks import (
    Task,
    paid_early,
    settled_earlier,
    show_differences,
    take_as_done,
    tasks_of,
)
