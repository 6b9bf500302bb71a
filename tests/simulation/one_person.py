"""What one person may not do to a round, judged from the felt by a witness with its own memory.

The witness reads cards, bets and decisions, and plays them by the game's rules. It uses nothing
that the machine remembers in order to judge an amendment.
"""

from collections import Counter
from math import inf
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tables.blackjack.rules.betting import start_round
from tables.blackjack.rules.script import play
from tables.blackjack.rules.settlement import wagers_of
from tables.core.refusal import Refusal
from tables.machine import commands as c
from tables.machine import events as e
from tables.machine.inputs import Read
from tests.simulation.screen import Wrong

IN_HAND = ("dealt", "side", "held")


class Shown(NamedTuple):
    """A decision whose card has been seen."""

    decision: tuple
    is_implied: bool
    at: float


class Witness(Struct, frozen=True, omit_defaults=True):
    #: The round whose bets a card has closed.
    closed: int = 0
    shown: tuple = ()
    #: Cards that have decided a wager. These are remembered into the next round.
    deciding: tuple = ()
    #: The card before one that was taken back, which does not become the last one dealt.
    not_last: int = 0
    #: "keyed", "decision", "result", "peek", "second card", "added" and "dropped".
    past: tuple = ()
    #: The bets that were down when a card came out between rounds.
    down: tuple = ()

    def watch(self, before, after, input_, told, *, is_approved=False):
        """Raises `Wrong`, or returns the witness as it is after that step."""
        was, now = before.round, after.round
        is_same_round = was and now and was.number == now.number
        witness = self
        if is_same_round and _is_rewritten(before, after):
            witness = replace(self, deciding=(*sorted({*self.deciding, *_deciding(before)}),))
        if not (is_approved or input_.role == "pit"):
            limits = [*witness._on_the_table(before, after, input_, told)]
            if is_same_round and not any(isinstance(t.event, e.DecisionsDropped) for t in told):
                limits += witness._on_the_round(before, after, input_)
            for is_forbidden, what in limits:
                if is_forbidden:
                    raise Wrong(f"One person alone {what}.")
        held = {card.id for card in after.at("held")}
        kept = {card.id for card in after.cards if card.place in IN_HAND} - (
            held if is_approved else set()
        )
        deciding = tuple(each for each in witness.deciding if each in kept)
        down = () if now or not _is_a_card_out(after) else self.down
        if _is_a_card_out(after) and not now and (was or not _is_a_card_out(before)):
            down = (*after.bets.values(),)
        if not is_same_round:
            witness, before = Witness(), after
        witness = replace(witness, deciding=deciding, down=down)
        return witness._remember(before, after, input_, is_approved) if now else witness

    def _on_the_table(self, before, after, input_, told):
        played = {card.id for card in after.cards if card.place in IN_HAND}
        for each in told:
            if result := e.result_of(each.event):
                origins = result.record.card_origins + result.record.side_card_origins
                played |= {origin.event for origin in origins}
        yield set(self.deciding) - played, "got rid of a card that had decided a wager"
        is_reopened = after.round is None and after.round_number == self.closed
        yield is_reopened, "reopened bets that a card had closed"
        lying = after.round.bets if after.round else after.bets.values()
        whose = {(bet.box, bet.player_slot) for bet in lying}
        yield len(whose) < len(lying), "gave somebody two places on a box"
        held = before.at("held") + before.at("waiting")
        if held and not before.round and not before.sensing.spots:
            free = 0 if any(card.face for card in held) else _line(before)
            raised = _together(lying) - _together(before.bets.values())
            for box, kind in raised:
                most = _most_for(before, box, kind, lying, self.down)
                # Others may have their usual bets beside one that is raised as far as is free.
                most = most + free if sum(it.box == box for it in lying) > 1 else max(most, free)
                yield _together(lying)[box, kind] > most, "raised a bet with a card out"

    def _on_the_round(self, before, after, input_):
        was, now, past = before.round, after.round, set(self.past)
        new = {each.decision for each in now.choices[len(was.choices) :]}
        yield "second card" in past and new - {"hit", "stand"}, "staked more on known cards"
        added, dropped = _live(after) - _live(before), _live(before) - _live(after)
        is_reinsured = was.insurance != now.insurance
        if not (added or dropped):
            yield is_reinsured and past & {"peek", "decision"}, "changed insurance too late"
            yield was.peek not in (None, now.peek) and "decision" in past, "changed the peek late"
            yield self._changes_a_large_bet(before, after, input_), "changed a large bet's play"
        if not _is_rewritten(before, after):
            return
        yield before.is_credit, "amended a round at a balance table"
        yield "second card" in past, "amended a round after the dealer's second card was seen"
        had, has = _by_box(was), _by_box(now)
        for box in had.keys() & has.keys():
            yield len(had[box]) != len(has[box]), "added or dropped a bet behind"
            for old, new in zip(had[box], has[box], strict=False):
                yield _stakes(old) != _stakes(new), "changed a stake"
                is_kept = was.owners.get(old.slot) in (None, now.owners.get(new.slot))
                yield old.player_slot != new.player_slot or not is_kept, "gave a bet to another"
        for (box, kind), stake in _together(now.bets).items():
            is_higher = box not in had and stake > _most_for(before, box, kind, now.bets)
            yield is_higher, "added a box at a higher bet"
        if added or dropped:
            yield past & {"keyed", "result"}, "moved a box after a decision or a result"
            yield (added or "added" in past) and (dropped or "dropped" in past), "swapped boxes"
            largest = max(_together(it for it in was.bets if it.box in dropped).values(), default=0)
            yield self.closed == was.number and largest > _line(before), "gave back a large bet"
        gone = _taken_back(before, after)
        lasts = {card.id for card in before.at("dealt")[-1:] + before.at("side")[-1:]}
        is_earlier = len(gone) > 1 or gone - (lasts - {self.not_last})
        yield is_earlier, "changed an earlier card"
        order, new_order = _as_drawn(before), _as_drawn(after)
        is_in_order = [it for it in order if it in new_order] == [
            it for it in new_order if it in order
        ]
        yield not is_in_order, "changed the order of the cards"
        known = {card.id for card in before.cards}
        put_in = {card.id for card in after.cards if card.place in IN_HAND} - known
        is_correction = isinstance(input_.what, c.Correct)
        yield is_correction and len(put_in) > len(gone), "inserted a card"
        hole = after.hole
        is_known = hole and hole.face and (hole.id in put_in or hole in before.cards)
        is_known = is_known or (hole and hole.id in _faces(before))
        is_same = hole and before.hole and hole.id == before.hole.id
        yield is_known and not is_same, "made a seen card the hole card"
        # The last seat's tap also turns it where chips are read, and so does a Next that waited.
        may_turn = input_.role == "seat" or "next" in [it.action for it in before.hardware.backlog]
        is_turned = may_turn and now.hole_turned and is_same
        is_shown = before.hole and before.hole.id in _faces(after)
        yield is_shown and not is_turned, "showed the hole card"

    def _changes_a_large_bet(self, before, after, input_):
        if before.round.choices == after.round.choices:
            return False
        shown, made = self._shown_with_held_cards(before), _decisions(after)
        is_card_loose = any(card.face for card in after.at("held"))
        for index, old in enumerate(shown):
            if index < len(made):
                is_kept = made[index] == old.decision
            else:
                is_kept = old.is_implied and not is_card_loose
            if not is_kept:
                is_key = isinstance(input_.what, c.Decide | Read | c.Answer | c.Next)
                is_prompt = (_time_of(input_) - old.at) * 1000 < before.settings.late_key_ms
                is_late_key = is_key and is_prompt and old.is_implied
                return not is_late_key and _largest_open_bet(after, index) > _line(after)
        return False

    def _shown_with_held_cards(self, table):
        newest = max((inf if card.face else card.id for card in table.at("held")), default=0)
        choices = table.round.choices
        count = sum(each.event < newest for each in choices)
        return _merged(self.shown, choices[:count], 0)

    def _remember(self, before, after, input_, is_approved):
        round_, felt = after.round, after.position.round
        past, shown, not_last = set(self.past), self.shown, self.not_last
        has_shifted = _live(after) != _live(before)
        past |= {"added"} if _live(after) - _live(before) else set()
        past |= {"dropped"} if _live(before) - _live(after) else set()
        if is_approved or has_shifted:
            shown = ()
            past -= {"decision"} | ({"peek"} if is_approved else set())
        is_shorter = len(after.at("dealt")) < len(before.at("dealt"))
        if is_shorter and _taken_back(before, after) and not is_approved:
            not_last = after.at("dealt")[-1].id if after.at("dealt") else 0
        elif is_approved or has_shifted or round_.choices != before.round.choices:
            not_last = 0
        if round_.choices or shown:
            script = after.script(round_)
            count = _played(after, replace(script, cards=script.cards[:-1])).decisions_used
            shown = _merged(shown, round_.choices, _time_of(input_), count)
        if not felt.to_deal:
            reached = {
                "keyed": any(each.source != "implied" for each in round_.choices),
                "decision": any(not each.is_implied_stand for each in round_.choices),
                "result": _decided(after.wagers),
                "peek": felt.peeked_blackjack is not None,
                "second card": len(felt.dealer) > 1,
            }
            past |= {each for each in reached if reached[each]}
        closed = round_.number if after.at("dealt") else self.closed
        return Witness(closed, shown, self.deciding, not_last, (*sorted(past),))


