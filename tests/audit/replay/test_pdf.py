from hashlib import sha256
from io import BytesIO

import pymupdf_fonts
from fontTools.ttLib import TTFont
from pypdf import PdfReader

from tables.audit.replay import cjk_font
from tables.audit.replay.paper import Paper, running_on
from tests.audit.history import FREE_SPLIT, WIN, change_card
from tests.dealt_table import DealtTable
from tests.office.visitor import logged


def text_of_pdf(answer):
    assert answer["Content-Type"] == "application/pdf"
    (page,) = PdfReader(BytesIO(answer.content)).pages
    return " ".join(page.extract_text().split())


def test_the_pdf_has_what_a_dispute_turns_on(auditor, free_bet):
    free_bet.send("seat_player", box=3, player="Ada")
    free_bet.bet(3, 20, any_pair=2)
    free_bet.deal(f"{FREE_SPLIT} next")
    change_card(free_bet, 1, 3, "9S", reason="Misread nine")

    text = text_of_pdf(auditor.get("/audit/rounds/T1/1.pdf"))
    for fact in (
        "Table T1, round 1",
        "3 Ada",
        "2.00 × 11 = 22.00",
        "+62.00",
        "3 2 Free double",
        "Misread nine",
        "Card 4: TS",
        "Dealer 22 pushes",
        "Printed by Auditor",
    ):
        assert fact in text
    assert logged("exported")[-1]["data"]["file"] == "round_T1-1.pdf"


def test_a_name_in_any_alphabet_is_printed_or_spelt_out(auditor, free_bet):
    names = ["Zoë Nguyễn", "Дмитрий", "محمد", "ក", "🂡 **x**"]
    for box, name in enumerate(names, start=1):
        free_bet.send("seat_player", box=box, player=name)
    free_bet.round(
        "TS TH TD TC QS 9D KS KH KD KC QH stand stand stand stand stand 8C",
        dict.fromkeys(range(1, 6), 10),
    )
    text = text_of_pdf(auditor.get("/audit/rounds/T1/1.pdf"))
    for printed in ("Nguyễn", "Дмитрий", "[U+1780]", "**x**"):
        assert printed in text
    assert "[U+0645]" not in text


def cjk_fonts(answer):
    """The embedded fonts for Chinese, Japanese and Korean."""
    fonts = PdfReader(BytesIO(answer.content)).pages[0]["/Resources"]["/Font"].values()
    described = (font["/DescendantFonts"][0]["/FontDescriptor"] for font in fonts)
    return [
        TTFont(BytesIO(it["/FontFile2"].get_data())) for it in described if "CJK" in it["/FontName"]
    ]


def test_chinese_japanese_and_korean_names_are_printed(auditor, free_bet):
    names = ["王伟", "陳嘉欣", "𠮷田さくら", "김민준", "葛\U000e0100城 ケン"]
    for box, name in enumerate(names, start=1):
        free_bet.send("seat_player", box=box, player=name)
    free_bet.round(
        "TS TH TD TC QS 9D KS KH KD KC QH stand stand stand stand stand 8C",
        dict.fromkeys(range(1, 6), 10),
    )
    answer = auditor.get("/audit/rounds/T1/1.pdf")
    text = text_of_pdf(answer)
    for printed in ("王伟", "陳嘉欣", "𠮷田さくら", "김민준", "葛城 ケン"):
        assert printed in text
    assert "[U+" not in text
    (font,) = cjk_fonts(answer)
    # 김 is three strokes, of which one encloses a hole.
    assert font["glyf"][font.getBestCmap()[ord("김")]].numberOfContours == 4
    assert len(answer.content) < 50_000


def test_a_title_that_only_the_footer_has_is_printed(free_bet):
    pdf = running_on(lambda paper: paper.set_title("对账单"))
    assert "对账单, page 1" in PdfReader(BytesIO(pdf)).pages[0].extract_text()


def test_what_follows_a_line_that_begins_in_chinese_keeps_its_own_font(free_bet):
    def write(paper):
        paper.say("Lost 975", bold=True)
        paper.say("王伟")
        paper.say("24 hours")
        paper.grid([["Who", "Net"], *[["王伟", "130"], ["Ada", "68"]] * 60], (1, 1))

    pages = PdfReader(BytesIO(running_on(write))).pages
    text = " ".join(word for page in pages for word in page.extract_text().split())
    assert text.startswith("Lost 975 王伟 24 hours Who Net")
    assert (len(pages), text.count("王伟 130"), text.count("Ada 68")) == (2, 60, 60)


