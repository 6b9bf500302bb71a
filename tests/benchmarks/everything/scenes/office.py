"""Signing in, and the office's pages."""

from django.core.files.base import ContentFile

from casino.demo.credentials import PASSWORD
from tables.access.pairing import Place, issue_code
from tables.core.actor import Role
from tables.models import Staff
from tests.benchmarks.everything.stage import CHIP
from tests.benchmarks.everything.steps import Arrange, Form, Get, Post, Scene
from tests.dealt_table import acting

RULES, SIDE_BETS = "/office/rules/<rule_set_id>", "/office/rules/side-bets"
_IN_USE = {"rule_set_id": "<tables_rule_set_id>"}
_SEVENS = {"looks_at": "box", "name_1": "Two 7s", "pays_1": "50", "when_1": "cards(7) = 2"}


def new_players(stage):
    """A file of a hundred players whom the casino does not have."""
    rows = (stage.fill_in("7<new_word>,<new_name>") for _row in range(100))
    return "\n".join(["Card Number,Name", *rows])


def _a_file_of_players(stage):
    return {"file": ContentFile(new_players(stage), "players.csv")}


def _a_side_bets_file(stage):
    text = stage.caller("admin").get(f"{SIDE_BETS}/any_pair.toml").text
    return {"file": ContentFile(text, "bet.toml"), "side_bet": stage.fill_in("<new_word>")}


def _a_pairing_code(_stage):
    admin = acting(Staff.objects.get(username="admin"))
    return {"code": issue_code(admin, Place(Role.SIGN, CHIP, None))}


_ONES_OWN_ACCOUNT = [
    Form("nobody", "/sign-in", {"username": "count", "password": PASSWORD}),
    Arrange(lambda stage: stage.sign_in("count", Role.COUNT_ROOM)),
    Form("count", "/account", {"current": PASSWORD, "pin": "90417", "pin_again": "90417"}),
    Post("count", "/sign-out"),
]
TERMS = "/office/tables/<table_code>/terms/<terms_id>"
_TABLES = [
    Get("admin", "/office/clock"),
    Arrange(lambda stage: {"new_code": stage.fill_in("<new_word>").upper()}),
    Form("admin", "/office/tables/new", {"code": "<new_code>"}),
    Form("admin", "/office/tables/<table_code>", {"max_bet": "900"}, table_code="<new_code>"),
    Form(
        "admin",
        "/office/tables/<table_code>",
        {"smallest_chip": "500", "min_side_bet": "5"},
        table_code="<new_code>",
        note="for approval",
    ),
    Get("pit", TERMS, table_code="<new_code>"),
    Post("pit", f"{TERMS}/answer", {"answer": "approve"}, table_code="<new_code>"),
    Form("admin", "/office/tables/<table_code>/retire", table_code="<new_code>"),
]
_RULE_SETS = [
    Form("admin", "/office/rules/new/<game>", {"name": "<new_word>"}, game="free_bet"),
    Form("admin", "/office/tables/new", {"code": "<new_word>", "rule_set": "<rule_set_id>"}),
    Form("admin", f"{RULES}/change", {"decks": "8"}),
    Form("admin", f"{RULES}/move-tables", opened=f"{RULES}/"),
    Form("admin", f"{RULES}/change", {"paytables.any_pair.pair": "13"}, note="for approval"),
    Get("pit", "/office/proposals/<proposal_id>/"),
    Post("pit", "/office/proposals/<proposal_id>/answer", {"answer": "approve"}),
]
_SIDE_BETS = [
    Arrange(_a_side_bets_file),
    Post("admin", f"{SIDE_BETS}/open", {"file": "<file>"}, status=200),
    Form("admin", f"{SIDE_BETS}/new", {"name": "<side_bet>", **_SEVENS}, confirm="save"),
    Get("admin", f"{SIDE_BETS}/<side_bet>.toml"),
    Post("admin", f"{SIDE_BETS}/<side_bet>/remove"),
]
_STAFF = [
    Form(
        "admin",
        "/office/staff/new",
        {
            "name": "<new_name>",
            "username": "<new_word>",
            "role": "pit",
            "new_password": "felt and chalk",
        },
    ),
    Form("admin", "/office/staff/<staff_id>", {"name": "<new_name>"}),
]
_SCREENS = [
    Form("admin", "/office/screens/<table_code>", {"place": "seat-1"}),
    Arrange(_a_pairing_code),
    Form("nobody", "/pair", {"code": "<code>"}),
    Post("admin", "/office/screens/<table_code>/unpair/<token_id>"),
]
_TOKENS = [
    Form("admin", "/office/tokens/new", {"role": "auditor", "label": "<new_word>"}, status=200),
    Form("admin", "/office/tokens/<token_id>/revoke"),
]
_IMPORT = [
    Arrange(_a_file_of_players),
    Form(
        "admin",
        "/office/import",
        {"subject": "players", "file": "<file>"},
        confirm="agreed",
        status=200,
        note="100 players",
    ),
]
_LISTS = ("", "rules/", "rules/side-bets/", "staff/", "screens/", "tokens/")
_PAGES = [
    *(Get("nobody", route) for route in ("/", "/health", "/ready")),
    Get("monitor", "/metrics"),
    Get("nobody", "/demo/<screen>", screen="pit", status=302),
    Get("pit", "/home", status=302),
    *(Get("admin", f"/office/{end}") for end in _LISTS),
    Get("admin", f"{RULES}/", **_IN_USE),
    Get("admin", f"{RULES}/worth", **_IN_USE),
    Get(
        "admin",
        "/office/rules/price?change=blackjack_pays=6:5&first=<first_day>&last=<today>&tables=T1",
    ),
]

SCENES = [
    *(Scene(CHIP, [step]) for step in _PAGES),
    *(
        Scene(CHIP, steps)
        for steps in (
            _ONES_OWN_ACCOUNT, _TABLES, _RULE_SETS, _SIDE_BETS, _STAFF, _SCREENS, _TOKENS, _IMPORT,
        )
    ),
]  # fmt: skip
