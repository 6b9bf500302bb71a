"""Finds every sentence that a player can read, without the system's gettext programs."""

import ast
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation import templatize

from tables.blackjack.rules.ruleset import GAME_NAMES
from tables.blackjack.rules.side_bet_library import LIBRARY
from tables.wording.sentences import NAME_CONTEXT

CHECKOUT = Path(__file__).resolve().parents[2]

#: Players' pages. Whatever one extends or includes is found from it.
PAGES = ("seat/*.html", "sign.html", "office/pair.html")
#: Under tables/. A new file in one of these folders is a player's until `STAFF_ONLY` names it.
#: Some files give only the classes that are named.
MODULES = (
    "play/screen_data/*.py",
    "play/screens/*.py",
    "play/sockets/*.py",
    "play/store/submit.py",
    "log/lost_standby.py",
    "players/limits/setting.py",
    "models/player_limit.py Limit",
    "audit/statement_sheet.py",
    "audit/replay/paper.py",
    "office/screens.py PairForm",
    "access/pairing.py",
    "access/throttle.py",
    "blackjack/rules/released.py",
    "blackjack/rules/side_bet_library.py",
    # Every refusal that a table gives, since no list could say which of them a seat never meets.
    "core/refusal.py",
    "core/sentences/refusals.py Why Since",
    "core/sentences/rules.py",
    "core/sentences/dealing.py Prompt",
    "core/sentences/phrases.py Phrase WagerName",
)
STAFF_ONLY = ("asking_to_stop", "console", "editor", "key_card", "payments", "preview", "settled")

_KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}
_USED_TEMPLATE = re.compile(r"""\{% (?:extends|include) ["']([^"']+)""")


def players_sentences() -> Catalog:
    """Each with the files that it comes from. A line's number would change with every edit."""
    found = Catalog()
    for file, source in (*_templates(), *_modules()):
        place = [(file.relative_to(CHECKOUT).as_posix(), None)]
        calls = extract("python", BytesIO(source.encode()), _KEYWORDS, ["Translators:"])
        for _line, english, comments, context in calls:
            found.add(english, locations=place, auto_comments=comments, context=context)
    for name in (*GAME_NAMES.values(), *(bet.name for bet in LIBRARY.values())):
        found.add(name, context=NAME_CONTEXT)
    return found


def _templates() -> Iterator[tuple[Path, str]]:
    folder = CHECKOUT / "templates"
    files = [file for pattern in PAGES for file in sorted(folder.glob(pattern))]
    for file in files:
        text = file.read_text()
        used = dict.fromkeys(folder / name for name in _USED_TEMPLATE.findall(text))
        files += [each for each in used if each not in files]
        # Python's tokenizer would refuse the indentation of HTML.
        yield file, "\n".join(line.strip() for line in templatize(text).splitlines())


def _modules() -> Iterator[tuple[Path, str]]:
    for pattern, *classes in map(str.split, MODULES):
        files = sorted((CHECKOUT / "tables").glob(pattern))
        assert files, f"No module is {pattern}."
        for file in files:
            if file.stem not in STAFF_ONLY:
                yield file, _only(classes, file.read_text()) if classes else file.read_text()


def _only(classes: list[str], source: str) -> str:
    by_name = {it.name: it for it in ast.parse(source).body if isinstance(it, ast.ClassDef)}
    return "\n".join(ast.unparse(by_name[name]) for name in classes)
