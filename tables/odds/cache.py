"""A rule set's odds, worked out once and kept in the database."""

from functools import lru_cache
from hashlib import sha256
from threading import Lock

import msgspec

from tables import child
from tables.models import RuleSet, StoredOdds
from tables.odds.figures import Odds
from tables.rules.ruleset import Rules

#: Raise this when the method or the shape of `Odds` changes, so that stored figures are redone.
METHOD = 2
LONGEST_SECONDS = 300

_one_child_at_a_time = Lock()


def cached_odds(rule_set: RuleSet) -> Odds:
    """The first call for any rules waits seconds for a child process: make it outside a
    transaction and off the threads that serve tables. The rule set need not be saved."""
    if odds := known_odds(rule_set):
        return odds
    question = _question(rule_set)
    with _one_child_at_a_time:
        figures = _ask_a_child(question)
    stored = StoredOdds(key=_key(question), figures=figures)
    StoredOdds.objects.bulk_create([stored], ignore_conflicts=True)
    return msgspec.json.decode(figures, type=Odds)


def known_odds(rule_set: RuleSet) -> Odds | None:
    """Never waits. None until `cached_odds` has been called for the same rules."""
    stored = StoredOdds.objects.filter(key=_key(_question(rule_set))).first()
    return msgspec.json.decode(stored.figures, type=Odds) if stored else None


def _question(rule_set: RuleSet) -> bytes:
    return msgspec.json.encode(
        msgspec.structs.replace(rule_set.rules, names={}, side_bet_limits={})
    )


def _key(question: bytes) -> str:
    return sha256(b"%d %b" % (METHOD, question)).hexdigest()


# Whoever queued behind the same question gets the same answer, with no second child.
@lru_cache(maxsize=32)
def _ask_a_child(question: bytes) -> str:
    return child.call(_answer, question, seconds=LONGEST_SECONDS)


def _answer(question: bytes) -> str:
    # Only the child should load NumPy.
    from tables.odds.exact import odds_of

    return msgspec.json.encode(odds_of(msgspec.json.decode(question, type=Rules))).decode()
