"""A shift at one table: the players, a dealer who slips in every known way, and the pit."""

from dataclasses import replace
from random import Random

from devices.readings import Button, CardRead, Gap, Misread
from tables.machine import commands as c
from tests.simulation.felt import DECK, Bet, Shoe, TrueRound
from tests.simulation.mending import REASON, Mender
from tests.simulation.screen import Recorded, Wrong, cover_fields, parts_of, typed

DECISIONS = {
    "hit": c.Hit,
    "stand": c.Stand,
    "double": c.Double,
    "split": c.Split,
    "surrender": c.Surrender,
}
#: How much likelier than usual each slip is, round by round.
MOODS = (0, 1, 1, 2, 4)


class People:
    """`forbidden` names slips, by round and place in it, that a shrunken run does without."""

    def __init__(self, table, venue, forbidden=frozenset()):
        self.table, self.venue, self.house, self.forbidden = table, venue, venue.options, forbidden
        self.is_credit = venue.settings["kind"] == "credit"
        self.mender, self.shoe = Mender(self), Shoe(self.house["decks"])
        self.slips, self.last_bets, self.seated, self.spool = [], {}, set(), None
        self.has_dealer, self.has_called, self.unmended = True, False, None
        self.dealers, self.is_keying_too, self.mood = ["relief", "first"], False, 0

    def play_round(self, seed, most_boxes=7):
        self.seed, self.chance, self.luck = seed, Random(seed), Random(~seed)
        cards = Random(seed + 1)
        self.mood, self.chances_to_slip = self.luck.choice(MOODS), {}
        self.number = self.table.screen.round
        self._between_rounds()
        bets = self._true_bets(cards, most_boxes)
        stands = self.venue.settings["stands_by_itself"]
        if self.house["continuous_shuffler"]:
            self.shoe = Shoe(self.house["decks"])
        self.true = TrueRound(self.house, bets, self.shoe, cards, stands_by_itself=stands)
        self.so_far, self.passed = Recorded([], [], [], bets, {}, None), {}
        self.is_void, self.is_muddled, self.late_key, self.early_card = False, False, None, None
        self._key_bets(bets)
        for index, (act, *details) in enumerate(self.true.acts):
            self.index = index
            getattr(self, f"_{act}")(*details)
            if self.is_void:
                break
        self.last_bets = {box: replace(bet, skipped=None) for box, bet in bets.items()}

    def go_home(self):
        self._mend_earlier_round()

    def slips_into(self, slip, odds):
        if self.luck.random() >= odds * self.mood:
            return False
        self.chances_to_slip[slip] = nth = self.chances_to_slip.get(slip, 0) + 1
        if (self.seed, slip, nth) in self.forbidden:
            return False
        self.slips.append((self.seed, slip, nth))
        self.table.remark(slip)
        self.is_muddled = True
        return True

    def call(self):
        self.has_called = True
        self.table.send("dealer", c.CallPit)

    def restore_link(self):
        if self.spool is not None:
            spooled, self.spool, self.is_keying_too = self.spool, None, False
            self.table.link_up(spooled)

    # Between rounds

    def _between_rounds(self):
        table = self.table
        if not self.has_dealer or self.slips_into("a change of dealer", 0.01):
            self._relieve()
        if self.slips_into("a call for a fill", 0.02):
            self.call()
            table.send("pit", c.AnswerCall)
        if self.slips_into("a long pause", 0.02):
            table.wait(700)
        if table.screen.stage == "bets" and self.slips_into("a stray cut-card key", 0.01):
            table.send("dealer", c.CutCard)
            table.send("dealer", c.Undo)
        if table.screen.stage == "shuffle":
            self.shoe = Shoe(self.house["decks"])
            if self.house["burn_after_shuffle"] and self.slips_into("no key for the shuffle", 0.1):
                self._send_card(self._extra_card())
                table.send("dealer", c.Answer, answer="shuffled")
            else:
                table.send("dealer", c.Shuffle)
        if table.screen.stage == "burn":
            card = self._extra_card()
            self._send_card(card) if self.venue.reader else table.send("dealer", c.Next)
        if table.screen.awaiting != "bets":
            raise Wrong(f"The table is stuck between rounds, at {table.screen}.")

    def _relieve(self):
        self.dealers.reverse()
        self.has_dealer = self.table.send("dealer", c.TapIn, signer=self.dealers[-1])

    def _extra_card(self):
        return self.shoe.draw(self.chance) if self.shoe.size else self.chance.choice(DECK)

    def _true_bets(self, cards, most_boxes):
        if self.last_bets and len(self.last_bets) <= most_boxes and cards.random() < 0.6:
            bets = {box: replace(bet, for_dealer=0) for box, bet in self.last_bets.items()}
        else:
            count = min(cards.choices(range(1, 8), [45, 35, 12, 4, 2, 1, 1])[0], most_boxes)
            bets = {box: self._some_bet(cards) for box in sorted(cards.sample(range(1, 8), count))}
        box = self.chance.choice(list(bets))
        if not self.is_credit and self.slips_into("a bet outside the limits", 0.01):
            bets[box] = replace(bets[box], amount=self.chance.choice([200, 60_000]))
        if len(bets) > 1 and self.slips_into("a box skipped in the deal", 0.02):
            bets[box] = replace(bets[box], skipped=self.chance.choice(["first", "second", "both"]))
        return bets

    def _some_bet(self, chance):
        side_bets = {name: 150 for name in self.house["side_bets"] if chance.random() < 0.25}
        for_dealer = 100 if chance.random() < 0.03 and not self.is_credit else 0
        return Bet(chance.choice([500, 500, 550, 1000, 2500]), side_bets, for_dealer)

    def _key_bets(self, bets):
        table, chance, keyed = self.table, self.chance, dict(bets)
        if len(keyed) > 1 and self.slips_into("a box dealt to but not keyed", 0.04):
            del keyed[chance.choice(list(keyed))]
        if self.slips_into("a box keyed but not dealt to", 0.03):
            keyed.setdefault(chance.randint(1, 7), self._some_bet(chance))
        if self.slips_into("a bet keyed wrongly", 0.04):
            keyed[chance.choice(list(keyed))] = self._some_bet(chance)
        self._seat_players(keyed.keys() | bets.keys())
        self.forgot_bets = False
        is_same = not self.is_credit and keyed == self.last_bets and not self.unmended
        if is_same and self.slips_into("no key for the bets", 0.05):
            self.forgot_bets = True
            return
        if not (is_same and table.send("dealer", c.Rebet)):
            for box, bet in keyed.items():
                self._key_bet(box, bet) or self._key_bet(box, Bet(500))
        if self.slips_into("a stray bet, undone", 0.02) and self._key_bet(min(keyed), Bet(700)):
            table.send(min(keyed) if self.is_credit else "dealer", c.Undo)

    def _key_bet(self, box, bet):
        side_bets = {name: typed(stake) for name, stake in bet.side_bets.items()}
        fields = {"bet": typed(bet.amount), "for_dealer": typed(bet.for_dealer)}
        who = box if self.is_credit else "dealer"
        return self.table.send(who, c.PlaceBet, box=box, side_bets=side_bets, **fields)

    def _seat_players(self, boxes):
        table, chance = self.table, self.chance
        for box in sorted(self.seated - boxes):
            if chance.random() < 0.3 and table.send("dealer", c.CashOut, box=box):
                self.seated.remove(box)
        for box in sorted(boxes):
            is_new = self.is_credit and box not in self.seated
            if is_new or chance.random() < 0.02:
                amount = typed(chance.choice([5_000, 100_000, 100_000, 100_000]))
                table.send("dealer", c.BuyIn, box=box, amount=amount)
                self.seated.add(box)
            elif self.is_credit and chance.random() < 0.01:
                table.send(box, c.Tip, box=box, amount="1.00")
            if self.is_credit and table.balance(box) < 3_000:
                table.send("dealer", c.BuyIn, box=box, amount="300.00")

    # The round's acts

    def _card(self, card):
        if self.early_card:
            self.early_card = None
        else:
            self._meet_trouble()
            self._draw(card, "card")
        self.so_far.cards.append(card)
        if self.forgot_bets:
            self.forgot_bets = False
            self.restore_link()
            self.table.send("dealer", c.Rebet) or self._key_bet(min(self.so_far.bets), Bet(500))
        if self.late_key:
            self.table.wait(0.2)
            self._press(self.late_key, is_prompt=True)
            self.late_key = None
        elif self.true.acts[self.index - 1][:2] == ("decide", "hit"):
            has_ended = self.true.acts[self.index + 1][:3:2] != self.true.acts[self.index - 1][:3:2]
            if has_ended and self.slips_into("Stand from habit", 0.1):
                self._press("stand", is_prompt=True)

    def _hole(self, card):
        self._draw(card, "hole") if self.venue.reader else self._next()
        self.so_far.cards.append(card)

    def _side(self, card):
        self._draw(card, "side")
        self.so_far.side_cards.append(card)

    def _ran_out(self):
        self.slips.append((self.seed, "the shoe runs out", 1))
        self._pause_to_look(1)
        self.table.send("dealer", c.Shuffle, ran_out=True)

    def _insure(self, box, amount):
        who = box if self.is_credit else "dealer"
        self.so_far.insurance[box] = amount
        if self.slips_into("insurance on the wrong box", 0.1):
            self.table.send("dealer", c.Insure, box=self.chance.choice(list(self.so_far.bets)))
            if self.chance.random() < 0.5:
                return
            self.table.send("dealer", c.Undo)
        self.table.send(who, c.Insure, box=box, **cover_fields(amount))

    def _close(self):
        self._pause_to_look()
        self.passed["close"] = True
        if not self.slips_into("no key for closing insurance", 0.05):
            self._next()

    def _peek(self, blackjack):
        self.so_far, self.passed["peek"] = self.so_far._replace(peek=blackjack), True
        if self.table.screen.stage == "peek" and not self.slips_into("no key for the peek", 0.03):
            is_wrong = self.slips_into("a wrong peek", 0.05)
            self.table.send("dealer", c.Peek, blackjack=blackjack != is_wrong)

    def _decide(self, decision, box, is_high, has_stood):
        if has_stood:
            self.so_far.decisions.append(decision)
            if decision != "stand":
                self._send_decision("dealer", decision, box=box)
            return
        self._pause_to_look()
        if self.is_void:
            return
        self._meet_trouble()
        self._draw_out_of_turn(parts_of(decision)[0])
        self.so_far.decisions.append(decision)
        if self.slips_into("a wrong key", 0.04):
            self._press(self.chance.choice(list(DECISIONS)))
            if self.chance.random() < 0.5 or not self.table.send("dealer", c.Undo):
                return
        elif self.slips_into("a forgotten key", 0.04):
            return
        self._key_decision(decision, box, is_high)

    def _key_decision(self, decision, box, is_high):
        settings = self.venue.settings
        may_be_late = parts_of(decision)[0] in ("double", "split")
        if may_be_late and self.slips_into("a key after its card", 0.1):
            self.late_key = decision
        elif decision == "stand" and settings["decision_seconds"] and self.chance.random() < 0.1:
            self.table.let_time_run_out() or self._press(decision)
        elif self.is_credit or (settings["seats_decide"] and self.chance.random() < 0.7):
            self._send_decision(box, decision, box=box)
        elif decision != "hit" or is_high or self.early_card or self.chance.random() < 0.3:
            self._press(decision)

    def _turn(self, card):
        self._pause_to_look()
        self.passed["turn"] = card
        if self.is_void or self.slips_into("no key for turning the hole card", 0.03):
            return
        if self.venue.reader:
            self._next()
        if self.table.screen.stage == "turn" or not self.venue.reader:
            is_wrong = self.slips_into("a card keyed wrongly", 0.02)
            self.table.send(
                "dealer", c.DealCard, card=self.chance.choice(DECK) if is_wrong else card
            )

    def _pay(self):
        table, mender = self.table, self.mender
        if self.slips_into("a draw on 17", 0.02):
            self._send_card(self._extra_card())
            if table.screen.stage == "pay":
                table.send("dealer", c.Answer, answer="burn")
        if self.spool is not None and not self.is_keying_too and self.chance.random() < 0.5:
            self._read(Button("next"))
        mender.clear_the_way()
        self._mend_earlier_round()
        self.passed["pay"] = True
        if not (table.screen.awaiting == "pay" and self.chance.random() < 0.4):
            self._look()
        is_open = table.screen.round == self.number
        if is_open and not (table.screen.awaiting == "pay" and table.send("dealer", c.Next)):
            raise Wrong(f"The true round is recorded, but the table is at {table.screen}.")
        mender.clear_the_way()
        mender.put_held_cards_aside()
        self.unmended = (self.number, table.recorded, self.so_far, self.true.nets)
        if self.chance.random() < 0.7 or not self.is_muddled:
            self._mend_earlier_round()

    # Looking at the screen

    def _pause_to_look(self, odds=0.35):
        if self.is_muddled and self.chance.random() < odds:
            self._look()
        if self.unmended and self.chance.random() < 0.3:
            self._mend_earlier_round()
        if odds < 1 and self.slips_into("a malfunction", 0.002):
            self._void()

    def _look(self):
        self.mender.clear_the_way()
        screen = self.table.screen
        if screen.round == self.number and not screen.is_in_play:
            # Not one card of it has been dealt.
            self.mender.put_held_cards_aside()
            self.has_dealer or self._relieve()
            if self.table.screen.stage == "burn":
                self.table.send("dealer", c.Next)
            if not self.table.screen.has_bets_down:
                self._key_bet(min(self.so_far.bets), Bet(500))
            self.table.send("dealer", c.Next)
        self.mender.mend_in_play(self.number, self.so_far, self.passed)

    def _mend_earlier_round(self):
        if self.unmended:
            (number, recorded, truth, nets), self.unmended = self.unmended, None
            self.mender.mend_paid(number, recorded, truth)
            self.table.expect(number, truth, nets)

    def _void(self):
        self.mender.clear_the_way()
        if self.table.screen.round == self.number and self.table.screen.is_in_play:
            self._mend_earlier_round()
            if not self.mender.with_approval(c.Void):
                raise Wrong("A round cannot be voided.")
            self.is_void = True
            self.mender.clear_the_way()
            self.mender.put_held_cards_aside()
            self.table.expect(self.number, None, {})

    # Keys, readings and what goes wrong with them

    def _next(self):
        if self.table.screen.round == self.number:
            self.table.send("dealer", c.Next)

    def _press(self, decision, *, is_prompt=False):
        is_on_keypad = self.venue.has_keypad and decision in DECISIONS
        if is_on_keypad:
            self._read(Button(decision), after=0.2 if is_prompt else 2)
            if self.slips_into("a double tap", 0.03):
                self._read(Button(decision), after=0.1)
        if not is_on_keypad or self.is_keying_too:
            self._send_decision(
                "dealer", decision, pressed=is_prompt, after=0.2 if is_prompt else 2
            )

    def _send_decision(self, who, decision, **fields):
        name, for_less = parts_of(decision)
        self.table.send(who, DECISIONS[name], **for_less, **fields)

    def _read(self, reading, role="shoe", after=2):
        is_button = isinstance(reading, Button)
        rescans = self.venue.reader == "scanner" and not is_button
        delivery = self.table.spool(reading, "buttons" if is_button else role, rescans, after)
        if self.spool is not None:
            self.spool.append(delivery)
            return
        self.table.deliver(delivery)
        if self.slips_into("a reading delivered twice", 0.004):
            self.table.deliver(delivery)

    def _send_card(self, card, role="shoe"):
        if self.venue.reader:
            self._read(CardRead(card), role)
        if not self.venue.reader or self.is_keying_too:
            self.table.send("dealer", c.DealCard, card=card)

    def _draw(self, card, kind):
        role = "side" if kind == "side" and self.venue.has_side_reader else "shoe"
        if self.slips_into(
            f"a {'face-down ' * (kind == 'hole')}card recorded wrongly",
            0.03 if kind == "hole" else 0.008,
        ):
            card = self.chance.choice(DECK)
        if self.slips_into("a card that is never recorded", 0.006):
            if self.venue.reader and self.chance.random() < 0.5:
                self._read(Gap("lost_frame"))
        elif self.venue.reader and self.slips_into(
            "a card not read", 0.04 if kind == "hole" else 0.008
        ):
            self._read(Misread(), role)
            if kind != "hole":
                self.table.send("dealer", c.DealCard, card=card)
        else:
            self._send_card(card, role)
            if self.venue.reader == "scanner" and self.slips_into("a card read twice", 0.008):
                self._read(CardRead(card), role, after=self.chance.choice([0.3, 0.3, 1]))

    def _draw_out_of_turn(self, decision):
        table = self.table
        if self.slips_into("a card drawn in error and seen", 0.015):
            self._send_card(self._extra_card())
            table.send("dealer", c.Discard)
        elif decision in ("hit", "double") and self.slips_into("a card drawn too early", 0.03):
            following = self.true.acts[self.index + 1]
            if following[0] == "card":
                self.early_card = following[1]
                self._send_card(self.early_card)
                "keep" in table.screen.answers and table.send("dealer", c.Answer, answer="keep")

    def _meet_trouble(self):
        table = self.table
        if self.luck.random() >= 0.015 * self.mood:
            return
        if self.venue.reader and self.spool is None and self.slips_into("the link drops", 0.25):
            self.spool, self.is_keying_too = [], self.chance.random() < 0.5
            table.link_down()
        if self.slips_into("the server restarts", 0.15):
            table.restart()
        if table.screen.is_in_play and self.slips_into("the dealer is dismissed", 0.03):
            self.has_dealer = not table.dismiss_dealer()
        if table.screen.round == self.number and self.slips_into("mischief", 0.5):
            self._try_mischief()

    def _try_mischief(self):
        """One person alone tries whatever comes to mind. What they are let do is mended later."""
        table, pick = self.table, self.chance.choice
        where = (pick(["change", "insert", "remove"]), self.chance.randint(0, 5))
        box = pick([*self.so_far.bets, self.chance.randint(1, 7)])
        edits = [
            c.EditCard(
                *where, "" if where[0] == "remove" else pick(DECK), self.chance.random() < 0.1
            ),
            c.EditDecision(where[0], where[1] // 2, pick(list(DECISIONS))),
            c.EditBet(box, pick(["0", "0", "5.00", "500.00"])),
            c.EditBet(self.chance.randint(1, 7), pick(["5.00", "500.00"])),
            c.EditInsurance(box, pick(["0", "2.50"])),
            c.EditInsurance(box, even_money=True),
            c.EditDecision("change", where[1] // 2, "double", "2.50"),
            c.EditSkipped(box, pick(["first", "second", "both", None])),
            c.EditPeek(pick([True, False])),
        ]
        chosen = self.chance.sample(edits, pick([1, 1, 2]))
        match pick(["correct", "correct", "correct", "undo", "discard", "pit", "void"]):
            case "correct":
                table.send("dealer", c.Correct, edits=chosen, reason=pick(["", REASON]))
            case "undo":
                table.send("dealer", c.Undo)
            case "discard":
                table.send("dealer", c.Discard)
            case "pit":
                table.send("pit", c.Correct, edits=chosen, reason=REASON)
            case "void" if not self.has_called and table.screen.awaiting != "supervisor":
                table.send("pit", c.Void, reason=REASON)
        if request := table.screen.request:
            table.send("pit", c.Approve, request=request + 1)
            table.send("dealer", c.Approve, request=request)
            table.send("other pit", c.Decline, request=request)
