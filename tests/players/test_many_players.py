"""Searches and lists do little for each player."""

import pytest

from tables.core.actor import SYSTEM
from tables.models import Player
from tables.players import finding
from tables.players.merging import merge, undo_merge
from tables.players.twins import likely_twins
from tests.queries import steps_of

pytestmark = pytest.mark.django_db
MANY = 300
CARDS = ["11", "55", "99"]


def steps_for_each_player(action):
    Player.objects.create(name="Ada", card_number="1")
    before = steps_of(action)
    Player.objects.bulk_create(
        Player(name=f"Ada {number}", card_number=f"C{number}") for number in range(MANY)
    )
    return (steps_of(action) - before) / MANY


def test_part_of_a_name_is_looked_for_in_one_pass():
    assert steps_for_each_player(lambda: finding.search("da").count()) < 10


def test_twins_are_found_without_looking_up_every_name_and_card():
    assert steps_for_each_player(likely_twins) < 55


def test_part_of_a_name_finds_every_record_of_that_person_while_they_are_merged():
    ada, bea, cy, _di = (Player.objects.create(name=it) for it in ("Ada", "Bea", "Cyd", "Di"))
    merge(SYSTEM, ada.id, bea.id)
    link = merge(SYSTEM, bea.id, cy.id)
    for part in ("ad", "ea", "yd"):
        assert list(finding.search(part)) == [ada, bea, cy]

    undo_merge(SYSTEM, link.id, "Two people")
    assert [list(finding.search(part)) for part in ("ad", "yd")] == [[ada, bea], [cy]]


@pytest.mark.parametrize("card", CARDS)
def test_a_player_named_after_the_first_card_the_last_or_any_other_is_a_twin(card):
    holders = {
        it: Player.objects.create(name=f"Al {it}", card_number=it) for it in ("11", "55", "99")
    }
    named = Player.objects.create(name=card)
    assert likely_twins() == [(holders[card], named)]
