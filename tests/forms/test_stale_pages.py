"""Every form is opened, overtaken by somebody else, and then sent. A new one goes here."""

import re
from typing import NamedTuple

import pytest

from tables.access.pairing import Place, issue_code
from tables.access.tokens import issue_token
from tables.cage import fills
from tables.core.actor import SYSTEM, Role
from tables.incidents.writing import Addition, add_note
from tables.models import Event, Incident, Player, RuleSet, Sitting, Staff
from tables.models.player_limit import Limit
from tables.office.casino_settings import configure_casino
from tables.office.retiring import retire
from tables.office.staff import save_staff
from tables.pit.players import seats
from tables.play.store import setup
from tables.play.store.change import changing
from tables.players import excluding, merging
from tables.players.limits.setting import set_limits
from tables.players.records import save_player
from tests.access.who_may import ROUTES
from tests.cage.counted_table import PLAYER_WINS, CountedTable, chips, separate_duties
from tests.dealt_table import PIN, acting, hire
from tests.forms.page_forms import Forms, own_form
from tests.pit.conftest import clock  # noqa: F401
from tests.pit.supervisor import Supervisor, text_of

AT = "/pit/tables/<table_code>"
PLAYER = "/pit/players/<player_id>"
COUNT = {"chip_100000": "35,000", "note": "As found"}


class Floor(CountedTable):
    """A balance table with a bit of everything, and the ids that addresses need."""

    def __init__(self, set_clock):
        super().__init__(kind="credit")
        self.cashier = acting(hire("cashier", Role.CAGE))
        self.send("seat_player", box=2, player="Bo")
        self.buy_in(1, 100, player="Ada")
        self.round(PLAYER_WINS)
        self.old_closer = self.hand_over(35_000)
        self.drop(self.old_closer, 100)
        set_clock(2, "12:00")
        self.closer = self.hand_over(35_000)
        self.drop(self.closer, 0)
        self.ada, self.bo = Player.objects.all()
        self.barred = Player.objects.create(name="Zed Zero")
        self.exclusion = self.exclude(self.barred)
        with self.change() as change:
            self.request = fills.request_fill(change, chips(100))
            self.credit_slip = fills.send_credit(change, chips(100), self.signer, "Rui")
        twin = Player.objects.create(name="Adeline")
        self.parts = {
            "table_code": "T1",
            "player_id": self.ada.id,
            "other_id": self.bo.id,
            "merge_id": merging.merge(self.pit, twin.id, self.ada.id).id,
            "exclusion_id": self.exclusion.id,
            "sitting_id": Sitting.objects.get(player=self.bo).id,
            "count_id": self.closer.id,
            "fill_id": self.request.id,
            "staff_id": self.signer.id,
            "rule_set_id": self.row.rule_set_id,
            "number": 1,
            "day": "2026-03-01",
        }

    def exclude(self, player):
        return excluding.exclude(self.other_pit, player, kind="self", first_day="2026-01-01")

    def configure(self, **settings):
        with self.change() as change:
            setup.configure(change, **settings)

    def change_the_game(self):
        self.configure(rule_set_id=RuleSet.objects.create(name="Classic", game="classic").id)

    def halt(self, reason):
        with self.change() as change:
            setup.halt(change, reason)

    def issue(self):
        with self.change(self.cashier) as change:
            fills.issue_fill(change, self.request.id, "Rui")

    def receive(self):
        with self.change(self.cashier) as change:
            fills.receive_credit(change, 1, 10_000)

    def shut(self):
        with self.change() as change:
            fills.cancel_fill(change, self.request.id, "Closing")
        self.send("cash_out", box=1)
        self.close(self.expected)

    def retire(self):
        with self.change() as change:
            retire(change)

    def tie_bo(self):
        with self.change() as change:
            seats.tie(change, self.parts["sitting_id"], self.barred, "Known by sight")

    def rename_ada(self):
        save_player(self.other_pit, self.ada.id, {"name": "Ada King"})

    def limit_ada(self):
        set_limits(self.other_pit, self.ada, {Limit.LOSS_PER_DAY: 10_000})

    def recount(self):
        self.drop(self.closer, 50, "Recount")

    def ask_to_lift(self):
        excluding.ask_to_lift(self.other_pit, self.exclusion.id, "Served")

    def correct(self):
        edit = {"edit": "card", "action": "change", "index": 2, "card": "8H"}
        self.put_right("correct", round=1, edits=[edit])

    def rule(self):
        add_note(self.other_pit, 1, Addition(player=self.ada, outcome="Upheld"))

    def pay(self):
        self.goodwill(Incident.objects.get(), 5)

    def count(self):
        self.spot(self.expected)


