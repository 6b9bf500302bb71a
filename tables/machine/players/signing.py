"""A supervisor signs for the money that a dealer may not move alone."""

from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.core.two_people import check_is_another_person
from tables.machine.facts import Person
from tables.machine.move import Move


def signing_supervisor(move: Move) -> Person:
    """Whoever gave a badge and PIN, or else the supervisor who sent the command."""
    sender = move.input.by
    supervisor = move.input.found.signer or (sender if move.role == "pit" else None)
    if supervisor is None:
        raise Refusal(Why.NEEDS_SUPERVISOR)
    # A console may be signed in as one dealer while another is tapped in.
    signed_in = sender if move.role == "dealer" and sender.staff_id else None
    check_is_another_person(supervisor, *filter(None, (move.table.dealer, signed_in)))
    return supervisor
