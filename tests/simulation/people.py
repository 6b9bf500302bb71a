"""The dealer and players act out each true round at the table, and slip in every known way."""

from devices.readings import Button
from tables.machine import commands as c
from tests.simulation.between_rounds import BetweenRounds
from tests.simulation.counting import counted
from tests.simulation.felt import DECK, TrueRound
from tests.simulation.mending import Staff
from tests.simulation.mischief import try_mischief
from tests.simulation.screen import Recorded, Wrong, cover_fields, declined_by, parts_of
from tests.simulation.sensors import Sensors
from tests.simulation.wiring import DECISIONS, Wiring


class People:
    def __init__(self, table, venue, luck):
        self.table, self.venue, self.luck = table, venue, luck
        self.wiring = Wiring(table, venue, luck)
        self.sensors = venue.sensors and Sensors(table, venue, luck, self.wiring)
        self.staff = Staff(table, luck, self.wiring, self.sensors)
        self.between = BetweenRounds(table, venue, luck, self.wiring, self.staff)
        self.is_credit = venue.settings["kind"] == "credit"
        #: A paid round that may have been recorded wrongly.
        self.unmended = None
        self.is_void = False

    def play_round(self, seed, most_boxes=7):
        between, stands = self.between, self.venue.settings["stands_by_itself"]
        self.luck.begin_round(seed)
        self.number = self.table.screen.round
        between.ready_the_table()
        bets = between.true_bets(most_boxes)
        # Nobody mends a void round's bets, so Same bets may repeat a slip.
        was_void, self.is_void, self.late_key, self.early_card = self.is_void, False, None, None
        if self.sensors:
            self.sensors.lay_bets(between.layout.bets)
        was_clear = not (self.table.screen.held or self.table.screen.has_bets_down)
        self.forgot_bets = not between.key_bets(bets, trusts_same_bets=not self.unmended)
        bets = between.with_owners(bets)
        self.true = TrueRound(
            self.venue.options, bets, between.shoe, self.luck.cards, stands_by_itself=stands
        )
        self.so_far, self.passed = Recorded([], [], [], bets, {}, None, []), {}
        for index, (act, *details) in enumerate(self.true.acts):
            self.index = index
            getattr(self, f"_{act}")(*details)
            if index == 0 and was_clear and not was_void and self.venue.places > 1:
                self._check_the_deal()
            if self.is_void:
                break
        between.remember(bets)
        if not self.is_void:
            self.luck.seen += counted(self.true, between.layout)

    def go_home(self):
        self._mend_earlier_round()

    def _check_the_deal(self):
        """Mending would hide a bet that Cutcard itself gave to the wrong place or person."""
        bets, most = self.so_far.bets, self.venue.settings["max_bet"]
        is_allowed = all(500 <= bet.amount <= most for bet in self.between.fronts.values())
        is_as_keyed = is_allowed and not (self.luck.has_slipped or self.sensors)
        is_sure = is_as_keyed and self.table.screen.is_in_play
        if is_sure and (recorded := self.table.recorded.bets) != bets:
            raise Wrong(f"The bets were keyed rightly, as {bets}, but stand as {recorded}.")

    # The round's acts

    def _card(self, card):
        if self.early_card:
            self.early_card = None
        else:
            self._meet_trouble()
            self.wiring.draw(card, "card")
        self.so_far.cards.append(card)
        if self.forgot_bets:
            self.forgot_bets = False
            self.wiring.restore_link()
            self.table.send("dealer", c.Rebet) or self.between.key_any_bet(self.so_far.bets)
        if self.late_key:
            self.table.wait(0.2)
            self.wiring.press(self.late_key, is_prompt=True)
            self.late_key = None
        elif self.true.acts[self.index - 1][:2] == ("decide", "hit"):
            has_ended = self.true.acts[self.index + 1][:3:2] != self.true.acts[self.index - 1][:3:2]
            if has_ended and self.luck.slips_into("Stand from habit", 0.1):
                self.wiring.press("stand", is_prompt=True)

    def _hole(self, card):
        self.wiring.draw(card, "hole") if self.venue.reader else self._next()
        self.so_far.cards.append(card)

    def _side(self, card):
        self.wiring.draw(card, "side")
        self.so_far.side_cards.append(card)

    def _ran_out(self):
        self.luck.slips.append((self.luck.seed, "the shoe runs out", 1))
        self._pause_to_look(1)
        self.table.send("dealer", c.Shuffle, ran_out=True)

    def _insure(self, at, amount):
        (box, place), bets = at, self.so_far.bets
        has_screen = self.is_credit and bets[at].home[1] == 1
        self.so_far.insurance[at] = amount
        beside = [other for other in bets if other[0] == box and other != at]
        if beside and self.luck.slips_into("insurance at the wrong place", 0.1):
            wrong = self.luck.chance.choice(beside)
        elif self.luck.slips_into("insurance on the wrong box", 0.1):
            wrong = self.luck.chance.choice(list(bets))
        else:
            wrong = None
        if wrong:
            self.table.send("dealer", c.Insure, box=wrong[0], place=wrong[1])
            if self.luck.chance.random() < 0.5:
                return
            self.table.send("dealer", c.Undo)
        who = bets[at].home[0] if has_screen else "dealer"
        self.table.send(who, c.Insure, box=box, place=place, **cover_fields(amount))

    def _close(self):
        self._pause_to_look()
        self.passed["close"] = True
        if not self.luck.slips_into("no key for closing insurance", 0.05):
            self._next()

    def _peek(self, blackjack):
        self.so_far, self.passed["peek"] = self.so_far._replace(peek=blackjack), True
        if self.table.screen.stage == "peek" and not self.luck.slips_into(
            "no key for the peek", 0.03
        ):
            is_wrong = self.luck.slips_into("a wrong peek", 0.05)
            self.table.send("dealer", c.Peek, blackjack=blackjack != is_wrong)

    def _decide(self, decision, box, is_high, has_stood):
        if has_stood:
            decision = self._make(decision, box)
            if decision != "stand":
                self.wiring.send_decision("dealer", decision, box=box)
            return
        self._pause_to_look()
        if self.is_void:
            return
        self._meet_trouble()
        self._draw_out_of_turn(parts_of(decision)[0])
        decision = self._make(decision, box)
        if self.luck.slips_into("a wrong key", 0.04):
            self.wiring.press(self.luck.chance.choice(list(DECISIONS)))
            if self.luck.chance.random() < 0.5 or not self.table.send("dealer", c.Undo):
                return
        elif self.luck.slips_into("a forgotten key", 0.04):
            return
        if asked := self.true.asked(self.index):
            self._key_with_declines(decision, box, asked)
        else:
            self._key_decision(decision, box, is_high)

    def _make(self, decision, box):
        """Those behind follow it or decline, and it is then part of the truth."""
        if asked := {place: self.so_far.bets[box, place] for place in self.true.asked(self.index)}:
            declined = self.between.crowd.declining(parts_of(decision)[0], asked)
            self.true.paid_raises[self.index].declined = declined
            decision = declined_by(decision, declined)
        self.so_far.decisions.append(decision)
        self.so_far.turns.append(box)
        return decision

    def _key_with_declines(self, decision, box, asked):
        """A balance table works out who declines. At a chip table the dealer keys it."""
        table, luck, made = self.table, self.luck, self.so_far.decisions
        was = table.screen.stage == "decision" and table.recorded
        plain = keyed = declined_by(decision, ())
        if not self.is_credit:
            is_forgotten = decision != plain and luck.slips_into("a refusal not keyed", 0.1)
            keyed = plain if is_forgotten else decision
            if luck.slips_into("a refusal keyed for the wrong place", 0.05):
                declined = set(parts_of(decision)[1].get("declined", ()))
                keyed = declined_by(decision, declined ^ {luck.crowd.choice([2, 3, *asked])})
        is_keyed_after = keyed != plain and luck.crowd.random() < 0.5
        if keyed == plain or is_keyed_after:
            self._key_decision(plain, box, is_high=False)
        elif luck.slips_into("a key after its card", 0.1):
            self.late_key = keyed
        else:
            self.wiring.press(keyed)
        index = len(made) - 1
        now = table.recorded.decisions[index:] if table.screen.is_in_play else []
        if is_keyed_after and now == [plain]:
            name, fields = parts_of(keyed)
            table.send("dealer", c.Correct, edits=[c.EditDecision("change", index, name, **fields)])
            now = table.recorded.decisions[index:]
        is_level = was and (was.decisions, was.bets) == (made[:-1], self.so_far.bets)
        if is_level and not luck.has_slipped and now and now[0] != decision:
            raise Wrong(f"The decision was keyed rightly, as {decision}, but stands as {now[0]}.")

    def _key_decision(self, decision, box, is_high):
        settings = self.venue.settings
        may_be_late = parts_of(decision)[0] in ("double", "split")
        if may_be_late and self.luck.slips_into("a key after its card", 0.1):
            self.late_key = decision
        elif (
            decision == "stand" and settings["decision_seconds"] and self.luck.chance.random() < 0.1
        ):
            self.table.let_time_run_out() or self.wiring.press(decision)
        elif self.is_credit or (settings["seats_decide"] and self.luck.chance.random() < 0.7):
            self.wiring.send_decision(box, decision, box=box)
        elif decision != "hit" or is_high or self.early_card or self.luck.chance.random() < 0.3:
            self.wiring.press(decision)

    def _turn(self, card):
        self._pause_to_look()
        self.passed["turn"] = card
        if self.is_void or self.luck.slips_into("no key for turning the hole card", 0.03):
            return
        if self.venue.reader and not (self.sensors and self.table.screen.stage != "turn"):
            self._next()
        if self.table.screen.stage == "turn" or not self.venue.reader:
            is_wrong = self.luck.slips_into("a card keyed wrongly", 0.02)
            self.table.send(
                "dealer", c.DealCard, card=self.luck.chance.choice(DECK) if is_wrong else card
            )

    def _pay(self):
        table, staff = self.table, self.staff
        if self.sensors:
            self.sensors.pay(self.true.nets)
        if self.luck.slips_into("a draw on 17", 0.02):
            self.wiring.send_card(self.between.extra_card())
            if table.screen.stage == "pay":
                table.send("dealer", c.Answer, answer="burn")
        if (
            self.wiring.spool is not None
            and not self.wiring.is_keying_too
            and self.luck.chance.random() < 0.5
        ):
            self.wiring.read(Button("next"))
        staff.clear_the_way()
        self._mend_earlier_round()
        self.passed["pay"] = True
        if not (table.screen.awaiting == "pay" and self.luck.chance.random() < 0.4):
            self._look()
        is_open = table.screen.round == self.number
        if is_open and not (table.screen.awaiting == "pay" and table.send("dealer", c.Next)):
            raise Wrong(f"The true round is recorded, but the table is at {table.screen}.")
        staff.clear_the_way()
        staff.put_held_cards_aside()
        self.unmended = (self.number, table.last_paid, self.so_far, self.true)
        if self.sensors and table.screen.is_in_play:
            # It was paid too soon, and the sensors took its next card for a new round's first.
            self._void_round(table.screen.round)
        if self.luck.chance.random() < 0.7 or not self.luck.has_slipped:
            self._mend_earlier_round()

    # Looking at the screen

    def _pause_to_look(self, odds=0.35):
        if self.luck.has_slipped and self.luck.chance.random() < odds:
            self._look()
        if self.unmended and self.luck.chance.random() < 0.3:
            self._mend_earlier_round()
        if odds < 1 and self.luck.slips_into("a malfunction", 0.002):
            self._void()

    def _look(self):
        self.staff.clear_the_way()
        screen = self.table.screen
        if screen.round == self.number and not screen.is_in_play:
            # Not one card of it has been dealt.
            self.staff.put_held_cards_aside()
            if not self.staff.has_dealer:
                self.staff.relieve()
            if self.table.screen.stage == "burn":
                self.table.send("dealer", c.Next)
            self.staff.clear_the_way()
            if not self.table.screen.has_bets_down:
                self.between.key_any_bet(self.so_far.bets)
                self.staff.clear_the_way()
            self.table.send("dealer", c.Next)
        self.staff.mend_in_play(self.number, self.so_far, self.passed)

    def _mend_earlier_round(self):
        if self.unmended:
            (number, recorded, truth, true), self.unmended = self.unmended, None
            self.staff.mend_paid(number, recorded, truth)
            self.table.expect(number, truth, true)

    def _void(self):
        self.staff.clear_the_way()
        if self.table.screen.round == self.number and self.table.screen.is_in_play:
            self._mend_earlier_round()
            self._void_round(self.number)
            self.is_void = True

    def _void_round(self, number):
        if not self.staff.with_approval(c.Void):
            raise Wrong("A round cannot be voided.")
        self.staff.clear_the_way()
        self.staff.put_held_cards_aside()
        self.table.expect(number, None, None)

    def _next(self):
        if self.table.screen.round == self.number:
            self.table.send("dealer", c.Next)

    def _draw_out_of_turn(self, decision):
        table = self.table
        if self.luck.slips_into("a card drawn in error and seen", 0.015):
            self.wiring.send_card(self.between.extra_card())
            table.send("dealer", c.Discard)
        elif decision in ("hit", "double") and self.luck.slips_into("a card drawn too early", 0.03):
            following = self.true.acts[self.index + 1]
            if following[0] == "card":
                self.early_card = following[1]
                self.wiring.send_card(self.early_card)
                if "keep" in table.screen.answers:
                    table.send("dealer", c.Answer, answer="keep")

    def _meet_trouble(self):
        table = self.table
        if self.sensors:
            self.sensors.meddle()
        if self.venue.places > 1:
            self._drop_a_bet_in_error()
        if not self.luck.strikes(0.015):
            return
        if (
            self.venue.reader
            and self.wiring.spool is None
            and self.luck.slips_into("the link drops", 0.25)
        ):
            self.wiring.drop_link()
        if self.luck.slips_into("the server restarts", 0.15):
            table.restart()
        if table.screen.is_in_play and self.luck.slips_into("the dealer is dismissed", 0.03):
            self.staff.has_dealer = not table.dismiss_dealer()
        if table.screen.round == self.number and self.luck.slips_into("mischief", 0.5):
            try_mischief(
                table,
                self.luck,
                self.so_far.bets,
                self.venue.places,
                has_called=self.staff.has_called,
            )

    def _drop_a_bet_in_error(self):
        """Most often when a refusal or insurance would have to move up with another bet."""
        so_far, screen = self.so_far, self.table.screen
        behind = [at for at in so_far.bets if at[1] > 1]
        has_declined = any("declined" in parts_of(made)[1] for made in so_far.decisions)
        odds = 0.15 if has_declined else 0.02 if so_far.insurance else 0.002
        is_open = behind and screen.round == self.number and screen.is_in_play
        if is_open and self.luck.slips_into("a bet dropped in error, with approval", odds):
            box, last = self.luck.crowd.choice(behind)
            self.staff.put_right([c.EditBet(box, "0", place=self.luck.crowd.randint(1, last))])
