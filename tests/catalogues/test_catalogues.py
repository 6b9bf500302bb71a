"""Every sentence that a player reads is translated, and what ships is what was translated."""

import pytest
from babel.messages import Catalog

from tests.catalogues.faults import faults_in
from tests.catalogues.files import NOTICE, TRANSLATED, compiled, po_file, read
from tests.catalogues.sentences import players_sentences

MEND = (
    "Run `make translations`, translate what it lists in tables/locale, and run it again. "
    "If only the staff read the sentence's file, add that to STAFF_ONLY in sentences.py."
)


@pytest.fixture(scope="module")
def sentences():
    return players_sentences()


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_sentence_of_a_players_is_translated_and_no_other(language, sentences):
    assert list(faults_in(read(language), sentences)) == [], MEND


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_compiled_catalogue_is_current(language):
    is_current = po_file(language).with_suffix(".mo").read_bytes() == compiled(read(language))
    assert is_current, "Run `make translations`."


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalogue_says_that_a_machine_translated_it(language):
    assert NOTICE in read(language).header_comment


@pytest.mark.parametrize(
    ("english", "context"),
    [
        ("Tap to bet", None),
        ("Seat %(box)s", None),
        ("Less insurance", None),
        ("Yours", "a box"),
        ("Lost the server.", None),
        ("Dealer hits soft 17", None),
        ("Betting has closed for this round.", None),
        ("Loss in a week", None),
        ("Statement of play", None),
        ("Perfect Pairs", "the name of a game or side bet"),
    ],
)
def test_each_way_of_marking_a_sentence_is_found(sentences, english, context):
    assert sentences.get(english, context)


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ({"id": "Box {box}", "string": "Casilla {box}"}, None),
        ({"id": "Box {box}", "string": ""}, "not translated"),
        ({"id": "Box {box}", "string": "Casilla {box}", "flags": ["fuzzy"]}, "fuzzy"),
        ({"id": "Box {box}", "string": "Casilla {casilla}"}, "other placeholders"),
        ({"id": "Box {box}", "string": "Casilla"}, "other placeholders"),
        ({"id": "Box {box}", "string": "Casilla {box} }"}, "other placeholders"),
        (
            {"id": "Box {box}", "string": "Caja", "context": "a till"},
            "not translated obsolete",
        ),
    ],
)
def test_each_fault_of_a_catalogue_is_found(entry, fault):
    wanted, catalog = Catalog(), Catalog("es")
    wanted.add("Box {box}")
    catalog.add(**entry)
    assert " ".join(it.split(":")[0] for it in faults_in(catalog, wanted)) == (fault or "")
