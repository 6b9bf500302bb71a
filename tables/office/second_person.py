"""Who may approve what favours the player, and telling people of a proposed rule set."""

from datetime import timedelta
from typing import Any

from django.utils.translation import gettext_noop as _

from tables.core.actor import Actor
from tables.core.refusal import Refusal
from tables.core.sentences import News
from tables.core.two_people import check_is_another_person
from tables.log import events as e
from tables.log.backdating import entries_since
from tables.models import Alert, Notice, Proposal, Staff
from tables.models.clock import earliest_now

#: Long enough for an account's real owner, or an auditor, to notice.
SETTLING = timedelta(hours=24)
_GRANTS = (e.StaffChanged, e.PasswordSet, e.TokenIssued)


def check_is_a_second_person(by: Actor, asker: Staff | None, asked_as: str) -> None:
    """New access must wait too, since the administrator who gave it may be the one using it."""
    check_is_another_person(by, asked_as, *filter(None, [asker]))
    both = (by.staff_id, asker.id) if asker else (by.staff_id,)
    for entry in entries_since(earliest_now() - SETTLING, *_GRANTS):
        grant: Any = entry.event
        holder = grant.staff
        opens_a_door = type(grant) is not e.StaffChanged or {"role", "is_active"} & {*grant.after}
        is_by_somebody_else = entry.identity not in ("system", f"staff:{holder}")
        if holder in both and opens_a_door and is_by_somebody_else:
            sentence = _(
                "{giver} gave {name} access less than a day ago, so this would not be two "
                "people's word. It can be approved a day after that."
            )
            raise Refusal(sentence, giver=entry.by, name=Staff.objects.get(id=holder).name)


def announce(proposal: Proposal) -> None:
    message = News.RULES_PROPOSED(name=proposal.asked_by.name, rule_set=str(proposal))
    link = f"/office/proposals/{proposal.id}/"
    Alert.raise_once(Alert.Kind.SECOND_PERSON, None, f"proposal:{proposal.id}", message, link)


def tell_the_answer(by: Actor, proposal: Proposal, *, is_approved: bool) -> None:
    Alert.close(Alert.Kind.SECOND_PERSON, None, f"proposal:{proposal.id}", by.name)
    if by.staff_id != proposal.asked_by_id:
        sentence = News.RULES_APPROVED if is_approved else News.RULES_DECLINED
        message = sentence(name=by.name, rule_set=str(proposal))
        Notice.objects.create(staff=proposal.asked_by, message=message)
