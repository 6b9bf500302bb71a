from io import BytesIO

import pytest
from pypdf import PdfReader

from tables.blackjack.assessing.verdict import judge
from tables.blackjack.assessing.visit import Played, Visit, Worth
from tables.core.actor import SYSTEM
from tables.core.refusal import Refusal
from tables.models import Alert, CaseNote, Player, Sitting
from tables.office.staff import save_staff
from tables.players.merging import merge
from tables.surveillance.assessor import catch_up
from tables.surveillance.wording import conduct
from tests.office.visitor import logged, text_of
from tests.surveillance.counter import HIGH_BET, deal_to_a_counter

NAME = "<b>Ada</b>"


def page_of(name):
    return f"/surveillance/players/{Player.objects.get(name=name).id}"


def insure_only_blackjacks(table, times):
    table.send("seat_player", box=1, player=NAME)
    for _ in range(times):
        table.shuffle_if_due()
        table.bet(1, 10)
        table.deal("9S KD 8H AS")
        table.send("insure", box=1, amount="5")
        while table.awaiting != "shuffle":
            table.send("next")
    table.shuffle_if_due()
    catch_up()


def test_two_lucky_guesses_are_too_few_hands(classic, watcher):
    insure_only_blackjacks(classic, 2)
    assert watcher.get("/surveillance/").context["findings"] == []
    assert "Too few hands" in text_of(watcher.get(page_of(NAME)))


def test_a_finding_has_its_chance_its_rounds_and_one_page(classic, watcher):
    insure_only_blackjacks(classic, 8)
    assert [str(case) for case in watcher.get("/surveillance/").context["findings"]] == [NAME]
    for number in range(9):
        watcher.post(page_of(NAME), {"text": f"{number} 王 " + "long " * 390})
    page = watcher.get(page_of(NAME)).content.decode()
    assert "Plays as if seeing the hole card" in page
    assert "made 8 choices that were wrong against" in page
    assert "less than 1 in 1,000,000" in page
    assert (NAME in page, 'href="/audit/rounds/T2/1"' in page) == (False, True)
    assert watcher.get("/audit/rounds/T2/1").status_code == 200
    (sheet,) = PdfReader(BytesIO(watcher.get(f"{page_of(NAME)}.pdf").content)).pages
    for words in (NAME, "not proof", "T2-1", "Insures", "the latest 4 of 9"):
        assert words in sheet.extract_text()
    assert len(logged("exported")) == 1


def test_a_counters_case_says_what_they_did_on_its_page_and_in_its_pdf(free_bet, watcher):
    bets = deal_to_a_counter(free_bet, "Ada")
    # The high bets fill the best quarter of the rounds, and spill into the rest.
    rest = sorted(bets)[: len(bets) * 3 // 4]
    assert HIGH_BET in rest
    (case,) = watcher.get("/surveillance/").context["findings"]
    gain = case.verdict.worth.timing(["counting"]) / 100
    sentence = (
        f"Over 3 shoes, the player bet $100.00 on average in the 9 rounds when the cards left "
        f"were best for them, and ${sum(rest) / 27:.2f} in the other 27. "
        f"That timing was worth about ${gain:.2f} to them."
    )
    (sheet,) = PdfReader(BytesIO(watcher.get(f"{page_of('Ada')}.pdf").content)).pages
    assert sentence in text_of(watcher.get(page_of("Ada")))
    assert sentence in " ".join(sheet.extract_text().split())


def test_a_counter_who_bets_flat_is_told_by_the_rounds_sat_out(db):
    def round_(advantage, bet):
        return Played("T1-1", advantage, Worth(hands=int(bet > 0), bets=bet, presence=bet / 100))

    rounds = [round_(0.01, 2500), round_(0, 2500), round_(-0.01, 0), round_(-0.02, 0)]
    verdict = judge([Visit(rounds, fit=0.001)] * 5)
    assert conduct(verdict, verdict.looks[0]) == (
        "Over 5 shoes, the player played 5 of the 5 rounds when the cards left were best for "
        "them, betting $25.00 on average, and 5 of the other 15, betting $25.00. "
        "That timing was worth about $2.50 to them."
    )


def test_the_watch_list_tells_surveillance_alone_when_the_player_sits_down(free_bet, watcher):
    ada, alias = (Player.objects.create(name=name) for name in ("Ada", "Zed Quill"))
    for _tap in range(2):
        watcher.post(f"{page_of('Ada')}/watch")
    free_bet.send("seat_player", box=3, player="Zed Quill")
    assert "sat down" not in text_of(watcher.get("/surveillance/"))
    merge(free_bet.pit, alias.id, ada.id)
    free_bet.send("cash_out", box=3)
    for address in ("", "floor", "tables/T1", "watch-list?q=ada"):
        assert "T1, seat 3" in text_of(watcher.get(f"/surveillance/{address}"))
    assert (Alert.objects.count(), len(logged("watch_began"))) == (0, 1)

    watcher.post(f"/surveillance/sittings/{Sitting.objects.get().id}/acknowledge")
    assert "sat down" not in text_of(watcher.get("/surveillance/"))
    free_bet.send("seat_player", box=4, player="Ada")
    assert "T1, seat 4" in text_of(watcher.get("/surveillance/"))
    watcher.post(f"{page_of('Ada')}/unwatch")
    assert "sat down" not in text_of(watcher.get("/surveillance/"))


def test_a_note_is_saved_once_and_its_words_stay_out_of_the_log(watcher):
    Player.objects.create(name="Ada")
    for text in ("Red cap", "Red cap", " ", "x" * 2001):
        answer = watcher.post(page_of("Ada"), {"text": text})
    assert "x" * 2001 in text_of(answer)
    assert [note.text for note in CaseNote.objects.all()] == ["Red cap"]
    assert "Red cap" not in str(logged("case_noted"))


def test_surveillance_cannot_be_kept_to_some_tables(free_bet, watcher):
    with pytest.raises(Refusal, match="every table"):
        save_staff(SYSTEM, watcher.staff.id, {"tables": ["T1"]})
