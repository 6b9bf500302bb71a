"""A supervisor signs for the money that a dealer may not move alone."""

from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.core.two_people import check_is_another_person
from tables.machine.facts import Person
from tables.machine.move import Move


def signing_supervisor(move: Move) -> Person:
    """Whoever gave a badge and PIN, or else the supervisor who sent the command."""
    supervisor = move.input.found.signer or (move.input.by if move.role == "pit" else None)
    if supervisor is None:
        raise Refusal(Why.NEEDS_SUPERVISOR)
    check_is_another_person(supervisor, *filter(None, (move.table.dealer, move.signed_in)))
    return supervisor
