"""Each bet's place and player, and who declined, are held to the log."""

import pytest
from django.core.management import call_command

from casino.commands.check_bundle import main
from tables.audit.proof.nightly import check_and_record
from tables.log import seal_folder
from tables.models import FreeBetMarker, Round, Sitting, Wager
from tables.wording.sentences import say
from tests.audit.crowded import bet_three, crowded_table, deal_with_declines, finish
from tests.audit.history import FREE_SPLIT, change_card, put_right
from tests.audit.proof.tampering import alter, check, drop_triggers, event, rechain, undone

DROP_BEN = {"edit": "bet", "box": 1, "place": 2, "bet": "0"}


def sitting_of(name):
    return Sitting.objects.filter(player__name=name)


def complaint():
    return say(check().fault or "")


def owners(*names):
    ids = [sitting_of(name).get().id for name in names]
    return '"owners":{{"1":{},"201":{},"301":{}}}'.format(*ids)


def test_rows_moved_to_another_place_or_player_are_caught(db):
    table = crowded_table("free_bet")
    bet_three(table)
    finish(table, FREE_SPLIT)
    table.send("seat_player", box=3, place=2, player="Ed")
    table.send("send_to_cage", table.pit, box=3, place=2)
    assert check().fault is None
    drop_triggers()
    wagers, markers = Wager.objects.filter, FreeBetMarker.objects.filter

    def swap(rows):
        for old, new in ((2, 4), (3, 2), (4, 3)):
            rows(place=old).update(place=new)

    for tamper, said in [
        (lambda: swap(wagers), "hand 1 of box 1 (place 2) has sitting"),
        (lambda: swap(markers), "box 1 (place 2) has worth 30.00 in the database, but 20.00"),
        (lambda: wagers(place=3).update(sitting=sitting_of("Di").get()), "(place 3) has sitting"),
        (lambda: wagers(place=2).update(sitting=None), "(place 2) has sitting null"),
        (lambda: sitting_of("Di").update(place=2), "has place 2 in the database, but 1 by"),
        (lambda: sitting_of("Ed").update(place=3), "has place 3 in the database, but 2 by"),
    ]:
        with undone():
            tamper()
            assert said in complaint()


def test_the_round_in_play_is_held_to_its_places_too(db):
    table = crowded_table()
    bet_three(table)
    table.deal("6S 7D 6H")
    assert check().fault is None
    Wager.objects.filter(place=2).update(sitting=sitting_of("Cy").get())
    assert "box 1 (place 2) has sitting" in complaint()


def test_a_decline_changed_in_the_row_or_in_the_log_is_caught(db):
    deal_with_declines(crowded_table())
    assert check().fault is None
    drop_triggers()
    with undone():
        record = Round.objects.get().record
        assert '"0":[2]' in record
        Round.objects.update(record=record.replace('"0":[2]', '"0":[3]'))
        assert "record" in complaint()
    split = event("decision", 1)
    for other in ('"declined":[3]},', '"declined":[]},'):
        with undone():
            alter(split, '"declined":[2]},', other)
            rechain()
            assert f"differs from event {split.number} on who declined" in complaint()


@pytest.mark.parametrize("is_paid", [True, False])
def test_an_amended_decision_is_held_to_the_declines_that_its_edit_names(db, is_paid):
    table = crowded_table()
    bet_three(table)
    table.deal("6S 7D 5H double 9H TC" + " next" * is_paid)
    edit = {"edit": "decision", "action": "change", "index": 0, "decision": "double"}
    put_right(table, "correct", round=1, edits=[edit | {"declined": [3]}])
    finish(table, "")
    assert check().fault is None
    alter(event("round_corrected", 1), '"double","declined":[3]', '"double","declined":[2]')
    rechain()
    assert "on who declined" in complaint()


def test_an_amendment_of_another_box_does_not_excuse_a_change_of_player(db):
    table = crowded_table()
    bet_three(table)
    table.bet(2)
    table.deal("TS TD 9D QH QD")
    put_right(table, "correct", edits=[{"edit": "bet", "box": 2, "bet": "15"}])
    finish(table, "stand stand 8C")
    assert check().fault is None
    ben, cy = (sitting_of(name).get().id for name in ("Ben", "Cy"))
    alter(event("round_finished", 1), f'"201":{ben},"301":{cy}', f'"201":{cy},"301":{ben}')
    rechain()
    assert "bets that it started with" in complaint()


@pytest.mark.parametrize("fault", ["whose it is", "who declined"])
def test_a_correction_of_a_card_changes_no_player_or_decline_even_in_a_bundle(
    db, tmp_path, capsys, fault
):
    table = crowded_table()
    deal_with_declines(table)
    change_card(table, 1, 7, "TD")
    assert check().fault is None
    correction = event("round_corrected", 1)
    if fault == "whose it is":
        alter(correction, owners("Ada", "Ben", "Cy"), owners("Ada", "Cy", "Ben"))
    else:
        alter(correction, '"0":[2],"1":[3]', '"0":[3],"1":[2]')
    rechain()
    assert fault in complaint()
    call_command("bundle", path := tmp_path / "evidence.zip")
    assert main([str(path), "--public-key", str(seal_folder.folder() / "public_key.pem")]) == 1
    assert fault in capsys.readouterr().out


def test_the_nightly_check_remembers_a_decline_in_mid_round(db):
    table = crowded_table()
    bet_three(table)
    table.deal("6S 7D 5H")
    table.send("double", declined=[3])
    first = check_and_record("T1")
    finish(table, "9H TC")
    second = check_and_record("T1")
    assert (second.fault, second.after, second.rounds) == (None, first.upto, 1)


@pytest.mark.parametrize("kind", ["chip", "credit"])
def test_bets_that_move_up_raise_no_alarm(db, kind):
    table = crowded_table(kind=kind)
    deal_with_declines(table)
    put_right(table, "correct", round=1, edits=[DROP_BEN])
    bet_three(table)
    table.deal("6S 7D 5H")
    table.send("double", declined=[3])
    put_right(table, "correct", edits=[DROP_BEN])
    finish(table, "9H TC")
    assert (check().fault, check().rounds) == (None, 2)


def test_a_player_seated_in_mid_round_raises_no_alarm_when_undo_gives_them_the_bet(db):
    table = crowded_table()
    bet_three(table, box=3)
    table.deal("TS 9D 2H")
    table.send("seat_player", box=3, place=2, player="Ed")
    finish(table, "stand undo stand 8C")
    assert check().fault is None
