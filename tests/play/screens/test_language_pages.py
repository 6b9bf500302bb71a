"""Which language the server writes a seat's, a sign's and the pairing page in."""

import json
import re
from uuid import uuid4

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from django.utils import translation

from casino.config.languages import languages
from tables.access import pairing
from tables.access.actors import cookie_name
from tables.access.tokens import issue_token
from tables.core.actor import SYSTEM, Role
from tables.models import Event, Player, Sitting, Token
from tables.pit.players.seats import move_player, tie
from tables.play.screen_data import Views
from tables.play.store.change import changing, table_changed
from tables.play.store.snapshot import read_snapshot
from tables.play.store.submit import submit
from tables.players.merging import merge, undo_merge
from tests.dealt_table import DealtTable
from tests.office.visitor import Visitor, text_of
from tests.translated import translated


def screen(role, code="T1", box=None):
    visitor = Visitor()
    visitor.cookies[cookie_name(role, code, box)] = issue_token(SYSTEM, role, "Screen", code, box)
    return visitor


def language_of(page):
    return re.search(r'<html lang="([^"]*)"', text_of(page))[1]


class Seat:
    def __init__(self, table, box=3):
        self.table, self.box = table, box
        self.visitor = screen(Role.SEAT, table.code, box)
        self.address = f"/tables/{table.code}/seat/{box}"

    @property
    def language(self):
        return language_of(self.visitor.get(self.address))

    @property
    def sitting(self):
        return self.table.view(self.table.seat(self.box))["seat"]["sitting"]

    def sit(self, name=""):
        self.table.send("seat_player", box=self.box, player=name)
        return self

    def leave(self):
        self.table.send("cash_out", box=self.box)

    def tell(self, sitting=None, **fields):
        fields["sitting"] = sitting or self.sitting
        return self.visitor.post(f"{self.address}/language", fields).json()["language"]


@pytest.fixture
def here(db):
    return Seat(DealtTable(kind="credit"))


@pytest.fixture
def there(db):
    return Seat(DealtTable("classic", "T2"), 5)


@pytest.mark.parametrize(
    ("asked", "language"),
    [
        ("es", "es"),
        ("ZH-Hans", "zh-hans"),
        ("zh_Hans", "zh-hans"),
        ("xx, ES", "es"),
        ("", "en"),
        ("tlh", "en"),
        ("../../es", "en"),
        ('"><b>es\0', "en"),
    ],
)
def test_a_page_is_in_the_language_asked_for_or_else_in_the_casinos_own(here, asked, language):
    for visitor, address, english in (
        (here.visitor, here.address, "Any 21 stands by itself."),
        (screen(Role.SIGN), "/tables/T1/sign", "Insurance pays 2 to 1"),
        (Visitor(), "/pair", "Pair this screen"),
    ):
        page = visitor.get(address, {"language": asked})
        assert (page.status_code, language_of(page)) == (200, language)
        assert (english if language == "en" else translated(language, english)) in text_of(page)
        assert "<b>es" not in text_of(page)
        assert translation.get_language() == "en"


def test_the_staffs_pages_and_views_take_no_language(here):
    page = screen(Role.DEALER).get("/tables/T1/dealer?language=es")
    assert language_of(page) == "en"
    views = Views(read_snapshot("T1"))
    with translation.override("zh-hans"):
        assert views.of(here.table.seat(3), "es").prompt == translated("es", "Take bets")
        assert views.of(here.table.dealer, "es").prompt == "Take bets"
        assert views.of(here.table.seat(3)).prompt == "Take bets"


def test_a_named_players_language_goes_with_them_and_not_to_the_next_guest(here, there):
    assert here.sit("Ana Ruiz").tell(chosen="es") == "es"
    assert here.language == "es"
    here.leave()
    assert here.language == here.sit("Bo Chen").language == "en"
    assert there.sit("ANA  RUIZ").tell() == there.language == "es"


def test_opening_a_page_in_a_language_chooses_nothing(here):
    here.sit("Ana").tell(chosen="es")
    assert language_of(here.visitor.get(f"{here.address}?language=zh-hans")) == "zh-hans"
    assert here.language == "es"


def test_a_choice_at_the_empty_seat_counts_only_for_a_player_who_has_no_language(here):
    assert here.sit("Ana").tell(offered="es") == "es"
    here.leave()
    assert here.sit("Ana").tell(offered="zh-hans") == "es"
    assert here.tell(chosen="klingon") == "es"
    assert here.tell(chosen="en") == Player.objects.get().chosen_language == "en"


def test_a_choice_that_comes_after_its_player_has_left_is_nobodys(here):
    gone = here.sit("Ana").sitting
    here.leave()
    assert here.sit("Bo").tell(gone, chosen="es") == ""
    assert here.language == "en"


def test_an_unnamed_players_language_lasts_through_a_move_and_a_naming(here, there):
    here.sit().tell(chosen="zh-hans")
    assert here.language == "zh-hans"
    with changing("T1", here.table.pit) as one, changing("T2", here.table.pit) as other:
        move_player(one, other, here.sitting, there.box)
    assert (here.language, there.language) == ("en", "zh-hans")

    here.sit().tell(chosen="es")
    assert here.sit("Ana").language == Player.objects.get(name="Ana").chosen_language == "es"


