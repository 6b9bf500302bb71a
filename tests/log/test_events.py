"""Every kind of event is one class, and only the log's package knows how events are stored."""

import ast
import json
from pathlib import Path
from string import Formatter

import msgspec
import pytest

from tables.audit.describing import describe
from tables.core.event import KINDS
from tables.log.entries import read_entry
from tests.running_casino import ROOT

#: One event of each kind and shape that a release wrote.
RELEASED = [
    text
    for path in sorted((ROOT / "tests" / "releases").glob("*-events.jsonl"))
    for text in path.read_text().split("\n")[:-1]
]
#: The fields that docs/proof.md makes public are among those that must read back as written.
REWORDED = {"why", "changes", "reason", "question", "fault", "halt", "text", "table", "after"}


@pytest.mark.parametrize("text", RELEASED, ids=lambda text: json.loads(text)["kind"])
def test_a_released_event_is_read_as_its_class_and_described(db, text):
    entry, written = read_entry(text), json.loads(text)["data"]
    assert type(entry.event) is KINDS[entry.kind]
    read = json.loads(msgspec.json.encode(entry.event))
    for name in (read.keys() & written.keys()) - REWORDED:
        assert isinstance(read[name], dict | list) or read[name] == written[name]
    what = describe(entry).what
    assert what
    assert "{" not in what or "{" in "".join(map(str, written.values()))


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_a_sentence_names_only_what_its_event_has(kind):
    named = {name for _text, name, *_rest in Formatter().parse(str(kind.sentence)) if name}
    has_more = kind.values is not KINDS["call"].values
    assert has_more or named <= set(kind.__struct_fields__)


def test_nothing_outside_the_logs_package_reads_its_rows():
    readers = {
        str(path.relative_to(ROOT).parent)
        for folder in ("tables", "casino")
        for path in Path(ROOT, folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("tables.models")
        if {"Event", "Pack", "Receipt"} & {alias.name for alias in node.names}
    }
    assert readers == {"tables/log", "tables/models"}
