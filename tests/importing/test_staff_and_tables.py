import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tables.access.pins import staff_by_pin
from tables.core.actor import Role
from tables.core.refusal import Refusal
from tables.models import Casino, Event, RuleSet, Staff, Table, TermsProposal
from tests.audit.proof.tampering import check
from tests.dealt_table import DealtTable, hire
from tests.importing.files import bring_in, said
from tests.office.visitor import Visitor, text_of

STAFF = "Name;Position;Badge;PIN;Tables\nDee Ruiz;Croupier;0101;0420;t1\nPat Obi;Pit boss;102;;\n"
TABLES = (
    "Table,Type,Game,Pit,Min,Max,Edge,Pace,Seats\n"
    'bj-1,Chips,Free Bet,North,$10,"1,000"\nBJ-2,credit,free_bet,north\n'
    "R1,Rated,Roulette,South,5,200,2.7%,40,12\n"
)

pytestmark = pytest.mark.django_db


def test_new_staff_can_work_at_once_and_every_role_is_named(free_bet):
    plan = bring_in("staff", STAFF)
    assert said(plan.grave) == {
        2: "Dee Ruiz (dee.ruiz) gets the role Dealer, at T1.",
        3: "Pat Obi (pat.obi) gets the role Pit, at every table.",
    }
    (pat,) = plan.secrets
    assert staff_by_pin(101, "0420", Role.DEALER, "T1").name == "Dee Ruiz"
    assert staff_by_pin(102, pat.pin, Role.PIT, "T1").check_password(pat.password)
    assert not Event.objects.filter(text__contains=pat.password).exists()
    assert bring_in("staff", STAFF.replace("0420", "9999")).unchanged == 2
    staff_by_pin(101, "0420", Role.DEALER, "T1")


@pytest.mark.parametrize(
    ("row", "is_grave"),
    [("Pat Obi,auditor,,", True), ("Pat Obi,pit,all,", True), ("Pat Obi,pit,,no", False)],
)
def test_more_access_for_somebody_known_is_grave_and_less_is_not(free_bet, row, is_grave):
    bring_in("staff", "name,role,tables\nPat Obi,pit,T1")
    plan = bring_in("staff", f"name,role,tables,active\n{row}")
    assert (plan.changed, bool(plan.grave)) == (1, is_grave)


def test_a_cashier_gets_a_pin_to_sign_with(free_bet):
    (made,) = bring_in("staff", "name,role,badge\nCy Till,Cashier,300").secrets
    assert staff_by_pin(300, made.pin, Role.CAGE, "T1").name == "Cy Till"


@pytest.mark.parametrize(
    ("first", "second"),
    [("dealer,701,", "dealer,702,"), ("dealer,,", "pit,,"), ("pit,701,", "pit,,"),
     ("pit,,", "pit,,pat.obi")],
)  # fmt: skip
@pytest.mark.parametrize("is_one_known", [False, True])
def test_two_staff_of_one_name_are_two_people_in_either_order(first, second, is_one_known):
    header, rows = "name,role,badge,username\n", [f"Pat Obi,{first}\n", f"Pat Obi,{second}\n"]
    if is_one_known:
        bring_in("staff", header + rows[1])
    assert bring_in("staff", header + "".join(rows)).added == 2 - is_one_known
    assert {each.username for each in Staff.objects.all()} == {"pat.obi", "pat.obi2"}
    assert bring_in("staff", header + "".join(reversed(rows))).unchanged == 2


def test_namesakes_that_only_an_ignored_column_tells_apart_are_not_taken_for_one():
    plan = bring_in("staff", "name,role,payroll\nLi Wu,dealer,1001\nLi Wu,dealer,1002")
    assert "Give each a badge or a username" in str(plan.faults)
    assert not Staff.objects.exists()


def test_a_dealer_with_no_badge_is_given_a_free_one_and_can_tap_in():
    made, _bo = bring_in("staff", "name,role,badge\nAl Day,dealer,\nBo Eke,dealer,1").secrets
    assert staff_by_pin(made.badge, made.pin, Role.DEALER, "T1").name == "Al Day"
    assert made.badge == 2


def test_namesakes_that_nothing_tells_apart_are_asked_about_and_a_repeat_is_left_out():
    bring_in("staff", "name,role,badge\nAl Day,dealer,700")
    rows = "Pat Obi,pit,,\nPat Obi,pit,,\nPAT OBI,supervisor,,no\nAl Day,dealer,701,"
    plan = bring_in("staff", f"name,role,badge,active\n{rows}")
    assert said(plan.left) == {3: "It repeats row 2."}
    assert said(plan.faults) == {
        4: "Row 2 has this name and role too. Give each a badge or a username.",
        5: "Somebody on the staff has this name. Give the username.",
    }


def test_a_badge_is_read_as_a_spreadsheet_may_show_it_unless_digits_are_lost():
    rows = "Al;pit;1,102\nBo;pit;1.103E+03\nCy;pit;1104.0"
    bring_in("staff", f"name;role;badge\n{rows}")
    assert list(Staff.objects.values_list("badge", flat=True)) == [1102, 1103, 1104]
    assert bring_in("staff", f"name;role;badge\n{rows}").unchanged == 3
    assert bring_in("staff", "name;role;badge\nDi;pit;1.2E+05").faults


