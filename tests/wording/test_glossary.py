"""People read of no kind of win but the glossary's, and "credit" and "slip" have one meaning."""

import ast
import re
from html import unescape
from pathlib import Path

import pytest

from tables.core.actor import Role
from tables.models import Player
from tables.wording.glossary import DEALT_WIN, PLAYERS_RESULT, WIN, terms_in
from tests.audit.history import written
from tests.dealt_table import DealtTable
from tests.pit.supervisor import Supervisor

ROOT = Path(__file__).parents[2]
BANNED = re.compile(
    r"\b(actual|adjusted|casino's|counted|expected|gross|house|house's|net|real) win\b"
    r"|\b(player's|players'|their|box|bet) net\b|^net\b"
    r"|\bcredit (table|seat|play|mode|balance)|\b(on|in|or chip) credit\b"
    r"|\bdealer('s|s') slip|\bslip(ped|-up| rate|s? (per|an hour|in 1))",
    re.IGNORECASE,
)
#: The felt has room for one short word, and it lies on the player's own box.
ALLOWED = {("templates/table/felt_parts.html", "Net")}


def sentences_in(path):
    source = path.read_text()
    if path.suffix == ".html":
        yield from re.findall(r'(?:translate |_\()"([^"]*)"', source)
        yield from re.findall(r"(?s){% blocktranslate.*?%}(.*?){% endblocktranslate", source)
        return
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and re.search("^_$|gettext", getattr(node.func, "id", "")):
            yield from (str(it.value) for it in node.args if isinstance(it, ast.Constant))
        elif isinstance(node, ast.keyword) and node.arg == "help":
            yield ast.unparse(node.value)


def test_no_sentence_has_a_banned_word():
    patterns = "templates/**/*.html", "tables/**/*.py", "casino/**/*.py"
    sentences = {
        (path.relative_to(ROOT).as_posix(), " ".join(sentence.split()))
        for pattern in patterns
        for path in ROOT.glob(pattern)
        for sentence in sentences_in(path)
    }
    assert {each for each in sentences if BANNED.search(each[1])} == ALLOWED


@pytest.mark.parametrize("label", ["Actual win", "Box net", "A credit table", "Dealer's slips"])
def test_the_old_words_are_banned(label):
    assert BANNED.search(label)


def test_a_label_names_its_own_kind_of_win_and_no_other():
    assert terms_in(["Dealt win today", "Largest winners"]) == [DEALT_WIN]
    assert terms_in(["Player's result before", "Win this year"]) == [WIN, PLAYERS_RESULT]


def test_each_page_explains_every_kind_of_win_in_its_headings(db):
    table = DealtTable("free_bet")
    table.send("seat_player", box=1, player="Ada")
    table.round("TS 9D QH stand 8C", {1: 100})
    ada, why = Player.objects.get().id, "/manager/why/main_luck?day=today"
    pages = {
        Role.PIT: ["/pit/", "/pit/tables/T1/", "/pit/win", "/pit/players/", f"/pit/players/{ada}"],
        Role.AUDITOR: ["/audit/?table=T1", "/audit/rounds/T1/1", "/audit/days/"]
        + [f"/audit/reports/{name}" for name in ("win", "tonight", "day", "ratings")],
        Role.MANAGER: ["/manager/?day=today", why, f"{why}&table=T1", f"{why}&player={ada}"],
    }
    for role, addresses in pages.items():
        reader = Supervisor(f"a_{role.value}", role)
        for address in addresses:
            page = unescape(reader.get(address, follow=True).content.decode())
            terms = terms_in(re.findall(r"<(?:th|dt|small)\b[^>]*>([^<]*)", page))
            assert terms, address
            assert [it.name for it in terms if str(it.meaning) not in page] == [], address


def test_a_terminal_explains_them_too(db):
    DealtTable("free_bet").round("TS 9D QH stand 8C", {1: 100})
    assert written("win", "text").decode().splitlines()[-2:] == [str(WIN), str(DEALT_WIN)]
