"""Amends a round's script. Each edit says what it did, for the log and the approver."""

from django.utils.translation import gettext_noop as _
from msgspec.structs import replace

from tables.machine import commands
from tables.machine.record import Source
from tables.models import Table
from tables.rules.betting import check_bet
from tables.rules.cards import parse_card
from tables.rules.money import Money
from tables.rules.refusal import Refusal
from tables.rules.round import Bet
from tables.rules.ruleset import Rules
from tables.shell.limits import (
    check_bet_for_dealer,
    check_box_exists,
    is_empty,
    limit_breach,
    parse_bet,
)
from tables.shell.state import Choice, Drawn, Play
from tables.wording import amount_text, parse_amount, say


class Editor:
    def __init__(self, play: Play, table: Table, rules: Rules, source: Source, event: int) -> None:
        self.play, self.table, self.rules = play, table, rules
        self.source, self.event = source, event
        #: Those added, dropped or skipped, each of which shifts every card after it.
        self.moved_boxes: set[int] = set()

    def apply(self, edit: commands.Edit) -> str:
        match edit:
            case commands.EditCard():
                return self._card(edit)
            case commands.EditDecision():
                return self._decision(edit)
            case commands.EditBet():
                return self._bet(edit)
            case commands.EditInsurance():
                return self._insurance(edit)
            case commands.EditSkipped():
                return self._skipped(edit)
            case commands.EditPeek():
                self.play.peek = edit.blackjack
                return say(_("Peek: blackjack") if edit.blackjack else _("Peek: no blackjack"))

    def _card(self, edit: commands.EditCard) -> str:
        cards = self.play.side_cards if edit.side_deck else self.play.cards
        _check_index(edit, len(cards))
        old = None if edit.action == "insert" else cards.pop(edit.index)
        if old and old.salt:
            raise Refusal(_("That card is still face down. Correct it once it is turned."))
        new = None if edit.action == "remove" else parse_card(edit.card)
        if new:
            cards.insert(edit.index, Drawn(new, "corrected", self.event))
        sentence = _("Side card {number}") if edit.side_deck else _("Card {number}")
        return _changed(say(sentence, number=edit.index + 1), old.card if old else None, new)

    def _decision(self, edit: commands.EditDecision) -> str:
        choices = self.play.choices
        _check_index(edit, len(choices))
        old = None if edit.action == "insert" else choices.pop(edit.index).decision
        new = None if edit.action == "remove" else edit.decision
        if new:
            choices.insert(edit.index, Choice(new, self.source, self.event))
        elif edit.action != "remove":
            raise Refusal(_("Say which decision it should be."))
        return _changed(say(_("Decision {number}"), number=edit.index + 1), old, new)

    def _bet(self, edit: commands.EditBet) -> str:
        check_box_exists(self.table, edit.box)
        play = self.play
        old = self._bet_on(edit.box)
        bet = parse_bet(edit.box, edit.bet, edit.side_bets, edit.for_dealer)
        new = None if is_empty(bet) else replace(bet, skipped=old.skipped if old else None)
        if new == old:
            raise Refusal(_("That leaves box {box} as it is."), box=edit.box)
        if new:
            check_bet(self.rules, new)
            check_bet_for_dealer(self.table, new)
            if limit_breach(self.table, self.rules, new):
                play.flag("outside_limits")
        self._put(edit.box, new)
        if old is None or new is None:
            play.flag("box_changed")
            self.moved_boxes.add(edit.box)
        return _changed(say(_("Box {box}"), box=edit.box), self._describe(old), self._describe(new))

    def _insurance(self, edit: commands.EditInsurance) -> str:
        old = self.play.insurance.pop(edit.box, 0)
        if new := parse_amount(str(edit.amount)):
            self.play.insurance[edit.box] = new
        subject = say(_("Insurance on box {box}"), box=edit.box)
        return _changed(subject, amount_text(old), amount_text(new))

    def _skipped(self, edit: commands.EditSkipped) -> str:
        bet = self._bet_on(edit.box)
        if bet is None:
            raise Refusal(_("Box {box} has no bet."), box=edit.box)
        self._put(edit.box, replace(bet, skipped=edit.skipped))
        self.play.insurance.pop(edit.box, None)
        self.play.flag("dead_box")
        self.moved_boxes.add(edit.box)
        if edit.skipped:
            return say(_("Box {box} was skipped in the deal, and is dead"), box=edit.box)
        return say(_("Box {box} was dealt in after all"), box=edit.box)

    def _bet_on(self, box: int) -> Bet | None:
        return next((bet for bet in self.play.bets if bet.box == box), None)

    def _put(self, box: int, bet: Bet | None) -> None:
        others = [other for other in self.play.bets if other.box != box]
        self.play.bets = sorted([*others, bet] if bet else others, key=lambda bet: bet.box)

    def _describe(self, bet: Bet | None) -> str | None:
        if bet is None:
            return None
        side_bets = (
            say("{name} {stake}", name=self.rules.name_of(name), stake=Money(stake))
            for name, stake in bet.side_bets.items()
        )
        parts = [amount_text(bet.amount), *side_bets]
        if bet.for_dealer:
            parts.append(say(_("{stake} for the dealer"), stake=Money(bet.for_dealer)))
        return " + ".join(parts)


def _check_index(edit: commands.EditCard | commands.EditDecision, length: int) -> None:
    if edit.index >= length + (edit.action == "insert"):
        raise Refusal(_("This round has no number {number} of those."), number=edit.index + 1)


def _changed(subject: str, old: str | None, new: str | None) -> str:
    none = say(_("none"))
    return say(_("{subject}: {old} → {new}"), subject=subject, old=old or none, new=new or none)