class Overtaken(NamedTuple):
    role: Role
    typed: dict
    meanwhile: object
    beforehand: object = None


PIT, ADMIN, CAGE = Role.PIT, Role.ADMINISTRATOR, Role.CAGE
WHY = {"reason": "Because"}
SLIP = {"chip_500": "100", "cashier": "Cy", "runner": "Rui"}
FORMS = {
    "/office/settings": Overtaken(
        ADMIN, {"name": "Ours"}, lambda _: configure_casino(SYSTEM, {"cage_signs": True})
    ),
    "/manager/plan": Overtaken(
        Role.MANAGER, {"cost": "40"}, lambda _: configure_casino(SYSTEM, {"table_hour_cost": 1})
    ),
    "/office/tables/<table_code>": Overtaken(ADMIN, {"max_bet": "900"}, Floor.change_the_game),
    "/office/tables/<table_code>/retire": Overtaken(ADMIN, {}, Floor.retire, Floor.shut),
    "/office/staff/<staff_id>": Overtaken(
        ADMIN, {"name": "Dee"}, lambda it: save_staff(SYSTEM, it.signer.id, {"is_active": False})
    ),
    "/office/screens/<table_code>": Overtaken(
        PIT, {"place": "seat-1"}, lambda it: issue_code(it.other_pit, Place(Role.SEAT, "T1", 1))
    ),
    PLAYER: Overtaken(PIT, {"card_number": "77"}, Floor.rename_ada),
    f"{PLAYER}/identification": Overtaken(PIT, {"born": "1980-01-01"}, Floor.rename_ada),
    f"{PLAYER}/exclude": Overtaken(PIT, WHY, lambda it: it.exclude(it.ada)),
    f"{PLAYER}/limits": Overtaken(PIT, {"loss_per_day": "500"}, Floor.limit_ada),
    f"{PLAYER}/somebody-else": Overtaken(PIT, {}, Floor.rename_ada),
    f"{PLAYER}/merge/<other_id>": Overtaken(PIT, {}, lambda it: it.exclude(it.bo)),
    "/pit/players/merges/<merge_id>/undo": Overtaken(PIT, WHY, lambda it: it.exclude(it.ada)),
    "/pit/players/exclusions/<exclusion_id>/names": Overtaken(
        PIT, {"other_names": "Zee"}, Floor.ask_to_lift
    ),
    "/pit/players/exclusions/<exclusion_id>/lift": Overtaken(
        PIT,
        {"answer": "lift"},
        lambda it: excluding.answer_lift(it.other_pit, it.exclusion.id, is_lifted=False),
        Floor.ask_to_lift,
    ),
    f"{AT}/open": Overtaken(
        PIT, COUNT, lambda it: (it.open(100, "Low"), it.close(100)), Floor.shut
    ),
    **dict.fromkeys(
        (f"{AT}/spot-count", f"{AT}/shift-count", f"{AT}/close"), Overtaken(PIT, COUNT, Floor.count)
    ),
    f"{AT}/fill": Overtaken(PIT, SLIP, lambda it: it.hand_over(it.expected)),
    f"{AT}/credit": Overtaken(
        PIT, SLIP, lambda it: it.hand_over(it.expected), lambda _: separate_duties(True)
    ),
    f"{AT}/counts/<count_id>": Overtaken(PIT, {"amount": "0", **WHY}, Floor.recount),
    f"{AT}/boxes/<count_id>": Overtaken(Role.COUNT_ROOM, {"amount": "0", **WHY}, Floor.recount),
    f"{AT}/slips/<number>": Overtaken(PIT, WHY, Floor.receive),
    f"{AT}/slips/<number>/receive": Overtaken(
        CAGE, {"amount": "100"}, lambda it: it.void_slip(it.credit_slip)
    ),
    f"{AT}/fills/<fill_id>": Overtaken(CAGE, {"runner": "Ray"}, Floor.issue),
    f"{AT}/fills/<fill_id>/cancel": Overtaken(CAGE, WHY, Floor.issue),
    f"{AT}/limits": Overtaken(PIT, {"max_bet": "900"}, Floor.change_the_game),
    f"{AT}/seat": Overtaken(PIT, {"box": "3", "player": "Bo"}, lambda it: it.buy_in(3, 800)),
    f"{AT}/sittings/<sitting_id>/leave": Overtaken(PIT, {}, lambda it: it.buy_in(2, 800)),
    f"{AT}/sittings/<sitting_id>/player": Overtaken(PIT, {"player": "Ada", **WHY}, Floor.tie_bo),
    f"{AT}/sittings/<sitting_id>/move": Overtaken(
        PIT, {}, lambda it: it.buy_in(2, 800), lambda _: CountedTable("T2")
    ),
    f"{AT}/halt": Overtaken(PIT, WHY, lambda it: it.halt("A fight")),
    f"{AT}/resume": Overtaken(
        PIT,
        WHY,
        lambda it: (it.send("resume", it.pit, reason="Dry"), it.halt("A fight")),
        lambda it: it.halt("A spilt drink"),
    ),
    f"{AT}/rounds/<number>/void": Overtaken(PIT, WHY, Floor.correct),
    "/pit/incidents/<number>": Overtaken(PIT, {"outcome": "Stands"}, Floor.rule, Floor.dispute),
    "/pit/incidents/<number>/player": Overtaken(PIT, {"player": "Bo"}, Floor.rule, Floor.dispute),
    "/pit/incidents/<number>/goodwill": Overtaken(PIT, {"amount": "5"}, Floor.pay, Floor.dispute),
    "/audit/days/<day>": Overtaken(
        Role.AUDITOR, {}, lambda it: it.drop(it.old_closer, 90, "Recount")
    ),
}
#: These overwrite nothing: they add something new, read, or concern only whoever sends them.
NOTHING_TO_OVERTAKE = {
    "/surveillance/players/<player_id>", "/surveillance/sittings/<sitting_id>",
    "/sign-in", "/sign-out", "/pair", "/account", "/pit/players/new", "/office/tables/new",
    "/office/staff/new", "/office/tokens/new", "/audit/exports/", "/audit/proof/check",
    "/audit/proof/bundle", "/office/rules/side-bets/new", "/office/rules/side-bets/open",
    "/tables/<table_code>/dealer/editor", f"{AT}/editor", "/pit/incidents/new",
    "/audit/inspection",
}  # fmt: skip
#: Each names one thing that never changes and can be acted on once. Their own tests try twice.
ACT_ONCE = {
    "/surveillance/players/<player_id>/watch", "/surveillance/players/<player_id>/unwatch",
    "/surveillance/sittings/<sitting_id>/acknowledge",
    "/pit/alerts/<alert_id>/acknowledge", f"{AT}/requests/<number>/approve",
    f"{AT}/requests/<number>/decline", f"{AT}/sittings/<sitting_id>/settle/<amount>",
    "/pit/incidents/<number>/take-over", f"{AT}/goodwill/<goodwill_id>",
    "/office/tokens/<token_id>/revoke", "/office/screens/<table_code>/unpair/<token_id>",
    "/office/proposals/<proposal_id>/answer", "/audit/exports/<job_id>/discard",
    "/office/rules/new/<game>", "/office/rules/<rule_set_id>/change",
    "/office/tables/<table_code>/terms/<terms_id>/answer",
    "/office/rules/<rule_set_id>/move-tables", "/office/rules/side-bets/<side_bet>/remove",
}  # fmt: skip
#: These need a file, a jump, a rated table or months of play. Their own folders' tests try them.
TRIED_ELSEWHERE = {
    "/office/import", "/office/clock", f"{AT}/in", f"{AT}/look", f"{AT}/dealer",
    "/manager/explanations/month", f"{AT}/rated-play", f"{AT}/dealt-play",
    *(f"{AT}/sittings/<sitting_id>/{end}" for end in ("rating", "buy-in", "reversal", "out")),
    f"{AT}/outage", f"{AT}/outage/lines", f"{AT}/sittings/<sitting_id>/times",
}  # fmt: skip


