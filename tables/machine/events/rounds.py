"""Events of a round: its bets and decisions, its result, and amendments to it."""

from datetime import date
from typing import Annotated, NamedTuple

from tables.blackjack.rules.record import RoundRecord, Source
from tables.blackjack.rules.round import Bet, Decision
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.slots import FRONT, Slot, slot_label
from tables.core.event import Amount, Event, Keyword, floor_event, play_event, routine_event
from tables.core.message import Message, Sentence
from tables.core.refusal import gettext_noop as _
from tables.core.sentences import Phrase
from tables.machine.commands import Edit
from tables.machine.facts import Edited, Person


class _Bets(Event, frozen=True):
    bets: list[Bet]
    cleared: list[Slot]

    def values(self, rules: Rules | None) -> dict[str, object]:
        cleared = [Phrase.BOX_CLEARED(box=slot_label(slot)) for slot in self.cleared]
        return {"bets": self.bets + cleared}


@routine_event("bets", _("Bets on {bets}"))
class BetsChanged(_Bets, frozen=True):
    pass


@play_event("bets_gave_way", _("Bets behind moved up or went back: {bets}"))
class BetsGaveWay(_Bets, frozen=True):
    """What somebody else's change of bet led to."""


@routine_event("round_started", _("Round started, with bets on {bets}"))
class RoundStarted(Event, frozen=True):
    bets: tuple[Bet, ...]
    owners: dict[Slot, int]
    shoe: int
    rule_set_id: int
    dealer_id: int | None
    #: The store adds these, from the casino's calendar.
    gaming_day: date | None = None
    shift: str | None = None


@routine_event("betting_reopened", _("Betting reopened"))
class BettingReopened(Event, frozen=True):
    pass


@routine_event("insurance", _("Box {box} insured for {amount}"))
class Insured(Event, frozen=True, omit_defaults=True):
    box: int
    amount: Amount
    even_money: bool = False
    place: int = FRONT

    def wording(self) -> Sentence | str:
        return _("Box {box} took even money") if self.even_money else self.sentence


@routine_event("insurance_closed", _("Insurance closed"))
class InsuranceClosed(Event, frozen=True):
    pass


@routine_event("peek", _("Peek: no blackjack"))
class PeekAnswered(Event, frozen=True, omit_defaults=True):
    blackjack: bool
    by_shoe: bool = False

    def wording(self) -> Sentence | str:
        return _("Peek: blackjack") if self.blackjack else self.sentence


@routine_event("decision", _("Decision: {decision}, {how}"))
class Decided(Event, frozen=True, omit_defaults=True):
    decision: Decision
    how: Annotated[Source, "source"]
    box: int = 0
    hand: int = 0
    #: The card that had been taken for a hit, if the key came after it.
    before_card: int | None = None
    #: The amount of a double for less.
    amount: Annotated[int | None, "amount"] = None
    #: The places that did not follow it.
    declined: tuple[int, ...] = ()

    def wording(self) -> Sentence | str:
        if self.declined and self.amount:
            return _("Decision: double for {amount}, {how}, declined by place {declined}")
        if self.declined:
            return _("Decision: {decision}, {how}, declined by place {declined}")
        return _("Decision: double for {amount}, {how}") if self.amount else self.sentence


@play_event("decisions_dropped", _("Decisions dropped, since the cards rule them out"))
class DecisionsDropped(Event, frozen=True):
    decisions: list[str]


@play_event("decision_changed", _("A changed decision gave {gave} to box {box}"))
class DecisionChanged(Event, frozen=True, omit_defaults=True):
    """Logged as the round ends, for each bet whose play the dealer changed after its card."""

    box: int
    #: The bet's result, less that of its hands as they lay before. Negative if it lost by it.
    gave: Amount
    sitting: int | None
    place: int = FRONT


@play_event("timer_restarted", _("The player's time started again, after an outage"))
class TimerRestarted(Event, frozen=True):
    pass


@routine_event("check_answered", _("Asked “{question}”, answered “{answer}”"))
class CheckAnswered(Event, frozen=True):
    question: Message
    answer: Keyword


@play_event("undo", _("Undid {undone}; cards moved: {cards_moved}"), "corrections")
class Undone(Event, frozen=True, omit_defaults=True):
    undone: Keyword
    cards_moved: int
    box: int = 0
    place: int = FRONT

    @property
    def before(self) -> str:
        return self.undone.replace("_", " ")


@routine_event("round_finished", _("Round finished. Dealt win: {house_win}"))
class RoundFinished(Event, frozen=True):
    record: RoundRecord
    house_win: Amount


class Amendment(Event, frozen=True, omit_defaults=True):
    """Any change to a round after the fact. Read its first three fields through `result_of`."""

    record: RoundRecord | None = None
    house_win: int | None = None
    house_win_before: int | None = None
    edits: list[Edit] = []
    changes: tuple[Edited, ...] = ()
    reason: str = ""
    asked_by: Person | None = None
    approved_by: Person | None = None
    showed_hole_card: bool = False
    is_about_a_round = True


@floor_event("round_voided", _("Round voided"), "voids")
class RoundVoided(Amendment, frozen=True):
    pass


@play_event("round_amended", _("Round amended by the dealer"), "corrections")
class AmendedAlone(Amendment, frozen=True):
    pass


@floor_event("round_corrected", _("Round corrected"), "corrections")
class AmendedWithApproval(Amendment, frozen=True):
    pass


class Result(NamedTuple):
    """What an event says that a round came to."""

    record: RoundRecord
    house_win: int
    #: The round had already ended, and this result replaces its last.
    is_restated: bool
    #: The house's win, less that of the result that it replaces.
    gain: int


def result_of(event: Event) -> Result | None:
    """None unless the event ends a round, or amends one that had ended."""
    if isinstance(event, RoundFinished):
        return Result(event.record, event.house_win, False, event.house_win)
    if isinstance(event, Amendment) and event.record:
        now, before = event.house_win or 0, event.house_win_before
        return Result(event.record, now, before is not None, now - (before or 0))
    return None
