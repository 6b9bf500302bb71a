"""The one definition of two people, for everything that one person may not do alone."""

from typing import Protocol

from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.names import name_key


class Signer(Protocol):
    """Give an earlier signer under the name that they signed with, so that a rename is no help."""

    @property
    def identity(self) -> str: ...

    @property
    def name(self) -> str: ...


def are_two_people(one: Signer | str, other: Signer | str) -> bool:
    """A string is a name that was only written down, such as a runner's."""
    names = {name_key(it if isinstance(it, str) else it.name) for it in (one, other)}
    accounts = [it.identity for it in (one, other) if not isinstance(it, str)]
    staff = [account for account in accounts if account.startswith("staff:")]
    # A token that acts for no member of staff could be in the other signer's hands.
    is_anybody = any(account.startswith("token:") for account in accounts)
    return len(names) == 2 and len(set(staff)) == len(staff) and not is_anybody


def check_is_another_person(signer: Signer, *others: Signer | str) -> None:
    if not all(are_two_people(signer, other) for other in others):
        raise Refusal(Why.NOT_TWO_PEOPLE, name=signer.name)