def _merged(shown, choices, now, count=None):
    """What was shown, as far as `choices` agree with it, and then the first `count` of those."""
    made = [Shown(_as_made(each), each.source == "implied", now) for each in choices]
    for index, (old, new) in enumerate(zip(shown, made, strict=False)):
        if old.decision != new.decision:
            shown = shown[:index]
            break
    return (*shown, *made[len(shown) : count])


def _is_rewritten(before, after):
    was, now = before.round, after.round
    return bool(
        was.bets != now.bets
        or was.choices != now.choices[: len(was.choices)]
        or was.peek not in (None, now.peek)
        or was.insurance_closed > now.insurance_closed
        or any(
            old.id != new.id and old.source != "unread"
            for old, new in zip(before.at("dealt"), after.at("dealt"), strict=False)
        )
        or _taken_back(before, after)
    )


def _taken_back(before, after):
    """An unread card that is gone altogether has only been named."""
    places = {card.id: card.place for card in after.cards}
    return {
        card.id
        for card in before.at("dealt") + before.at("side")
        if places.get(card.id) not in IN_HAND and (card.source != "unread" or card.id in places)
    }


def _as_drawn(table):
    """The ids of the shoe's cards. With no reader of their own, side cards follow the deal."""
    cards = table.at("dealt") + table.at("held")
    side = [] if table.hardware.has_side_reader else table.at("side")
    opening = len(start_round(table.rules, table.round.bets).to_deal) + table.rules.hole_card
    return [card.id for card in cards[:opening] + side + cards[opening:]]


