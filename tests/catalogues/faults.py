"""What can be wrong with a catalogue."""

import re
from collections.abc import Iterator

from babel.messages import Catalog

#: A stray brace or percent sign counts too, since it would stop the sentence being filled in.
PLACEHOLDER = re.compile(r"\{[^{}]*\}|%\(\w+\)s|%%|[{}%]")


def forms_of(text: str | tuple[str, ...] | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def faults_in(catalog: Catalog, sentences: Catalog) -> Iterator[str]:
    for sentence in sentences:
        if not sentence.id:
            continue
        english, entry = forms_of(sentence.id)[-1], catalog.get(sentence.id, sentence.context)
        if entry is None or not all(forms_of(entry.string)):
            yield f"not translated: {english}"
        elif entry.fuzzy:
            yield f"fuzzy: {english}"
        elif any(_placeholders(it) != _placeholders(english) for it in forms_of(entry.string)):
            yield f"other placeholders: {english}"
    for entry in (*catalog, *catalog.obsolete.values()):
        if entry.id and sentences.get(entry.id, entry.context) is None:
            yield f"obsolete: {entry.id}"


def _placeholders(text: str) -> set[str]:
    return set(PLACEHOLDER.findall(text))
