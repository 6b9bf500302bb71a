"""Follows the money: what a dealer who obeys the board has paid, or what the balances hold."""

from collections import Counter

from tables.machine import events as e
from tables.machine.dealing import tasks_of
from tests.simulation.screen import Wrong


class Chips:
    def __init__(self, table):
        self.is_credit = table.is_credit
        #: By round, then slot: what its latest record gives.
        self.results, self.owed, self.paid, self.board = {}, Counter(), Counter(), []
        self.accounts = Counter()

    def check_step(self, before, after, told):
        for each in told:
            event = each.event
            if isinstance(event, e.MoneyMoved):
                self.accounts[event.sitting_id, event.source] -= event.amount
                self.accounts[event.sitting_id, event.destination] += event.amount
            elif e.result_of(event):
                self._take_result(event.record)
        if self.is_credit:
            self._check_balances(after)
        else:
            self._obey_the_board(before, after, told)
            self._check_nothing_is_due(after)

    def check_round(self, table, number, true_nets):
        nets = {slot: net for (slot, _owner), net in self.results[number].items() if net}
        if nets != {slot: net for slot, net in true_nets.items() if net}:
            raise Wrong(f"Round {number} gives {nets}, but truly gave {true_nets}.")

    def _take_result(self, record):
        nets = Counter()
        for wager in record.replay()[1]:
            nets[wager.slot, record.owners.get(wager.slot)] += wager.net
        for sign, result in ((-1, self.results.get(record.number, {})), (1, nets)):
            for (slot, owner), net in result.items():
                self.owed[owner if self.is_credit else slot] += sign * net
        self.results[record.number] = nets

    def _check_balances(self, table):
        due, accounts = Counter(self.owed), self.accounts
        for wager in table.wagers:
            due[table.round.owners[wager.slot]] += wager.net if wager.outcome else -wager.stake
        for bet in table.bets.values():
            due[table.bettor_of(bet).id] -= bet.amount + sum(bet.side_bets.values())
        for sitting in due.keys() | table.sittings.keys():
            seated = table.sittings.get(sitting)
            held = (seated.balance, -seated.owed) if seated else (0, accounts[sitting, "owed"])
            booked = (accounts[sitting, "balance"], accounts[sitting, "owed"])
            if held != booked or held[0] < 0 or -accounts[sitting, "felt"] != due[sitting]:
                raise Wrong(f"Sitting {sitting}'s money is not what its rounds gave it.")

    def _obey_the_board(self, before, after, told):
        """The dealer does what is on the board before it changes, and the final list at Paid."""
        board = [task for task in tasks_of(after) if task.payment.amount]
        old, self.board = self.board, board
        if before.hardware.backlog and after.round_number > before.round_number:
            # Keys that waited out an outage paid the round, so the dealer paid by the felt.
            self.paid = Counter(self.owed)
            for each in after.differences:
                self.paid[each.payment.slot] -= each.payment.amount
            return
        if not old:
            return
        carried = [each.payment for each in before.differences if each.shown_at]
        own = old[: len(old) - len(carried)]
        events = [each.event for each in told if each.round == before.round_number]
        if before.stage == "pay":
            is_done = any(type(event) is e.RoundFinished for event in events)
        else:
            is_done = Counter(own) - Counter(board) or any(
                _amends(event, before) for event in events
            )
        done = [task.payment for task in own if is_done]
        done += (Counter(carried) - Counter(each.payment for each in after.differences)).elements()
        for payment in done:
            self.paid[payment.slot] += payment.amount

    def _check_nothing_is_due(self, table):
        left = dict(self.owed)
        for wager in table.wagers:
            left[wager.slot] = left.get(wager.slot, 0) + wager.net
        for each in self.board + [each for each in table.differences if not each.shown_at]:
            left[each.payment.slot] = left.get(each.payment.slot, 0) - each.payment.amount
        for slot in left.keys() | self.paid.keys():
            if left.get(slot, 0) != self.paid.get(slot, 0):
                raise Wrong(f"The dealer's tasks do not add up to what slot {slot} is owed.")


def _amends(event, before):
    match event:
        case e.Undone():
            return event.undone != "cut_card"
        case e.CardDiscarded():
            return not before.at("held")
        case e.Decided():
            return event.before_card or (before.round and before.round.open_stands)
    return isinstance(event, e.RoundFinished | e.Amendment)