def _deciding(table):
    """Each card without which the round would have decided fewer wagers."""
    script, dealt, side = table.script(table.round), table.at("dealt"), table.at("side")
    opening = len(start_round(table.rules, script.bets).to_deal) + table.rules.hole_card
    order = dealt[:opening] + side + dealt[opening:] if len(dealt) >= opening else []

    def upto(count, decisions):
        cards = tuple(card.face for card in order[:count] if card.place == "dealt")
        side_cards = tuple(card.face for card in order[:count] if card.place == "side")
        cut = replace(script, cards=cards, side_cards=side_cards, decisions=decisions)
        return _played(table, cut)

    for index in range(opening - 1, len(order)):
        without = upto(index, script.decisions)
        with_it = upto(index + 1, script.decisions[: without.decisions_used])
        if order[index].source != "unread" and (
            _decided(wagers_of(with_it.round)) > _decided(wagers_of(without.round))
        ):
            yield order[index].id


def _largest_open_bet(table, decisions):
    script = table.script(table.round)
    felt = _played(table, replace(script, decisions=script.decisions[:decisions])).round
    stakes, together = {bet.slot: _stakes(bet) for bet in script.bets}, Counter()
    undecided = {(it.slot, it.kind): it for it in wagers_of(felt) if it.outcome is None}
    for it in undecided.values():
        together[it.box, it.kind] += stakes[it.slot].get(it.kind, it.stake)
    return max(together.values(), default=0)


def _played(table, script):
    try:
        return play(table.rules, script)
    except Refusal:
        # The turned hole card belies the peek.
        return play(table.rules, replace(script, hole_turned=False))


def _most_for(table, box, kind, bets, down=()):
    """What so many people could have on that box unprompted: their last bets, or the minimum."""
    least = table.settings.min_bet * (kind == "main")
    last = (bet for bet, _owner in table.last_bets.values() if bet.box == box)
    most = {bet.player_slot: _stakes(bet).get(kind, 0) * (kind != "for_dealer") for bet in last}
    count = sum(bet.box == box for bet in bets)
    newcomers = [least] * (count if table.rules.bets_per_box > 1 else not most)
    for bet in down:
        if bet.box == box:
            most[bet.player_slot] = max(most.get(bet.player_slot, 0), _stakes(bet).get(kind, 0))
    return sum(sorted([*most.values(), *newcomers])[-count:])


def _together(bets):
    """By box and kind, so that sharing a stake among places does not make it smaller."""
    together = Counter()
    for bet in bets:
        for kind, stake in _stakes(bet).items():
            together[bet.box, kind] += stake
    return together


def _by_box(round_):
    places = {}
    for bet in round_.bets:
        places.setdefault(bet.box, []).append(bet)
    return places


def _is_a_card_out(table):
    return any(card.place in ("held", "waiting") for card in table.cards)


def _line(table):
    return table.settings.min_bet * table.settings.large_bet_minimums


def _stakes(bet):
    return {"main": bet.amount, "for_dealer": bet.for_dealer, **bet.side_bets}


def _decisions(table):
    return [*map(_as_made, table.round.choices)]


def _as_made(choice):
    return choice.decision, choice.amount, choice.declined


def _decided(wagers):
    return sum(wager.outcome not in (None, "dead") for wager in wagers)


def _faces(table):
    return {card.id for card in table.cards if card.face}


def _live(table):
    return {bet.box for bet in table.round.bets if bet.place == 1 and not bet.skipped}


def _time_of(input_):
    return input_.what.delivery.at if isinstance(input_.what, Read) else input_.at
