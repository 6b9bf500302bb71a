import pytest

from tables.access.actors import bearer_actor
from tables.core.actor import Role
from tables.models import Token
from tests.office.visitor import logged, text_of

NEW = "/office/tokens/new"
pytestmark = pytest.mark.usefixtures("free_bet")


def test_an_agents_token_is_shown_once_with_its_command_line_until_revoked(admin):
    typed = admin.fill(f"{NEW}?table=T1", role="agent")
    shown = admin.post(NEW, typed)
    secret = shown.context["secret"]
    assert f"CUTCARD_TOKEN={secret}\ncutcard agent --server http://testserver " in text_of(shown)
    assert "no-store" in shown["Cache-Control"]
    agent = bearer_actor(f"Bearer {secret}")
    assert (agent.role, agent.tables) == (Role.AGENT, {"T1"})

    assert "“T1 agent” is in use" in text_of(admin.post(NEW, typed))
    assert secret not in text_of(admin.get("/office/tokens/"))

    revoke = f"/office/tokens/{Token.objects.get().id}/revoke"
    assert "T1 is open" in text_of(admin.get(revoke))
    assert bearer_actor(f"Bearer {secret}")
    admin.post(revoke)
    assert bearer_actor(f"Bearer {secret}") is None
    assert logged("token_revoked")[0]["data"]["label"] == "T1 agent"


def test_a_pit_token_is_the_same_person_as_its_holder(admin, free_bet):
    shown = admin.post(NEW, {"role": "pit", "staff": free_bet.pit.staff_id})
    assert bearer_actor(f"Bearer {shown.context['secret']}").identity == free_bet.pit.identity


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"role": "agent"}, "works at one table"),
        ({"role": "seat", "table": "T1"}, "box from 1 to 7"),
        ({"role": "seat", "table": "T1", "box": "8"}, "box from 1 to 7"),
        ({"role": "sign", "table": "T1", "box": "1"}, "Only a seat"),
        ({"role": "pit"}, "acts for a person"),
        ({"role": "administrator"}, "valid choice"),
    ],
)
def test_a_token_that_makes_no_sense_is_refused(admin, typed, why):
    assert why in admin.refusal(NEW, **typed)


def test_a_token_cannot_be_for_a_table_that_its_holder_is_kept_from(admin, pit, free_bet, classic):
    pit.staff.tables.set(["T2"])
    assert "other tables" in admin.refusal(NEW, role="pit", table="T1", staff=pit.staff.id)