def test_a_sitting_that_chose_nothing_takes_the_language_of_whoever_it_is_given_to(here, there):
    there.sit("Wei").tell(chosen="zh-hans")
    here.sit("Ana")
    with changing("T1", here.table.pit) as change:
        tie(change, here.sitting, Player.objects.get(name="Wei"), "Swapped cards")
    assert here.tell() == "zh-hans"


def test_a_merge_keeps_a_language_and_a_later_choice_is_for_every_record(here, there):
    here.sit("Wei Wang").tell(chosen="zh-hans")
    there.sit("W. Wong")
    wang, wong = (Sitting.objects.get(id=it.sitting).player_id for it in (here, there))
    link = merge(here.table.pit, wang, wong)
    assert there.language == "zh-hans"
    there.tell(chosen="es")
    assert here.language == "es"
    undo_merge(here.table.pit, link.id, "Brothers")
    assert [it.chosen_language for it in Player.objects.all()] == ["es", "es"]


def test_the_last_rounds_are_in_the_pages_language(here):
    here.table.send("buy_in", box=3, amount="100")
    here.table.bet(3, 10, here.table.seat(3))
    here.table.round("next TS 9D TH stand 8C", bets={})
    page = text_of(here.visitor.get(f"{here.address}?language=es"))
    (source,) = re.findall(r'data-page="rounds" data-source="([^"]+)"', page)
    result = here.visitor.get(source).json()[0]["boxes"][0]["hands"][0]["result"]["text"]
    assert result == translated("es", "{total} beats {dealer}: win", total=20, dealer=17)


def test_a_refused_limit_is_explained_in_the_pages_language(here):
    page = text_of(here.visitor.get(f"{here.address}?language=zh-hans"))
    (target,) = re.findall(r'data-target="([^"]+)"', page)
    asked = {"sitting": 1, "player": 1, "limit": "loss_per_day", "figure": 50}
    why = here.visitor.post(target, asked, content_type="application/json").json()["error"]
    assert why == translated("zh-hans", "This seat's player has changed, so no limit was set.")


def test_a_refusal_is_said_in_each_askers_language_and_stored_in_none(
    here, django_capture_on_commit_callbacks
):
    here.table.send("buy_in", box=3, amount="100")
    bet = {"type": "bet", "box": 3, "bet": "10", "side_bets": {"any_pair": "50"}}
    body, seat, drawn_in = json.dumps({"id": str(uuid4()), **bet}).encode(), here.table.seat(3), []

    def note(**_signal):
        drawn_in.append(translation.get_language())

    table_changed.connect(note)
    with django_capture_on_commit_callbacks(execute=True):
        first = submit("T1", seat, body, "zh-hans").error
    assert not re.search("[a-z]", first)
    assert submit("T1", seat, body).error == "Any Pair takes $1.00 to $25.00."
    assert drawn_in == ["en"]
    assert all(str(row).isascii() for row in Event.objects.filter(kind="refused").values())


@pytest.mark.parametrize(
    ("place", "kept"),
    [
        (pairing.Place(Role.SIGN, "T1"), ["es", "zh-hans"]),
        (pairing.Place(Role.SEAT, "T1", 2), ["en"]),
    ],
)
def test_only_a_sign_keeps_the_languages_that_it_was_paired_in(here, place, kept):
    def pair_at(door):
        """The languages of the page that the screen finds when it is next switched on."""
        visitor.post(door, {"code": pairing.issue_code(here.table.pit, place)})
        page = text_of(visitor.get("/home", follow=True))
        return re.findall(r'<(?:html|template data-turn) lang="([^"]+)"', page)

    visitor = Visitor()
    door = visitor.get(f"{place.address}?language=es,xx,ZH-HANS").url
    wrong = translated("es", "That code is wrong, used or out of date. Ask the pit for another.")
    assert wrong in text_of(visitor.post(door, {"code": "00000000"}))
    assert pair_at(door) == kept
    assert Token.objects.latest("id").label in ("T1 table sign", "T1 seat 2")
    assert pair_at("/pair") == ["en"]


def test_a_casinos_own_language_is_the_default_and_a_choice(here, settings, tmp_path):
    catalog, folder = Catalog(), tmp_path / "pt_BR" / "LC_MESSAGES"
    catalog.add("Place your bets", "Façam suas apostas")
    folder.mkdir(parents=True)
    with (folder / "django.mo").open("wb") as file:
        write_mo(file, catalog)
    settings.LOCALE_PATHS, settings.LANGUAGE_CODE = [tmp_path], "pt-br"
    settings.LANGUAGES = languages("pt-br", tmp_path)
    page = here.visitor.get(here.address)
    assert language_of(page) == "pt-br"
    assert "Façam suas apostas" in text_of(page)
    assert re.findall(r'<button lang="([^"]+)"', text_of(page)) == ["en", "es", "zh-hans", "pt-br"]
    here.sit().tell(chosen="en")
    assert "Place your bets" in text_of(here.visitor.get(here.address))
