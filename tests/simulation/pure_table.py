"""The machine with the pure half of its shell, and no database."""

from datetime import UTC, date, datetime
from uuid import UUID

import msgspec
from msgspec.structs import asdict

from devices.protocol import Delivery, DeviceStatus, Status
from tables.blackjack.rules.ruleset import rules_for
from tables.blackjack.rules.slots import box_and_place
from tables.core.refusal import Refusal
from tables.machine import commands as c
from tables.machine import events, inputs
from tables.machine.checks import awaiting_of, pending_check
from tables.machine.facts import CUTCARD, Person, Settings
from tables.machine.inputs import Found, Input, PaidRound
from tables.machine.state import TableState
from tables.machine.table_control import terms_of
from tables.play.store.face_down import FaceDown, feed
from tests.simulation.felt import Bet
from tests.simulation.promises import Promises
from tests.simulation.screen import Recorded, Screen, Wrong, spelt

PEOPLE = {
    "dealer": (Person("token:1", "Console"), "dealer"),
    "agent": (Person("token:2", "Agent"), "agent"),
    "pit": (Person("staff:1", "Pit"), "pit"),
    "other pit": (Person("staff:2", "Other pit"), "pit"),
    "first": (Person("staff:3", "First"), "dealer"),
    "relief": (Person("staff:4", "Relief"), "dealer"),
    "system": (CUTCARD, "system"),
    **{box: (Person(f"token:{10 + box}", f"Seat {box}"), "seat") for box in range(1, 8)},
}
LIMITS = {
    "min_bet": 500, "max_bet": 50_000, "min_side_bet": 100, "max_side_bet": 2_500,
    "smallest_chip": 50, "box_count": 7, "reread_ms": 600, "double_tap_ms": 300, "late_key_ms": 600,
}  # fmt: skip
LARGE_PAYOUT = 250_000
NO_ID, NOTHING, SPOOL = UUID(int=0), inputs.NOTHING_FOUND, "spool"


def devices_of(venue):
    roles = ["shoe"] + ["side"] * venue.has_side_reader + ["buttons"] * venue.has_keypad
    formats = dict.fromkeys(roles, "barcode") | ({"bets": venue.sensors} if venue.sensors else {})
    return Status(tuple(DeviceStatus(role, formats[role], role, True) for role in formats))


