"""The side bets that a rule set may choose from, and changes to the casino's own."""

import msgspec
from django.utils.translation import gettext_noop as _

from tables.blackjack.rules.ruleset import RESERVED_IDS
from tables.blackjack.rules.side_bet_library import LIBRARY
from tables.blackjack.rules.side_bets.bet import SideBet
from tables.blackjack.rules.side_bets.writing import id_for
from tables.core.actor import Actor
from tables.core.refusal import Refusal
from tables.log.appending import log_in_office
from tables.log.events import SideBetRemoved, SideBetSaved
from tables.models import OwnSideBet, Proposal, RuleSet
from tables.office.changes import office_locked

#: Each own bet adds a dozen fields to the rule set's form, and Django takes a thousand.
MOST_OWN = 30


def to_choose_from() -> dict[str, SideBet]:
    own = {row.id: row.bet for row in OwnSideBet.objects.all()}
    return own | LIBRARY | own


def check_name_is_free(name: str) -> None:
    if name.casefold() in (bet.name.casefold() for bet in to_choose_from().values()):
        raise Refusal(_("There is already a side bet named {name}."), name=name)


def save(by: Actor, bet: SideBet) -> OwnSideBet:
    with office_locked():
        check_name_is_free(bet.name)
        if OwnSideBet.objects.count() >= MOST_OWN:
            raise Refusal(_("A casino keeps {most} bets of its own. Remove one."), most=MOST_OWN)
        # Reports go by id, so one that was ever on a felt is never given to another bet.
        taken = {*RESERVED_IDS, *to_choose_from(), *RuleSet.known_side_bets()}
        taken.update(*(it.rule_set.rules.paytables for it in Proposal.objects.all()))
        row = OwnSideBet.objects.create(
            id=id_for(bet.name, taken), definition=msgspec.to_builtins(bet)
        )
        log_in_office(by, SideBetSaved(row.id, **row.definition))
    return row


def remove(by: Actor, row: OwnSideBet) -> None:
    with office_locked():
        if OwnSideBet.objects.filter(id=row.id).delete()[0]:
            log_in_office(by, SideBetRemoved(row.id, row.bet.name))