@pytest.fixture
def floor(db, clock):  # noqa: F811
    return Floor(clock)


def address_of(route, floor):
    parts = {"box": 1, "game": "classic", "name": "win", **floor.parts}
    for name, value in parts.items():
        route = route.replace(f"<{name}>", str(value))
    return route


def somebody(role):
    return Supervisor("pit" if role == PIT else f"a_{role}", role)


@pytest.mark.parametrize("route", FORMS)
def test_a_page_that_was_overtaken_does_nothing_and_says_so(floor, route):
    role, typed, meanwhile, beforehand = FORMS[route]
    if beforehand:
        beforehand(floor)
    person, address = somebody(role), address_of(route, floor)
    fields = own_form(person.get(address)) | {"pin": PIN, "badge": floor.signer.badge} | typed
    meanwhile(floor)
    events = Event.objects.count()
    answer = person.post(address, fields, follow=True)
    assert "changed after the page was opened" in text_of(answer)
    assert Event.objects.count() == events


@pytest.mark.parametrize("shown", [{}, {"shown": ""}, {"shown": "{}"}, {"shown": "[1"}])
def test_a_form_that_does_not_say_what_it_showed_is_refused(floor, shown):
    routes = ("/office/settings", f"{AT}/halt", f"{AT}/rounds/<number>/void")
    people = {role: somebody(role) for role in (ADMIN, PIT)}
    for route in routes:
        person, address = people[FORMS[route].role], address_of(route, floor)
        fields = own_form(person.get(address)) | FORMS[route].typed
        del fields["shown"]
        events = Event.objects.count()
        answer = person.post(address, fields | shown, follow=True)
        assert "changed after the page was opened" in text_of(answer)
        assert Event.objects.count() == events


