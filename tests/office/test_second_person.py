import pytest

from tables.access.actors import bearer_actor
from tables.core.actor import Role
from tables.core.refusal import Refusal
from tables.models import Alert, Proposal, RuleSet
from tables.office.rule_sets import versions
from tables.office.staff import save_staff
from tests.dealt_table import acting
from tests.office.visitor import PASSWORD, text_of
from tests.pit.conftest import clock  # noqa: F401

GENEROUS = {"name": "Generous", "game": "classic", "options": {"blackjack_pays": "3:1"}}


def propose(visitor):
    return versions.save_or_propose(acting(visitor.staff), RuleSet(**GENEROUS))


def test_the_pit_is_told_of_a_proposal_and_its_asker_of_the_answer(admin, pit, free_bet):
    proposal = propose(admin)
    assert f"/office/proposals/{proposal.id}/" in text_of(pit.get("/pit/"))
    assert "asks for approval" in text_of(admin.get("/office/"))
    pit.post(f"/office/proposals/{proposal.id}/answer", {"answer": "approve"})
    assert not Alert.objects.filter(closed_at=None).exists()
    told = ["Pit approved Generous v1." in text_of(admin.get("/office/")) for _visit in range(2)]
    assert told == [True, False]
    assert (
        admin.get("/office/tables/new").context["form"]["rule_set"].value()
        == free_bet.row.rule_set_id
    )


@pytest.mark.parametrize("is_new", [True, False], ids=["a new account", "a password set"])
def test_an_administrator_cannot_be_their_own_second_person(admin, pit, clock, is_new):  # noqa: F811
    details = {"username": "puppet", "name": "Puppet", "role": Role.PIT} if is_new else {}
    puppet = save_staff(acting(admin.staff), None if is_new else pit.staff.id, details, PASSWORD)
    proposal = propose(admin)
    with pytest.raises(Refusal, match="less than a day ago"):
        versions.approve(acting(puppet), proposal)
    clock(2, "12:01")
    versions.approve(acting(puppet), proposal)
    assert not Proposal.objects.exists()


def test_a_token_works_through_its_last_gaming_day(clock, admin):  # noqa: F811
    shown = admin.post("/office/tokens/new", {"role": "auditor", "last_day": "2026-03-02"})
    for time, works in (("05:59", True), ("06:00", False)):
        clock(3, time)
        assert bool(bearer_actor(f"Bearer {shown.context['secret']}")) == works