def test_terms_that_favour_the_player_are_named_in_the_preview_and_asked_for_once():
    table = DealtTable(smallest_chip=500, min_bet=2500, min_side_bet=500)
    content = "code,min,smallest chip\nT1,5,\nT2,5,5\nT3,10,5"
    plan = bring_in("tables", content, agreed=False)
    assert [text[:3] for _row, text in plan.left if "second person" in text] == ["T1:", "T2:"]
    bring_in("tables", content)
    assert sorted(TermsProposal.objects.values_list("table", flat=True)) == ["T1", "T2"]
    assert (table.row.min_bet, bring_in("tables", content).unchanged) == (2500, 3)


def test_a_new_table_starts_from_the_chips_that_the_casino_has():
    Casino.objects.update_or_create(id=1, defaults={"chips": [200, 1_000, 10_000]})
    Casino.forget()
    bring_in("tables", "code,game,min,smallest chip\nA1,free_bet,20\nA2,free_bet,20,10")
    columns = ("smallest_chip", "min_bet", "min_side_bet", "max_side_bet")
    assert sorted(Table.objects.values_list(*columns)) == [
        (200, 2_000, 200, 2_600),
        (1_000, 2_000, 1_000, 3_000),
    ]


def test_bad_rows_of_staff_are_named(free_bet):
    badge = hire("dealer", Role.DEALER).badge
    rows = {
        "Al,Chef,,,": "not a role",
        f"Bo,dealer,{badge},,": "has badge",
        "Cy,dealer,700,12,": "4 to 8 digits",
        "Di,dealer,701,,T9": "no table T9",
        "Ed,dealer,702,,": None,
        "Flo,dealer,702,,": "Row 6 has the same badge",
        "Gil,admin,,,T1": "every table",
        "Hal,surveillance,,,T1": "every table",
        "Ida,pit,,2468,": "typed with a badge number",
    }
    before = Staff.objects.count()
    faults = said(bring_in("staff", "name,role,badge,pin,tables\n" + "\n".join(rows)).faults)
    assert all(cause in faults[row] for row, cause in enumerate(rows.values(), 2) if cause)
    assert (len(faults), Staff.objects.count()) == (8, before)


def test_a_dealer_with_no_password_is_not_given_a_role_that_signs_in():
    bring_in("staff", "name,role,badge\nEd,dealer,702")
    faults = said(bring_in("staff", "name,role,badge,password\nEd,pit,702,felt and chalk").faults)
    assert "needs a password on the person's page" in faults[2]


def test_a_row_that_is_refused_late_undoes_those_before_it():
    Visitor.as_(Role.ADMINISTRATOR)
    with pytest.raises(Refusal):
        bring_in("staff", "name,role,active\nNew,dealer,\nAdministrator,administrator,no")
    assert Staff.objects.count() == 1


def test_tables_come_with_their_rule_set_and_then_change_only_where_the_file_differs():
    assert bring_in("tables", TABLES).added == 3
    columns = ("code", "kind", "rule_set__name", "pit", "min_bet", "max_bet", "edge", "box_count")
    assert sorted(Table.objects.values_list(*columns)) == [
        ("BJ-1", "chip", "Free Bet Blackjack", "North", 1_000, 100_000, 0, 7),
        ("BJ-2", "credit", "Free Bet Blackjack", "North", 500, 50_000, 0, 7),
        ("R1", "rated", None, "South", 500, 20_000, 2_700, 12),
    ]
    assert bring_in("tables", TABLES).unchanged == 3
    plan = bring_in("tables", "code,max bet\nR1,300\nBJ-2,")
    assert said(plan.changes) == {2: "R1: from maximum bet: 200.00 to maximum bet: 300.00."}
    assert (RuleSet.objects.count(), Table.objects.get(code="R1").edge) == (1, 2_700)
    assert not any(check(log).fault for log in ("BJ-1", "R1", "office"))


def test_bad_rows_of_tables_are_named(free_bet):
    rows = {
        "T1,credit,,,": "Close the table",
        "T 2,chip,,,": "Use capitals",
        "T3,poker,,,": "not a kind",
        "T4,chip,Roulette,,": "no rule set",
        "T5,rated,Craps,,": "House edge",
        "T6,chip,,5.25,": "Chips cannot make",
        "T7,chip,,50,10": "below the minimum",
        "T7,chip,,,": "Row 8 is table T7 too",
    }
    faults = said(bring_in("tables", "code,kind,game,min,max\n" + "\n".join(rows)).faults)
    for row, cause in enumerate(rows.values(), 2):
        assert cause in faults[row]


def test_the_office_imports_only_the_plan_that_it_showed_and_asks_about_roles():
    admin = Visitor.as_(Role.ADMINISTRATOR)

    def send(text, **typed):
        file = SimpleUploadedFile("staff.csv", f"name,role,badge\n{text}".encode())
        return admin.post("/office/import", {"subject": "staff", "file": file, **typed})

    digest = send("<b>Al</b>,dealer,700").context["plan"].digest
    assert "Tick the box" in text_of(send("<b>Al</b>,dealer,700", agreed=digest))
    other = send("<b>Al</b>,pit,700", agreed=digest, grave_agreed="on")
    assert "changed after the page was opened" in text_of(other)
    assert (Staff.objects.count(), b"<b>Al" in other.content) == (1, False)
    done = send("<b>Al</b>,dealer,700", agreed=digest, grave_agreed="on")
    assert done.context["plan"].secrets[0].pin in text_of(done)
    assert Staff.objects.get(badge=700).role == "dealer"
