"""A rule set's odds, worked out once and kept in the database."""

from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from threading import Lock
from typing import Literal

import msgspec
from django.core.signing import BadSignature, Signer

from tables.blackjack.odds.figures import Odds, OptionWorth
from tables.blackjack.rules.ruleset import Rules
from tables.jobs import child_process
from tables.models import RuleSet, StoredOdds
from tables.models.connections import turn_at

#: Raise this when the method or the shape of `Odds` changes, so that stored figures are redone.
METHOD = 4
LIMITS = child_process.Limits(seconds=300)

Figures = Literal["odds", "worth"]

_one_child_at_a_time = Lock()


def cached_odds(rule_set: RuleSet) -> Odds:
    """The first call for any rules waits seconds for a child process: make it outside a
    transaction and off the threads that serve tables. The rule set need not be saved."""
    return msgspec.json.decode(_worked_out("odds", rule_set), type=Odds)


def cached_worth(rule_set: RuleSet) -> list[OptionWorth]:
    """Waits as `cached_odds` does, but longer."""
    return msgspec.json.decode(_worked_out("worth", rule_set), type=list[OptionWorth])


def known_odds(rule_set: RuleSet) -> Odds | None:
    """Never waits. None until `cached_odds` has been called for the same rules."""
    figures = _stored(_key("odds", _question(rule_set)))
    return msgspec.json.decode(figures, type=Odds) if figures else None


def _worked_out(what: Figures, rule_set: RuleSet) -> str:
    question = _question(rule_set)
    key = _key(what, question)
    if figures := _stored(key):
        return figures
    with turn_at(_one_child_at_a_time):
        figures = _ask_a_child(what, question)
    StoredOdds.objects.update_or_create(
        key=key, defaults={"figures": Signer(salt=key).sign(figures)}
    )
    return figures


def _stored(key: str) -> str | None:
    """Odds decide whether rules need approval, so only figures that Cutcard signed are used."""
    with suppress(StoredOdds.DoesNotExist, BadSignature):
        return Signer(salt=key).unsign(StoredOdds.objects.get(key=key).figures)
    return None


def _question(rule_set: RuleSet) -> bytes:
    return msgspec.json.encode(
        msgspec.structs.replace(rule_set.rules, names={}, side_bet_limits={})
    )


def _key(what: Figures, question: bytes) -> str:
    return sha256(b"%d %b %b" % (METHOD, what.encode(), question)).hexdigest()


# Whoever queued behind the same question gets the same answer, with no second child.
@lru_cache(maxsize=32)
def _ask_a_child(what: Figures, question: bytes) -> str:
    return child_process.call(_answer, what, question, limits=LIMITS)


def _answer(what: Figures, question: bytes) -> str:
    # Only the child should load NumPy.
    from tables.blackjack.odds.exact import odds_of, worth_of_options

    work_out = odds_of if what == "odds" else worth_of_options
    return msgspec.json.encode(work_out(msgspec.json.decode(question, type=Rules))).decode()