def test_a_refused_page_still_notices_a_change_to_what_else_it_showed(floor):
    boss, address = somebody(PIT), "/pit/tables/T1/seat"
    fields = own_form(boss.get(address)) | {"box": "3", "player": "Cy Young"}
    floor.buy_in(3, 800)
    floor.buy_in(4, 800)
    refused = boss.post(address, fields)
    again = boss.post(address, own_form(refused) | {"box": "4"})
    assert "opened: who is at seat 4." in text_of(again)
    assert boss.post(address, own_form(again) | {"box": "5"}).status_code == 302


def test_the_walk_knows_every_form(floor):
    """A page that posts to itself, or a route that takes nothing but a post."""
    issue_token(SYSTEM, Role.AUDITOR, "Spare")
    people = [
        somebody(role)
        for role in (PIT, ADMIN, Role.AUDITOR, CAGE, Role.COUNT_ROOM, Role.SURVEILLANCE)
    ]
    unlisted = set(ROUTES) - FORMS.keys() - NOTHING_TO_OVERTAKE - ACT_ONCE - TRIED_ELSEWHERE
    for route in (
        each
        for each in unlisted
        if each.startswith(("/pit/", "/office/", "/audit/", "/surveillance/"))
    ):
        address = re.sub(r"<\w+>", "1", address_of(route, floor))
        pages = (person.get(address) for person in people)
        page = next(each for each in pages if each.status_code != 403)
        assert page.status_code != 405, route
        if "html" in page.get("Content-Type", "") and not page.streaming:
            assert not [
                it for action, it in Forms(page).found if not action and "back" not in it
            ], route


def test_the_page_comes_back_up_to_date_with_the_rest_as_typed_and_can_then_be_sent(floor):
    boss, address = somebody(PIT), "/pit/tables/T1/limits"
    fields = own_form(boss.get(address)) | {"max_bet": "900"}
    floor.change_the_game()
    refused = boss.post(address, fields)
    assert "opened: rule set." in text_of(refused)
    assert boss.post(address, own_form(refused)).status_code == 302
    assert (floor.row.max_bet, floor.row.rule_set.game) == (90_000, "classic")


def test_an_older_staff_page_brings_nobody_back(floor):
    admin, address = somebody(ADMIN), f"/office/staff/{floor.signer.id}"
    fields = own_form(admin.get(address)) | {"name": "Dee"}
    save_staff(SYSTEM, floor.signer.id, {"is_active": False, "tables": ["T1"]})
    admin.post(address, own_form(admin.post(address, fields)))
    dealer = Staff.objects.get(id=floor.signer.id)
    assert (dealer.name, dealer.is_active, dealer.tables.count()) == ("Dee", False, 1)


def test_an_older_player_page_lifts_no_exclusion(floor):
    boss, address = somebody(PIT), f"/pit/players/{floor.bo.id}"
    fields = own_form(boss.get(address)) | {"card_number": "77"}
    floor.exclude(floor.bo)
    boss.post(address, fields)
    assert "cannot be seated" in floor.refusal("seat_player", box=5, player="Bo")


def test_only_the_tables_that_a_page_named_are_moved_to_its_rule_set(floor):
    newer = RuleSet.objects.create(name=floor.row.rule_set.name, version=2, game="free_bet")
    admin = somebody(ADMIN)
    action, fields = Forms(admin.get(f"/office/rules/{newer.id}/")).found[-1]
    with changing(CountedTable("T2").code, floor.pit) as change:
        setup.configure(change, rule_set_id=floor.row.rule_set_id)
    assert "changed after the page was opened" in text_of(admin.post(action, fields, follow=True))
    assert not newer.table_set.exists()
