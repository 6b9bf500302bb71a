"""The dealer and the pit make the record match the felt, with never a void."""

from difflib import SequenceMatcher
from itertools import combinations

from tables.machine import commands as c
from tests.simulation.screen import Wrong, bet_fields, cover_fields, declined_by, parts_of

REASON = "Checked against the felt"
MOST_EDITS = 60
TRIES = 8


def edits_between(recorded, truth, *, trust_the_hole=True):
    """Bets first, then cards, then decisions. Each group is a list of edits."""
    boxes, places, insured = [], {}, dict(recorded.insurance)
    for box in sorted({box for box, _place in recorded.bets.keys() | truth.bets.keys()}):
        was, now = (_on(box, each.bets) for each in (recorded, truth))
        named, kept = _places_to_name(box, was, now)
        places |= {(box, place): named[place] for place in now}
        for place in was.keys() - kept:
            boxes.append(c.EditBet(box, "0", place=place))
            insured.pop((box, place), None)
        for place, bet in now.items():
            if named[place] not in kept or _stakes(was[named[place]]) != _stakes(bet):
                boxes.append(c.EditBet(**bet_fields(box, named[place], bet)))
        if now and now[1].skipped != (was[1].skipped if kept else None):
            boxes.append(c.EditSkipped(box, now[1].skipped))
    decisions = [
        declined_by(each, [places[box, place] for place in parts_of(each)[1].get("declined", ())])
        for each, box in zip(truth.decisions, truth.turns, strict=True)
    ]
    insurance = {(at[0], places[at]): cover for at, cover in truth.insurance.items()}
    seen = [
        truth.cards[index] if card is None and trust_the_hole and index < len(truth.cards) else card
        for index, card in enumerate(recorded.cards)
    ]
    cards = [c.EditCard(*edit) for edit in _steps(seen, truth.cards)]
    cards += [c.EditCard(*edit, True) for edit in _steps(recorded.side_cards, truth.side_cards)]
    rest = [
        c.EditDecision(action, index, parts_of(decision)[0] or None, **parts_of(decision)[1])
        for action, index, decision in _steps(recorded.decisions, decisions)
    ]
    for box, place in sorted(insured.keys() | insurance.keys()):
        if insured.get((box, place), 0) != (cover := insurance.get((box, place), 0)):
            rest.append(c.EditInsurance(box, place=place, **cover_fields(cover)))
    if truth.peek is not None and recorded.peek not in (None, truth.peek):
        rest.append(c.EditPeek(truth.peek))
    return [group for group in (boxes, cards, rest) if group]


def _on(box, bets):
    return {place: bet for (own, place), bet in sorted(bets.items()) if own == box}


def _places_to_name(box, was, now):
    """The place that an edit names for each true bet, and the recorded places that are kept.

    A bet that is keyed afresh goes where its player stands, or anywhere behind with their seat.
    Gaps close afterwards.
    """
    ways = []
    for places in combinations((1, 2, 3), len(now)):
        laid = dict(zip(places, now.values(), strict=True))
        same = [place for place in laid if place in was and was[place].owner == laid[place].owner]
        for kept in (same, []):
            taken = {was[place].home for place in kept}
            fresh = [(place, bet.home) for place, bet in laid.items() if place not in kept]
            if all(
                home not in taken and (home == (box, place) or (home[0] != box and place > 1))
                for place, home in fresh
            ):
                altered = sum(_stakes(was[place]) != _stakes(laid[place]) for place in kept)
                # The rules may have no third place.
                is_doubtful = 3 in places and 3 not in was | now
                ways.append((is_doubtful, -len(kept), altered, places, kept))
    *_cost, places, kept = min(ways)
    return dict(zip(now, places, strict=True)), kept


def _is_only_ahead_by_stands(recorded, truth):
    """Where hands stand by themselves, the table may have taken stands that are yet to be given."""
    ahead = recorded.decisions[len(truth.decisions) :]
    level = recorded._replace(decisions=recorded.decisions[: len(truth.decisions)])
    return set(ahead) == {"stand"} and not edits_between(level, truth)


def _next_decision(recorded, truth):
    """The true one, if the record is right so far."""
    count = len(recorded.decisions)
    is_right = recorded.bets == truth.bets and recorded.decisions == truth.decisions[:count]
    return truth.decisions[count] if is_right and count < len(truth.decisions) else None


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
                edits = [edit for group in groups for edit in group]
                self.put_right(edits if len(edits) <= MOST_EDITS else groups[0])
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
        while "two_cards" in table.screen.answers:
            # With a large bet open, one of the answers may take the pit.
            if not any(table.send("dealer", c.Answer, answer=it) for it in table.screen.answers):
                raise Wrong("The question about two scans cannot be answered.")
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
        while "hit" in table.screen.answers and (answer := _next_decision(table.recorded, truth)):
            if not table.send("dealer", c.Answer, answer=answer):
                break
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
