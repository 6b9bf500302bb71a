"""Every sentence that a player reads is shown in its place at 800 by 480, and fits there."""

import re
from fnmatch import fnmatch
from pathlib import Path

import pytest

from tables.blackjack.rules.side_bet_library import LIBRARY
from tables.models.player_limit import OWN_LIMITS, Limit
from tests.catalogues.faults import PLACEHOLDER, forms_of
from tests.catalogues.files import TRANSLATED, read
from tests.play.screens.seats import FIND_LAYOUT_FAULTS, SIZES, open_tables

#: Where a sentence is shown, by the first pattern that one of its files matches. A sentence with
#: no place is a template's or a paytable's, and has to come up in a tour.
PLACES = {
    "templates/office/*": "pairing",
    "templates/*": None,
    "tables/blackjack/*": None,
    "*/rules_card.py": None,
    "*/screen_data/felt.py": "result",
    "*/screen_data/turn.py": "caution",
    "*/limit_notice.py": "notice",
    "*/rules_in_words.py": "rule",
    "*/screens/my_play.py": "objection",
    "*/limits/setting.py": "objection",
    "tables/access/*": "pairing",
    "tables/office/*": "pairing",
    # A statement's lines run on, and its own tests read them back.
    "tables/audit/*": "paper",
    "*/models/player_limit.py": "paper",
    "*": "remark",
}
#: Names that the demo typed, and what a program would have to send.
LATIN_IN_CHINESE = {"Demo", "Casino", "rules", "JSON", "UUID", "entry", "AS", "TH"}
AMOUNTS = "amount least most half bet chip example".split()
FULLEST = {
    "side_bets": list(LIBRARY),
    "side_bets_per_player": 4,
    "side_bet_limits": {"buster": ["1", "100"]},
    "bets_per_box": 3,
    "charlie": 6,
    "paid_doubles": True,
    "double_for_less": True,
}
PLAIN = {"hole_card": False, "dealer_hits_soft_17": False}


def script(name):
    return (Path(__file__).parent / f"{name}.js").read_text().strip().removesuffix(";")


def sentences_in(language):
    """Each translation, with its place."""
    for entry in read(language):
        files = [file for file, _line in entry.locations]
        matches = (at for pattern, at in PLACES.items() if any(fnmatch(f, pattern) for f in files))
        place = next(matches, None)
        yield from ((text, place) for text in forms_of(entry.string) if entry.id)


def filled_in(language):
    """The server's sentences by place, with long values in them."""
    catalog = read(language)
    name = max((it.string for it in catalog if it.id and not it.locations), key=len)
    step = catalog["Peek: does the dealer have blackjack?"].string
    values = dict.fromkeys(AMOUNTS, "$12,345.50") | {"step": step, "box": "7"}
    values |= dict.fromkeys(["side_bet", "name", "game"], name)
    values |= {"result": catalog["Both have blackjack: push"].string}
    places = {place: [] for place in PLACES.values() if place}
    for text, place in sentences_in(language):
        if place:
            places[place].append(PLACEHOLDER.sub(lambda it: values.get(it[0][1:-1], "18"), text))
    return places


@pytest.fixture(scope="module")
def views(demo):
    """By language and moment, what seat 4 saw of two rounds."""
    table = open_tables(
        demo,
        T7={"game": "free_bet", "options": FULLEST, "decision_seconds": 600, "max_bet": 10**7},
        T8={"game": "classic", "options": PLAIN, "kind": "chip", "stands_by_itself": True},
    )["T7"]
    own, seen = demo.tables["T7"]["seats"][3], {language: {} for language in TRANSLATED}

    def note(moment, code="T7", token=own):
        for language in TRANSLATED:
            seen[language][moment] = demo.view(f"{code}?language={language}", token)

    table.seat_player(20_000)
    table.buy_in(1, 20_000)
    note("seated")
    table.claim(3, 5)
    table.bet(1, 100)
    for box in (3, 4, 5):
        table.bet(box, 125, any_pair=25, perfect_pairs=25)
    table.send("bet", token=own, box=1, place=2, bet="50", for_dealer="0")
    note("betting")
    table.deal("next TS 8S QD 5C AH 9H 8H 9C 5D")
    note("insuring")
    table.send("insure", box=4)
    table.deal("next stand")
    note("splitting")
    table.deal("split 3S")
    note("split")
    table.deal("double TD KH stand stand double 2C 8D")
    note("result")
    table.take_bets()
    note("next")
    table.bet(1, 100)
    table.send("bet", token=own, box=1, place=2, bet="50")
    table.send("follow", token=own, doubles=False, splits=False)
    table.deal("next 6S 6D 7C")
    note("behind")
    for code in ("T7", "T8"):
        note(code, code, demo.tables[code]["seats"][0])
    return seen


@pytest.fixture
def tour(new_page):
    """Runs a tour's script in a screen. Gives the faults found, and the text seen."""

    def tour_(name, address, **given):
        page = new_page("about:blank", SIZES["small"])
        page.add_init_script(f"window.layoutFaults = () => (\n{FIND_LAYOUT_FAULTS.rstrip()[:-1]})")
        page.add_init_script(script("stand_in"))
        page.goto(address)
        if not page.evaluate("tour.hasChineseGlyphs()"):
            pytest.skip("No font with Chinese characters is installed")
        page.evaluate(script(name), given)
        found = page.evaluate("[[...tour.faults], [...tour.seen]]")
        page.close()
        return found

    return tour_


def tour_the_seat(tour, demo, views, language, sentences, parts=None):
    address = f"{demo.screen('seat', 'T7', 4)}&language={language}"
    limits = {"all": [(it.value, it.is_time) for it in Limit], "own": len(OWN_LIMITS)}
    given = {"views": views[language], "sentences": sentences, "limits": limits, "only": parts}
    return tour("seat_tour", address, **given)


def never_shown(language, seen):
    def is_seen(text):
        pattern = ".+".join(map(re.escape, PLACEHOLDER.split(text)))
        return re.search(rf"(?<!\S){pattern}(?!\S)", seen)

    return [text for text, place in sentences_in(language) if not (place or is_seen(text))]


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_sentence_fits_its_place(demo, views, tour, language):
    sentences = filled_in(language)
    found = [tour_the_seat(tour, demo, views, language, sentences)]
    for code in ("T7", "T8"):
        address = f"{demo.screen('sign', code)}&language={language}"
        found.append(tour("sign_tour", address, view=views[language][code]))
    address = f"{demo.url}/pair?language={language}"
    found.append(tour("pairing_tour", address, sentences=sentences["pairing"]))

    seen = "\n".join(text for _faults, texts in found for text in texts)
    faults = [fault for own, _texts in found for fault in own]
    assert not faults, "\n".join(faults)
    assert never_shown(language, seen) == [], "Add a scene for each to a tour."
    if language == "zh-hans":
        assert set(re.findall("[A-Za-z]{2,}", seen)) <= LATIN_IN_CHINESE, "Mark it for translation."


def test_a_long_translation_is_found(demo, views, tour):
    long = "Esta frase no cabe en su lugar. " * 8
    sentences = filled_in("es") | {"caution": [long], "notice": [long], "remark": [long]}
    faults, _seen = tour_the_seat(tour, demo, views, "es", sentences, ["deciding", "notices"])
    assert {"caution", "limit-notice", "remark"} <= {fault.split(":")[0] for fault in faults}