def test_only_an_uncommon_letter_brings_in_the_whole_fonts(db):
    def letters_loaded(text):
        papers = []
        pdf = running_on(lambda paper: (papers.append(paper), paper.say(text)))
        assert text in PdfReader(BytesIO(pdf)).pages[0].extract_text()
        return [len(paper.fonts["text"].cmap) > 400 for paper in papers]

    assert letters_loaded("Zoë Łęcka: A♠, −€5 × 2") == [False]
    assert letters_loaded("Дмитрий") == [False, True]


def test_a_long_grid_lays_out_only_cells_that_wrap_and_repeats_its_headings(db, monkeypatch):
    laid_out, multi_cell = set(), Paper.multi_cell

    def note(paper, w, h=None, text="", **options):
        laid_out.add(text)
        return multi_cell(paper, w, h, text, **options)

    monkeypatch.setattr(Paper, "multi_cell", note)
    long = " ".join(["word"] * 60)
    rows = [["Day", "Net"], [long, "1"], *([f"Day {n}", f"{n}.00"] for n in range(100))]
    pdf = running_on(lambda paper: (paper.set_title("T"), paper.grid(rows, (1, 1), (1,))))

    first, second = (" ".join(it.extract_text().split()) for it in PdfReader(BytesIO(pdf)).pages)
    assert first.startswith(f"Day Net {long} 1 Day 0 0.00")
    assert second.startswith("Day Net Day")
    assert laid_out == {long, "T, page 1", "T, page 2"}


def test_other_names_do_not_bring_in_the_cjk_font(auditor, free_bet):
    free_bet.send("seat_player", box=1, player="Zoë ក 🦊")
    free_bet.round(WIN)
    assert not cjk_fonts(auditor.get("/audit/rounds/T1/1.pdf"))


def test_the_cjk_font_is_the_one_that_debian_ships():
    of_fonts_noto_cjk = "b76b0433203017ca80401b2ee0dd69350349871c4b19d504c34dbdd80541690a"
    assert sha256(cjk_font.SOURCE.read_bytes()).hexdigest() == of_fonts_noto_cjk


def test_the_casinos_font_prints_what_the_usual_one_lacks(auditor, free_bet, settings, tmp_path):
    free_bet.send("seat_player", box=1, player="Ada ⨌")
    free_bet.round(WIN)
    assert "[U+2A0C]" in text_of_pdf(auditor.get("/audit/rounds/T1/1.pdf"))

    settings.PDF_FONT = tmp_path / "math.ttf"
    settings.PDF_FONT.write_bytes(pymupdf_fonts.myfont("math"))
    assert "⨌" in text_of_pdf(auditor.get("/audit/rounds/T1/1.pdf"))


def test_the_longest_of_rounds_is_still_one_legible_page(auditor, db):
    table = DealtTable(options={"decks": 8, "max_hands": 4})
    ranks, suits = "2345678", "SHDC"
    for box in range(1, 8):
        table.send("seat_player", box=box, player=f"Player {box} with a rather long name")
        table.send("bet", box=box, bet="500", side_bets={"any_pair": "25"}, for_dealer="5")
    table.deal(" ".join([*(f"{rank}S" for rank in ranks), "9D", *(f"{rank}H" for rank in ranks)]))
    for rank in ranks:
        table.deal(f"split {rank}D split {rank}C split")
        for suit in suits:
            table.deal(f"A{suit} hit K{suit} stand")
    table.deal("TC next")
    for number in range(10):
        change_card(table, 1, 7, "9H" if number % 2 else "9S", reason="A long reason. " * 12)

    answer = auditor.get("/audit/rounds/T1/1.pdf")
    assert "Printed by Auditor" in text_of_pdf(answer)
    heights, sizes = [], []

    def note(text, _matrix, place, _font, size):
        if text.strip():
            heights.append(place[5])
            sizes.append(size)

    PdfReader(BytesIO(answer.content)).pages[0].extract_text(visitor_text=note)
    assert min(heights) > 30
    assert sorted(sizes)[len(sizes) // 2] >= 5
