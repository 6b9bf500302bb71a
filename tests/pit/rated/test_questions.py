"""A rated table asks what the console asks, and questions a closer that is far out."""

import pytest

from tables.cage.counts import Differs
from tables.core.actor import Role
from tables.models import Count, LedgerEntry, Player, Staff
from tests.audit.history import report
from tests.cage.counted_table import CountedTable, separate_duties
from tests.pit.rated.rated_table import RatedTable
from tests.pit.supervisor import Supervisor


def answer_to(boss, address, **typed):
    form = boss.post(address, boss.typed(address, **typed)).context["form"]
    return form.fields["is_right"].choices[0][0]


@pytest.mark.parametrize("door", ["in", "buy-in"])
@pytest.mark.parametrize(("earlier", "amount"), [(0, 5_005), (6_000, 4_500), (0, 50_000)])
def test_it_asks_the_consoles_questions_at_either_form(table, door, earlier, amount):
    dealt = CountedTable()
    if earlier:
        dealt.buy_in(2, earlier, player="0042")
    asked = {"box": 1, "cents": amount * 100, "player": "0042", "paid_with": "cash"}
    terms = Supervisor("dealer", Role.DEALER).get("/tables/T1/dealer/terms", asked).json()
    assert (bool(terms["size"]), bool(terms["identification"])) == (not earlier, amount != 5_005)
    if door == "in":
        address, typed = f"{table.address}/in", {"box": 1, "player": "0042", "average_bet": "25"}
        typed["cash"] = str(amount)
    else:
        address, typed = f"{table.rate_in(1, 25, player='0042')}/buy-in", {"amount": str(amount)}
    questions = f"{terms['size']} {terms['identification']}".strip()
    assert table.boss.refused(address, **typed) == questions
    table.boss.book(address, **typed, is_right=answer_to(table.boss, address, **typed))
    assert LedgerEntry.objects.get(table="R1").amount == amount * 100


def test_an_answer_lapses_when_the_amount_changes(table):
    address = f"{table.rate_in(1, 25)}/buy-in"
    answer = answer_to(table.boss, address, amount="6000")
    sent = table.boss.post(address, table.boss.typed(address, amount="9000", is_right=answer))
    assert (sent.status_code, LedgerEntry.objects.count()) == (422, 0)


def test_a_question_does_not_hide_an_exclusion(table):
    Player.objects.get().exclusions.create(kind="self", first_day="2020-01-01")
    typed = {"box": 1, "player": "0042", "average_bet": "5", "cash": "50000"}
    assert "xclu" in table.boss.refused(f"{table.address}/in", **typed)


def test_its_paper_keeps_the_same_rules(table):
    paper = {"amount": "500", "paper_kind": "front_money", "paper_number": "9"}
    assert "named player" in table.boss.refused(f"{table.rate_in(1, 25)}/buy-in", **paper)
    address = f"{table.rate_in(2, 25, player='0042')}/buy-in"
    assert 'value="loan"' not in table.boss.read(address)
    assert "does not take" in table.refusal(
        "buy_in", table.pit, box=2, paid_with="paper", **paper | {"paper_kind": "loan"}
    )
    twin = Supervisor("twin")
    Staff.objects.filter(username="twin").update(name="Dealer")
    assert "two people" in twin.refused(address, **paper)
    table.boss.book(address, **paper)
    assert "Front money 9" in table.boss.read(f"/pit/players/{Player.objects.get().id}")


@pytest.mark.parametrize("count", ["close", "hand_over"])
@pytest.mark.parametrize("worth", [350_000, 3_500])
def test_a_closer_far_from_its_opener_takes_a_note(table, count, worth):
    with pytest.raises(Differs):
        getattr(table, count)(worth)
    assert getattr(table, count)(worth, "Counted twice").total == worth * 100


def test_slips_and_ratings_say_what_a_closer_should_be(table):
    table.fill(100_000)
    with pytest.raises(Differs):
        table.close(35_000)
    winner = table.rate_in(1, 500, cash="5,000")
    out, won = f"{winner}/out", {"chips_out": "100,000"}
    table.boss.book(out, **won, is_right=answer_to(table.boss, out, **won))
    with pytest.raises(Differs) as differs:
        table.close(135_000)
    assert differs.value.expected == 3_500_000
    table.close(31_000)


def test_the_page_says_what_was_expected_and_takes_the_next_count(table):
    separate_duties(True)
    address = f"{table.address}/close"
    sent = table.boss.post(address, table.boss.typed(address, chip_50="350,000"))
    assert "suggest about 35,000.00" in str(sent.context["form"].errors)
    assert not Count.objects.filter(kind="closer").exists()
    again = sent.context["form"].data | {"chip_50": "35,000"}
    assert table.boss.post(address, again).status_code == 302


@pytest.mark.parametrize("door", ["in", "rating", "out", "amended", "move"])
def test_a_large_amount_of_chips_is_questioned_at_every_form(table, door):
    RatedTable("R2")
    seat = table.rate_in(1, 25)
    if door == "amended":
        table.boss.book(f"{seat}/out", chips_out="0")
    address, field, typed = {
        "in": (f"{table.address}/in", "chips_in", {"box": 2, "average_bet": "25"}),
        "rating": (f"{seat}/rating", "chips_in", {}),
        "out": (f"{seat}/out", "chips_out", {}),
        "amended": (f"{seat}/rating", "chips_out", {"reason": "Miscounted"}),
        "move": (f"{seat}/move", "chips", {"to": "R2", "box": 1}),
    }[door]
    typed[field] = "5000000"
    assert "5,000,000.00 is unusually large" in table.boss.refused(address, **typed)
    table.boss.book(address, **typed, is_right=answer_to(table.boss, address, **typed))
    if door == "rating":
        table.boss.book(address, average_bet="50")


def test_one_answer_covers_cash_and_chips_and_lapses_with_either(table):
    address = f"{table.address}/in"
    typed = {"box": 1, "average_bet": "25", "cash": "6000", "chips_in": "7000"}
    assert table.boss.refused(address, **typed).count("unusually large") == 2
    typed["is_right"] = answer_to(table.boss, address, **typed)
    for change in ({"cash": "8000"}, {"chips_in": "8000"}):
        sent = table.boss.post(address, table.boss.typed(address, **typed | change))
        assert sent.status_code == 422
    table.boss.book(address, **typed)


def test_a_supervisor_who_signs_paper_alone_is_not_their_own_approver(table):
    paper = {"amount": "500", "paper_kind": "front_money", "paper_number": "9"}
    table.boss.book(f"{table.rate_in(1, 25, player='0042')}/buy-in", **paper)
    (row,) = (row for row in report("exceptions") if "signed for" in row["what"])
    assert (row["by"], row["approved_by"] or "") == ("Pit", "")
