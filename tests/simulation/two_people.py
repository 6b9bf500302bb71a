"""No one person does what takes two. This watches the round from outside, with its own memory."""

from tables.machine import commands as c
from tables.machine import events as e
from tables.machine.facts import CUTCARD
from tests.simulation.screen import Wrong

TEN_MINUTES = 600
SUPERVISORS = {"Pit", "Other pit"}


class TwoPeople:
    def __init__(self):
        self.call, self.asker, self.faults = None, None, 0
        self._new_round()

    def _new_round(self):
        self.has_seen_second_card = self.has_played = self.has_peeked = False
        self.has_added = self.has_dropped = False

    def check_step(self, before, after, input_, told):
        is_approved = self._follow_events(before, input_, told)
        was, now = before.round, after.round
        is_same_round = was and now and was.number == now.number
        if is_same_round and not is_approved and _may_be_amended(before, after):
            self._check_alone(before, after, input_, told)
        if now:
            self._remember(before if is_same_round else after, after, is_approved)

    def _follow_events(self, before, input_, told):
        """Whether two people stand behind this step."""
        is_approved = False
        for each in told:
            event = each.event
            if isinstance(event, e.RoundStarted):
                self._new_round()
            elif isinstance(event, e.FaultFound):
                self.faults = 1
            elif isinstance(event, e.ApprovalAsked):
                self.asker, self.call = each.by, None
            elif isinstance(event, e.DealerChanged | e.DealerLeft):
                self.call = None
            elif event == e.PitCalled() and before.has_dealer and not before.request:
                rounds = [before.round_number - 1] + [before.round_number] * bool(before.round)
                self.call = (each.by, input_.at, rounds)
            elif isinstance(event, e.RoundVoided | e.AmendedWithApproval):
                self._check_approval(before, input_, each)
                is_approved = True
        return is_approved

    def _check_approval(self, before, input_, told):
        asker, approver = told.event.asked_by, told.event.approved_by
        if asker.identity == approver.identity or not {asker.name, approver.name} & SUPERVISORS:
            raise Wrong(f"{approver.name} approved what {asker.name} asked for.")
        if before.request:
            sender = before.dealer if input_.role == "dealer" else input_.by
            is_sound = (asker, approver) == (self.asker, input_.found.signer or sender)
        elif asker == CUTCARD:
            is_sound, self.faults = self.faults and before.fault, 0
        else:
            caller, at, rounds = self.call or (None, 0, [])
            is_sound = caller == asker and told.round in rounds and input_.at - at <= TEN_MINUTES
            self.call = None
        if not is_sound:
            raise Wrong(
                f"Round {told.round} was amended in the name of {asker.name}, who did not ask."
            )

    def _check_alone(self, before, after, input_, told):
        was, now = before.round, after.round
        if any(isinstance(each.event, e.DecisionsDropped) for each in told):
            return
        is_insuring = before.stage == "insurance" and was.bets == now.bets
        if isinstance(input_.what, c.Resume) or (is_insuring and was.insurance != now.insurance):
            return
        dealt = before.at("dealt") + before.at("side")
        kept = {card.id for card in after.cards if card.place in ("dealt", "side", "held")}
        gone = [card for card in dealt if card.id not in kept and card.source != "unread"]
        is_amended = was.bets != now.bets or gone or was.choices != now.choices[: len(was.choices)]
        is_amended = is_amended or was.peek not in (None, now.peek)
        if not is_amended and was.insurance == now.insurance:
            return
        for is_forbidden, what in self._limits(before, after, gone):
            if is_forbidden:
                raise Wrong(f"One person alone {what}.")

    def _limits(self, before, after, gone):
        was, now = ({bet.box: bet for bet in each.round.bets} for each in (before, after))
        yield before.is_credit, "amended a round at a credit table"
        yield self.has_seen_second_card, "amended a round after the dealer's second card was seen"
        for box, bet in now.items():
            stakes = (bet.amount, bet.side_bets, bet.for_dealer)
            if old := was.get(box):
                yield stakes != (old.amount, old.side_bets, old.for_dealer), "changed a stake"
            else:
                last = before.last_bets.get(box)
                yield bet.amount > (last[0].amount if last else 500), "added a box at a higher bet"
        added, dropped = _live(after) - _live(before), _live(before) - _live(after)
        if added or dropped:
            yield self.has_played, "moved a box after a decision or a result"
            yield (added or self.has_added) and (dropped or self.has_dropped), "swapped two boxes"
        lasts = before.at("dealt")[-1:] + before.at("side")[-1:]
        yield len(gone) > 1 or (gone and gone[0] not in lasts), "changed an earlier card"
        seen = {card.id for card in before.cards if card.face}
        is_new = after.hole and after.hole.face and after.hole.id > max(e.id for e in before.cards)
        yield after.hole and (after.hole.id in seen or is_new), "made a seen card the hole card"
        is_reinsured = before.round.insurance != after.round.insurance and not (added or dropped)
        yield is_reinsured and self.has_peeked, "changed insurance after the peek"

    def _remember(self, before, after, is_approved):
        round_, felt = after.round, after.position.round
        if round_.bets is not before.round.bets:
            self.has_added |= bool(_live(after) - _live(before))
            self.has_dropped |= bool(_live(before) - _live(after))
        if felt.to_deal:
            return
        new = [each.decision for each in round_.choices[len(before.round.choices) :]]
        if self.has_seen_second_card and not is_approved and {*new} - {"hit", "stand"}:
            raise Wrong("One person alone staked more on a hand, knowing the dealer's cards.")
        self.has_seen_second_card |= len(felt.dealer) > 1
        self.has_peeked |= felt.peeked_blackjack is not None
        self.has_played = (
            self.has_played
            or any(choice.source != "implied" for choice in round_.choices)
            or any(wager.outcome not in (None, "dead") for wager in after.wagers)
        )


def _may_be_amended(before, after):
    was, now = before.round, after.round
    return (
        (was.bets, was.insurance, was.choices)
        != (now.bets, now.insurance, now.choices[: len(was.choices)])
        or was.peek not in (None, now.peek)
        or any(card.place in ("removed", "discarded") for card in after.cards)
    )


def _live(table):
    return {bet.box for bet in table.round.bets if not bet.skipped}