class PureTable:
    """`script` gathers what was sent, if it is a list."""

    def __init__(self, venue, script=None):
        rules = rules_for(venue.game, venue.options | {"smallest_chip": "0.50"})
        settings = Settings(rule_set_id=1, **LIMITS | venue.settings)
        self.state = TableState(settings=settings, rules=rules, rule_set_name="House v1")
        self.face_down, self.script, self._screen = FaceDown(), script, None
        self.now, self.readings, self.sittings, self.paid = 1_800_000_000.0, 0, 0, {}
        #: The events since it was last emptied, if it is a list.
        self.told = None
        self.last_refusal, self.players = None, {}
        self.promises = Promises(
            self.state, events.Created(**terms_of(self.state, asdict(settings)))
        )
        self._feed("pit", inputs.Open(1_000_000))
        self._feed("pit", inputs.SetDealer(PEOPLE["first"][0]))
        if venue.reader:
            self._feed("agent", inputs.Linked(SPOOL))
            self._feed("agent", devices_of(venue))

    @property
    def screen(self):
        if self._screen is None:
            state, check = self.state, pending_check(self.state)
            self._screen = Screen(
                state.round_number,
                awaiting_of(state),
                state.stage,
                check.answers if check else (),
                len(state.at("held")),
                state.request and state.request.number,
                bool(state.bets),
            )
        return self._screen

    @property
    def recorded(self):
        return self._recorded(self.state.round)

    @property
    def last_paid(self):
        """With bet sensors, a stray card may have begun the next round."""
        return self._recorded(None)

    def _recorded(self, in_play):
        state = self.state
        script = state.script(in_play) if in_play else state.last_round.script
        owners = (in_play or state.last_round).owners
        cards = list(script.cards)
        if in_play and state.hole and not script.hole_turned:
            cards[state.position.hole_index] = None
        bets = {
            (e.box, e.place): Bet(
                *(e.amount, e.side_bets, e.for_dealer, e.skipped),
                owner=owners.get(e.slot),
                home=box_and_place(e.player_slot),
            )
            for e in script.bets
        }
        covers = script.insurance | dict.fromkeys(script.even_money, "even_money")
        return Recorded(
            cards,
            list(script.side_cards),
            spelt(script.decisions, script.doubled_for, script.declined),
            bets,
            {box_and_place(slot): cover for slot, cover in covers.items()},
            script.peek,
        )

    def balance(self, box, place):
        return self.state.sitting_on(box, place).balance

    def sitting_at(self, box, place):
        return self.state.sitting_on(box, place).id

    def afterwards(self):
        """Bet sensors, if there are any, put their sweeping here."""

    def remark(self, text):
        if self.script is not None:
            self.script.append(f"# {text}")

    def wait(self, seconds):
        self.now += seconds

    def send(self, who, command, *, signer=None, after=2, **fields):
        self.now += after
        return self.obey(who, command(id=NO_ID, **fields), signer)

    def obey(self, who, sent, signer=None):
        found = NOTHING
        if isinstance(sent, c.BuyIn | c.SeatPlayer):
            self.sittings += 1
            named = sent.player and self.players.setdefault(sent.player, len(self.players) + 1)
            found = Found(player=named or None, sitting=self.sittings)
        elif signer or isinstance(sent, c.Correct | c.Void | c.Approve):
            request = self.state.request
            number = request.round if isinstance(sent, c.Approve) and request else sent.round
            paid = self.paid.get(number)
            found = Found(signer and PEOPLE[signer][0], paid=paid, large_payout=LARGE_PAYOUT)
        is_taken = self._feed(who, sent, found)
        self.afterwards()
        return is_taken

    def spool(self, reading, role, rescans, after):
        self.now, self.readings = self.now + after, self.readings + 1
        return Delivery(self.readings, self.now, role, reading, rescans)

    def deliver(self, delivery, found=NOTHING, *, is_late=False):
        self._feed("agent", inputs.Read(SPOOL, delivery, delivery.at if is_late else None), found)
        if not is_late:
            self.afterwards()

    def link_down(self):
        self._feed("system", inputs.Linked(None))

    def link_up(self, spooled=()):
        self._feed("agent", inputs.Linked(SPOOL))
        for waiting in spooled:
            self.deliver(*waiting, is_late=True)

    def restart(self):
        """Nothing is remembered but what was stored, and no player's time runs meanwhile."""
        stored = msgspec.json.encode([self.state, self.face_down])
        state, face_down = msgspec.json.decode(stored, type=tuple[TableState, FaceDown])
        if (state, face_down, state.wagers) != (self.state, self.face_down, self.state.wagers):
            raise Wrong("The table is not the same after a restart.")
        self.state, self.face_down, self.now = state, face_down, self.now + 60
        self._feed("system", inputs.Tick(self.now))
        if self.state.position != state.position:
            raise Wrong("An outage used up a player's time.")
        self.promises.checkpoint(self.state)

    def dismiss_dealer(self):
        return (
            self._feed("system", inputs.StaffLeft(self.state.dealer)) if self.state.dealer else True
        )

    def let_time_run_out(self):
        self.now += 21
        return self.state.decide_by and self._feed("system", inputs.Tick(0))

    def expect(self, number, truth, true):
        self.promises.check_round(self.state, self.paid[number].record, truth, true)

    def close(self):
        self.promises.check_the_end(self.state)

    def _feed(self, who, what, found=NOTHING):
        promises, before = self.promises, self.state
        at = datetime.fromtimestamp(self.now, UTC)
        box = who if isinstance(who, int) else None
        input_ = Input(what, *PEOPLE[who], at.timestamp(), promises.log_length + 1, box, found)
        if self.script is not None:
            self.script.append(f"{who}: {spelt_out(what)}")
        try:
            steps, face_down = feed(before, self.face_down, input_, _salt)
        except Refusal as refusal:
            self.last_refusal = refusal
            if self.script is not None:
                self.script[-1] += f"  -> refused: {refusal}"
            promises.check_refusal(before, self.face_down, input_, refusal)
            return False
        if steps:
            after = steps[-1].table
            promises.check_step(before, self.face_down, input_, steps, face_down, at, _calendar)
            self._keep_ended_rounds(before, steps)
            if self.told is not None:
                self.told += [each.event for step in steps for each in step.logged]
            self.state, self.face_down, self._screen = after, face_down, None
        return True

    def _keep_ended_rounds(self, before, steps):
        for step in steps:
            for told in step.logged:
                event = told.event
                if isinstance(event, events.RoundStarted):
                    sittings = step.table.sittings.values()
                    self._began = event.shoe, {slot: e.id for e in sittings for slot in e.slots}
                elif events.result_of(event):
                    old = self.paid.get(told.round)
                    shoe, seated = (old.shoe, old.seated) if old else self._began
                    self.paid[told.round] = PaidRound(event.record, shoe, before.settings, seated)


def _salt():
    return "salt"


def _calendar():
    return date(2027, 1, 15), "Day"


def spelt_out(what, tag="type"):
    if isinstance(what, inputs.Read):
        what = what.delivery.reading
    fields = msgspec.to_builtins(what)
    fields.pop("id", None)
    return f"{fields.pop(tag)} {msgspec.json.encode(fields).decode() if fields else ''}".strip()
