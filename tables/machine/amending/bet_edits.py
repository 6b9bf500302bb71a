"""Edits to a round's bets. Each names a place as it lay, and gaps close after the last."""

from msgspec.structs import replace

from tables.blackjack.rules.betting import check_place_exists
from tables.blackjack.rules.round import Bet, Skipped
from tables.blackjack.rules.slots import FRONT, Slot, box_in, place_in, slot_at, slot_label
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.machine import commands as c
from tables.machine import limits, places
from tables.machine.facts import Cover, Edited, RoundInPlay
from tables.machine.state import TableState


class BetEditor:
    def __init__(self, table: TableState) -> None:
        self.table, round_ = table, table.in_play()[0]
        self.bets = {bet.slot: bet for bet in round_.bets}
        self.insurance = dict(round_.insurance)
        #: By where each player sits or stands, since a place may pass to somebody else.
        self.owners = {self.bets[at].player_slot: it for at, it in round_.owners.items()}
        self.skipped: dict[int, Skipped | None] = {
            bet.box: bet.skipped for bet in round_.bets if bet.skipped
        }
        self.dropped: set[Slot] = set()

    def apply(self, edit: c.EditBet | c.EditSkipped | c.EditInsurance) -> Edited:
        if isinstance(edit, c.EditInsurance):
            cover: Cover = "even_money" if edit.even_money else limits.cents(edit.amount)
            return self.insure(slot_at(edit.box, edit.place), cover)
        return self._bet(edit) if isinstance(edit, c.EditBet) else self._skipped(edit)

    def insure(self, slot: Slot, cover: Cover) -> Edited:
        before = self.insurance.pop(slot, 0)
        if cover:
            self.insurance[slot] = cover
        return Edited("insurance", box_in(slot), before, cover, place=place_in(slot))

    def laid_on(self, round_: RoundInPlay) -> RoundInPlay:
        closed, moved = self._closed(), self.new_slots()
        bets = [
            replace(bet, skipped=self.skipped.get(bet.box) if bet.place == FRONT else None)
            for bet in closed.values()
        ]
        owners = {closed[at].slot: self.owners.get(it.player_slot) for at, it in self.bets.items()}
        return replace(
            round_,
            bets=tuple(bets),
            owners={slot: owner for slot, owner in owners.items() if owner},
            insurance={moved.get(slot, slot): cover for slot, cover in self.insurance.items()},
        )

    def new_slots(self) -> dict[Slot, Slot]:
        return places.moves_up(self.bets)

    def _closed(self) -> dict[Slot, Bet]:
        closed = places.closed_up(self.table, self.bets.values())
        for slot, bet in closed.items():
            if self.table.is_credit and bet.place == FRONT != place_in(slot):
                raise Refusal(Why.BEHIND_GO_BACK, box=bet.box)
        return closed

    def _bet(self, edit: c.EditBet) -> Edited:
        table, slot = self.table, slot_at(edit.box, edit.place)
        limits.check_box_exists(table.settings, edit.box)
        check_place_exists(table.rules, edit.place)
        before, after = self.bets.get(slot), limits.bet_in(edit)
        if after:
            after = places.with_its_player(table, after, edit.seat, self.bets.values())
            after = replace(after, skipped=before.skipped if before else None)
            limits.check_can_be_played(table.settings, table.rules, after)
        if after == before:
            raise Refusal(Why.NO_CHANGE, box=slot_label(slot))
        if after:
            self._put(before, after)
        else:
            self._drop(slot)
        return Edited("bet", edit.box, before, after, place=edit.place)

    def _put(self, before: Bet | None, bet: Bet) -> None:
        self.bets[bet.slot] = bet
        self.dropped.discard(bet.slot)
        if before is None or before.player_slot != bet.player_slot:
            places.check_one_place_each(self.table, bet.box, self.bets.values())

    def _drop(self, slot: Slot) -> None:
        box = self.bets.pop(slot).box
        self.dropped.add(slot)
        self.insure(slot, 0)
        if all(bet.box != box for bet in self.bets.values()):
            self.skipped.pop(box, None)

    def _skipped(self, edit: c.EditSkipped) -> Edited:
        on_box = [slot for slot in self.bets if box_in(slot) == edit.box]
        if not on_box:
            raise Refusal(Why.BOX_HAS_NO_BET, box=edit.box)
        before, self.skipped[edit.box] = self.skipped.get(edit.box), edit.skipped
        for slot in on_box if edit.skipped else ():
            self.insure(slot, 0)
        return Edited("skipped", edit.box, before, edit.skipped)
