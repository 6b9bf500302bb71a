"""A change is a new version. One that favours the player waits for a second person."""

from typing import Any

from django.utils.translation import gettext_noop as _

from tables.blackjack.rules.ruleset import GAMES, house_options
from tables.core.actor import Actor
from tables.core.refusal import Refusal
from tables.log import events as e
from tables.log.appending import log_in_office
from tables.log.reading import entries_of_kind
from tables.models import Proposal, RuleSet
from tables.office import second_person
from tables.office.changes import differences, office_locked
from tables.play.store.terms import wagers_favouring_the_player
from tables.wording.options import flattened


def latest_version(name: str) -> RuleSet | None:
    return RuleSet.objects.filter(name=name).order_by("version").last()


def changes_in(rule_set: RuleSet) -> dict[str, dict[str, Any]]:
    """What changed since the version before or, for the first, from the game's usual rules."""
    earlier = RuleSet.objects.filter(name=rule_set.name, version=rule_set.version - 1).first()
    old = earlier.rules if earlier else GAMES[rule_set.game]
    return differences(flattened(old), flattened(rule_set.rules))


def save_or_propose(by: Actor, rule_set: RuleSet) -> RuleSet | Proposal:
    """Takes a few seconds, to work out the odds."""
    favours_player = wagers_favouring_the_player(rule_set)
    with office_locked():
        _check_is_next(rule_set)
        if not favours_player:
            rule_set.save()
            _log(by, e.RuleSetSaved, rule_set)
            return rule_set
        if by.staff_id is None:
            raise Refusal(_("Only a member of staff can ask for approval."))
        columns = {name: getattr(rule_set, name) for name in ("name", "version", "game", "options")}
        proposal = Proposal.objects.create(**columns, asked_by_id=by.staff_id)
        _log(by, e.RuleSetProposed, rule_set, favours_player=favours_player)
        second_person.announce(proposal)
        return proposal


def approve(by: Actor, proposal: Proposal) -> RuleSet:
    asks = entries_of_kind(e.RuleSetProposed)
    *_earlier, asked_as = [it.by for it in asks if it.event.rule_set == str(proposal)]
    second_person.check_is_a_second_person(by, proposal.asked_by, asked_as)
    rule_set = proposal.rule_set
    favours_player = wagers_favouring_the_player(rule_set)
    with office_locked():
        _close(proposal)
        second_person.tell_the_answer(by, proposal, is_approved=True)
        rule_set.save()
        asked_by = proposal.asked_by.name
        _log(by, e.RuleSetSaved, rule_set, asked_by=asked_by, favours_player=favours_player)
    return rule_set


def decline(by: Actor, proposal: Proposal) -> None:
    with office_locked():
        _close(proposal)
        second_person.tell_the_answer(by, proposal, is_approved=False)
        _log(by, e.RuleSetDeclined, proposal.rule_set, asked_by=proposal.asked_by.name)


def _close(proposal: Proposal) -> None:
    if not Proposal.objects.filter(id=proposal.id).delete()[0]:
        raise Refusal(_("Somebody has already answered this."))


def _check_is_next(rule_set: RuleSet) -> None:
    name, latest = rule_set.name, latest_version(rule_set.name)
    if Proposal.objects.filter(name=name).exists():
        raise Refusal(_("A version of {name} awaits approval. Settle that first."), name=name)
    if latest and (rule_set.version == 1 or latest.game != rule_set.game):
        raise Refusal(_("There is already a rule set named {name}."), name=name)
    if rule_set.version != (latest.version if latest else 0) + 1:
        raise Refusal(_("Somebody has saved {name} since you opened it. Look again."), name=name)
    if latest and latest.rules == rule_set.rules:
        raise Refusal(_("Nothing differs from {name}."), name=str(latest))


def _log(by: Actor, kind: type[e.RuleSetEvent], rule_set: RuleSet, **data: Any) -> None:
    data |= changes_in(rule_set) or {"before": {}, "after": {}}
    if rule_set.id:
        # `verify` holds the stored row to these.
        data |= {"rule_set_id": rule_set.id, "options": house_options(rule_set.rules)}
    log_in_office(by, kind(rule_set=str(rule_set), game=rule_set.game, **data))
