"""The dealer and the pit make the record match the felt, with never a void."""

from difflib import SequenceMatcher

from tables.machine import commands as c
from tests.simulation.screen import Wrong, cover_fields, parts_of, typed

REASON = "Checked against the felt"
TRIES = 8


def edits_between(recorded, truth, *, trust_the_hole=True):
    """Bets first, then cards, then decisions. Each group is a list of edits."""
    boxes = []
    for box in sorted(recorded.bets.keys() | truth.bets.keys()):
        was, now = recorded.bets.get(box), truth.bets.get(box)
        if now is None:
            boxes.append(c.EditBet(box, "0"))
            continue
        if was is None or _stakes(was) != _stakes(now):
            side_bets = {name: typed(stake) for name, stake in now.side_bets.items()}
            boxes.append(c.EditBet(box, typed(now.amount), side_bets, typed(now.for_dealer)))
        if now.skipped != (was and was.skipped):
            boxes.append(c.EditSkipped(box, now.skipped))
    seen = [
        truth.cards[index] if card is None and trust_the_hole and index < len(truth.cards) else card
        for index, card in enumerate(recorded.cards)
    ]
    cards = [c.EditCard(*edit) for edit in _steps(seen, truth.cards)]
    cards += [c.EditCard(*edit, True) for edit in _steps(recorded.side_cards, truth.side_cards)]
    rest = [
        c.EditDecision(action, index, parts_of(decision)[0] or None, **parts_of(decision)[1])
        for action, index, decision in _steps(recorded.decisions, truth.decisions)
    ]
    for box in sorted(recorded.insurance.keys() | truth.insurance.keys()):
        if recorded.insurance.get(box) != truth.insurance.get(box):
            rest.append(c.EditInsurance(box, **cover_fields(truth.insurance.get(box, 0))))
    if truth.peek is not None and recorded.peek not in (None, truth.peek):
        rest.append(c.EditPeek(truth.peek))
    return [group for group in (boxes, cards, rest) if group]


def _is_only_ahead_by_stands(recorded, truth):
    """Where hands stand by themselves, the table may have taken stands that are yet to be given."""
    ahead = recorded.decisions[len(truth.decisions) :]
    level = recorded._replace(decisions=recorded.decisions[: len(truth.decisions)])
    return set(ahead) == {"stand"} and not edits_between(level, truth)


def _stakes(bet):
    return bet.amount, bet.side_bets, bet.for_dealer


def _steps(have, want):
    """Each index counts after the edits before it."""
    if list(have) == list(want):
        return
    for _how, start, end, first, last in SequenceMatcher(None, have, want, False).get_opcodes():
        if list(have[start:end]) == list(want[first:last]):
            continue
        for index in range(first, last):
            yield "change" if index - first < end - start else "insert", index, want[index]
        for _extra in range(end - start - (last - first)):
            yield "remove", last, ""


class Staff:
    def __init__(self, table, luck, wiring, sensors):
        self.table, self.luck, self.wiring, self.sensors = table, luck, wiring, sensors
        self.dealers, self.has_dealer, self.has_called = ["relief", "first"], True, False

    def call(self):
        self.has_called = True
        self.table.send("dealer", c.CallPit)

    def relieve(self):
        self.dealers.reverse()
        self.has_dealer = self.table.send("dealer", c.TapIn, signer=self.dealers[-1])

    def mend_in_play(self, number, truth, passed):
        """`passed` has what the true round has got past: "close", "peek", "turn" and "pay"."""
        table, chance = self.table, self.luck.chance
        for attempt in range(TRIES):
            self.clear_the_way()
            if table.screen.round != number:
                return
            if attempt >= 1 and table.screen.awaiting == "supervisor":
                table.send("pit", c.Resume, reason=REASON)
            self._catch_up(truth, passed)
            if attempt >= 1:
                self.put_held_cards_aside()
            screen = table.screen
            # At first the held cards are taken to be the last ones that left the shoe.
            dealt = truth._replace(cards=truth.cards[: max(len(truth.cards) - screen.held, 0)])
            groups = edits_between(table.recorded, dealt)
            is_there = screen.awaiting == "pay" or not (
                "pay" in passed or screen.awaiting in ("supervisor", "check")
            )
            if not groups and not screen.held and is_there:
                return
            if attempt in (2, 4, 6):
                groups = edits_between(table.recorded, dealt, trust_the_hole=False)
            if attempt == 0 and groups and chance.random() < 0.4:
                # A few at a time, of which any may be refused.
                self.put_right(groups[0])
                for group in edits_between(table.recorded, dealt)[:1]:
                    self.put_right(group[:1])
            else:
                self.put_right([edit for group in groups for edit in group])
        if "pay" not in passed and _is_only_ahead_by_stands(table.recorded, truth):
            return
        raise Wrong(f"The table is stuck: {table.recorded} cannot be made into {truth}.")

    def mend_paid(self, number, recorded, truth):
        self.clear_the_way()
        edits = [edit for group in edits_between(recorded, truth) for edit in group]
        if edits and not self.put_right(edits, number):
            raise Wrong(f"Paid round {number}, {recorded}, cannot be made into {truth}.")

    def put_right(self, edits, number=None):
        return bool(edits) and self.with_approval(c.Correct, edits=edits, round=number)

    def with_approval(self, command, **fields):
        """By any of the ways that there are. The dealer may turn out to need nobody."""
        table, chance = self.table, self.luck.chance
        way = chance.choice(["dealer", "dealer", "pin", "call", "pit"])
        if way == "call":
            self.call()
        asker = "dealer" if way in ("dealer", "pin") and self.has_dealer else "pit"
        if not table.send(asker, command, reason=REASON, **fields):
            return False
        if request := table.screen.request:
            if asker == "pit" and self.has_dealer and chance.random() < 0.5:
                return table.send("dealer", c.Approve, request=request)
            if way == "pin":
                return table.send("dealer", c.Approve, request=request, signer="other pit")
            return table.send("other pit", c.Approve, request=request)
        return True

    def clear_the_way(self):
        table = self.table
        self.wiring.restore_link()
        if request := table.screen.request:
            table.send("other pit", c.Decline, request=request)
        if "drop_all" in table.screen.answers or "go_on" in table.screen.answers:
            is_sure = self.luck.chance.random() < 0.8
            answer = table.screen.answers[0 if is_sure else -1]
            table.send("dealer", c.Answer, answer=answer)
        if self.sensors:
            self.sensors.see_to_questions()

    def put_held_cards_aside(self):
        table = self.table
        while (screen := table.screen).held:
            if "burn" in screen.answers:
                is_done = table.send("dealer", c.Answer, answer="burn")
            else:
                is_done = table.send("dealer", c.Discard)
            if not (is_done or table.send("dealer", c.Discard, signer="pit")):
                raise Wrong("A held card can be neither burned nor discarded.")

    def _catch_up(self, truth, passed):
        """Keys what the round has got past and the table still waits for."""
        table = self.table
        if table.screen.stage == "insurance" and "close" in passed and not table.screen.answers:
            table.send("dealer", c.Next)
        elif "insurance_closed" in table.screen.answers and "close" in passed:
            table.send("dealer", c.Answer, answer="insurance_closed")
        if table.screen.stage == "peek" and "peek" in passed:
            table.send("dealer", c.Peek, blackjack=truth.peek)
        if table.screen.stage == "turn" and "turn" in passed:
            if table.screen.awaiting == "turn" or "turned" in table.screen.answers:
                table.send("dealer", c.Next)
            if table.screen.stage == "turn" and table.screen.awaiting != "supervisor":
                table.send("dealer", c.DealCard, card=passed["turn"])
