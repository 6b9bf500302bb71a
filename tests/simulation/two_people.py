"""No one person does what takes two. This watches the round from outside, with its own memory."""

from tables.machine import events as e
from tables.machine.facts import CUTCARD
from tests.simulation.one_person import Witness
from tests.simulation.screen import Wrong

TEN_MINUTES = 600
SUPERVISORS = {"Pit", "Other pit"}


class TwoPeople:
    def __init__(self):
        self.call, self.asker, self.faults = None, None, 0
        self.witness = Witness()

    def check_step(self, before, after, input_, told):
        is_approved = self._follow_events(before, input_, told)
        self.witness = self.witness.watch(before, after, input_, told, is_approved=is_approved)

    def _follow_events(self, before, input_, told):
        """Whether two people stand behind this step."""
        is_approved = False
        for each in told:
            event = each.event
            if isinstance(event, e.CardDiscarded) and event.approved_by:
                is_approved = event.approved_by == input_.found.signer != before.dealer
            elif isinstance(event, e.FaultFound):
                self.faults = 1
            elif isinstance(event, e.ApprovalAsked):
                self.asker, self.call = each.by, None
            elif isinstance(event, e.DealerChanged | e.DealerLeft):
                self.call = None
            elif isinstance(event, e.PitCalled) and before.has_dealer and not before.request:
                rounds = [before.round_number - 1] + [before.round_number] * bool(before.round)
                is_for_else = event.purpose in ("fill", "break", "buy_in")
                self.call = None if is_for_else else (each.by, input_.at, rounds)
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
