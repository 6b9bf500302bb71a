"""Whatever takes a player out of a match is an exception, or is refused, as vouching is."""

from datetime import date

import pytest

from tables.core.actor import SYSTEM
from tables.core.refusal import Refusal
from tables.models import Player
from tables.players import merging
from tables.players.records import identify, save_player
from tests.audit.history import report
from tests.audit.proof.tampering import check
from tests.pit.supervisor import Supervisor
from tests.players.test_stopping import BORN, STOPPED, by_import, exclude

pytestmark = pytest.mark.django_db
OTHER_DAY = date(1985, 2, 3)


@pytest.fixture
def robert(table, clock):
    clock(1, "12:00")
    robert = save_player(SYSTEM, None, {"name": "Robert Smith", "born": BORN})
    exclude(robert, other_names=["Harry Hidden"])
    return robert


def add(name, **details):
    return save_player(SYSTEM, None, {"name": name, **details})


def cleared():
    return [row["what"] for row in report("exceptions") if "let in" in row["what"]]


CHANGES = {
    "a name erased": lambda id_: (
        Supervisor().book(f"/pit/players/{id_}", name="Tom Plain"),
        Supervisor().book(f"/pit/players/{id_}", other_names=""),
    ),
    "a birth date": lambda id_: Supervisor().book(f"/pit/players/{id_}", born=OTHER_DAY),
    "identification": lambda id_: identify(SYSTEM, id_, "passport", {"born": OTHER_DAY}),
    "an import": lambda id_: by_import(id_, "7", "", False, None, born=OTHER_DAY),
    "a merge": lambda id_: merging.merge(SYSTEM, id_, add("Tom Plain", born=OTHER_DAY).id),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_change_that_ends_a_match_is_an_exception(table, robert, change):
    harry = add("Harry Hidden", card_number="7")
    assert table.refusal("buy_in", box=1, amount="100", player="7") == STOPPED
    change(harry.id)
    table.buy_in(1, 100, player="7")
    save_player(SYSTEM, harry.id, {"description": "Tall"})
    (what,) = cleared()
    assert "as somebody other than Robert Smith" in what
    assert check("office").fault is None


@pytest.mark.parametrize("is_imported", [False, True])
def test_so_is_dating_the_excluded_person_while_the_other_is_seated(table, robert, is_imported):
    add("Milo Grant", born=OTHER_DAY)
    table.buy_in(1, 100, player="Milo Grant")
    listed = add("Al Jones")
    exclude(listed, other_names=["Milo Grant"])
    if is_imported:
        by_import(listed.id, "", "", False, None, born=BORN)
    else:
        save_player(SYSTEM, listed.id, {"born": BORN})
    assert cleared() == ["Milo Grant let in, as somebody other than Al Jones, who is excluded"]


def test_so_is_undoing_a_merge_for_the_side_that_goes_free(robert):
    link = merging.merge(SYSTEM, add("Tom Plain").id, add("Harry Hidden").id)
    assert cleared() == []
    merging.undo_merge(SYSTEM, link.id, "Wrong")
    assert cleared() == ["Tom Plain let in, as somebody other than Robert Smith, who is excluded"]


def test_no_change_parts_a_name_from_the_excluded_persons_birth_date(robert):
    link = merging.merge(SYSTEM, add("Tom Plain", born=BORN).id, add("Harry Hidden").id)
    with pytest.raises(Refusal, match="stays stopped"):
        merging.undo_merge(SYSTEM, link.id, "Wrong")
    assert Player.objects.get(name="Tom Plain").merged_into


def test_running_a_name_together_keeps_it_as_it_was_spelt(table, robert):
    harry = add("Hidden Harry", card_number="7")
    save_player(SYSTEM, harry.id, {"name": "HiddenHarry"})
    assert table.refusal("buy_in", box=1, amount="100", player="7") == STOPPED
