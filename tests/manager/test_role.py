import pytest

from tables.core.actor import Role
from tables.core.refusal import Refusal
from tables.office.staff import check_can_work
from tests.pit.supervisor import Supervisor


def test_a_manager_lands_on_the_results_even_of_an_empty_casino(db):
    answer = Supervisor("manager", Role.MANAGER).get("/home", follow=True)

    assert answer.redirect_chain == [("/manager/", 302)]
    assert "No play is recorded" in answer.text


def test_a_manager_cannot_be_kept_to_some_tables():
    details = {"role": Role.MANAGER, "badge": None, "tables": ["T1"]}

    with pytest.raises(Refusal, match="every table"):
        check_can_work(details, has_new_pin=False, has_password=True)
