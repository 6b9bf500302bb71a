"""A seeded week at four tables, done both to Cutcard and to the model, which must agree."""

import random
from collections import Counter
from datetime import UTC, datetime
from math import inf
from uuid import uuid4
from zoneinfo import ZoneInfo

from tables.core.actor import SYSTEM
from tables.core.refusal import Refusal
from tables.machine.commands import BuyIn
from tables.models import Alert, Clock, Player, Sitting
from tables.models.player_limit import Limit
from tables.pit.players import rating_cards, seats
from tables.play.store import snapshot
from tables.play.store.change import changing
from tables.play.store.limit_watch import review_all_seats
from tables.players import merging, records
from tables.players.limits.setting import set_limits
from tables.players.limits.standing import standing_of
from tests.dealt_table import DealtTable
from tests.pit.rated.rated_table import RatedTable
from tests.players.limits.guest import house
from tests.players.limits.model import DAY, MONEY_LIMITS, Model, Stay

#: Each week has a change of the clocks, a Monday and the first of a month.
WEEKS = [
    ("Australia/Sydney", datetime(2026, 3, 30, 9, tzinfo=UTC)),
    ("Europe/London", datetime(2026, 3, 26, 20, tzinfo=UTC)),
    ("America/New_York", datetime(2026, 10, 29, 2, tzinfo=UTC)),
]
NAMES = ["Ada Núñez", "王伟", "Olu Bankole", "Greta Voss"]
#: A hand's two cards, its decision, and what it loses to the dealer's 19 for each unit staked.
HANDS = [("TS", "8H", "stand", 1)] * 3 + [
    ("TC", "QH", "stand", -1),
    ("JS", "9H", "stand", 0),
    ("5S", "6H", "double 2C", 2),
    ("5C", "6D", "double KC", -2),
]
ACTIONS = {
    "pass_time": 22, "sit": 12, "buy": 12, "bet": 20, "deal": 16, "leave": 7, "move": 3,
    "ask": 4, "merge_or_part": 1, "void": 1, "restart": 1,
}  # fmt: skip


class Week:
    def __init__(self, server, seed):
        self.server, self.chance, self.seen = server, random.Random(seed), Counter()
        zone, server.shown = WEEKS[seed % len(WEEKS)]
        Clock.objects.all().delete()
        server.start()
        rules = {"break": 180, "hours_a_day": 480, "hours_a_week": 2_160, "cash_cap": 90_000}
        rules = {name: most for name, most in rules.items() if self.chance.random() < 0.5}
        rest, wait = self.chance.choice([15, 30]), self.chance.choice([2, 24])
        house(
            time_zone=zone,
            break_after_minutes=rules.get("break", 0),
            most_hours_a_day=rules.get("hours_a_day", 0) // 60,
            most_hours_a_week=rules.get("hours_a_week", 0) // 60,
            cash_cap=rules.get("cash_cap", 0),
            break_minutes=rest,
            loosening_hours=wait,
        )
        self.model = Model(server.shown, ZoneInfo(zone), NAMES, rules, rest, wait * 60)
        self.ids = {
            name: records.save_player(SYSTEM, None, {"name": name, "card_number": f"7{at}"}).id
            for at, name in enumerate(NAMES)
        }
        kinds = {"C1": "credit", "C2": "credit", "T1": "chip"}
        self.tables = {code: DealtTable("classic", code, kind=it) for code, it in kinds.items()}
        self.tables["R1"] = RatedTable()
        #: By table and box: the stay, and its bet for the next round.
        self.seated, self.bets = {}, {}
        #: By table: when its round was dealt, and each stay with its stake and hand.
        self.in_play = {}
        self.merges = []

    def run(self):
        for _ in range(6):
            self.ask()
        while self.model.now < 7 * DAY:
            (action,) = self.chance.choices(list(ACTIONS), ACTIONS.values())
            getattr(self, action)()
            self.seen["steps"] += 1
            if action not in ("sit", "buy", "bet"):
                self.compare()
        return self.seen

    def compare(self):
        for name in {min(person) for person in self.model.person.values()}:
            gauges = {it.limit: it[1:4] for it in standing_of(self.player(name))}
            expected = self.model.gauges(name)
            assert gauges == expected, (name, self.model.now, gauges, expected)
        if self.chance.random() < 0.25:
            review_all_seats()
            for (code, box), stay in self.seated.items():
                id_ = self.sitting(code, box).id
                caution = snapshot.read_snapshot(code).stored.cautions.get(id_)
                assert bool(caution) == self.model.is_warned(stay.record)
                assert bool(caution and caution.must_stop) == self.model.must_stop(stay.record)
                if caution and caution.must_stop:
                    assert Alert.objects.filter(key=f"{code}:stop:{id_}", closed_at=None).exists()

    def pass_time(self):
        longest = self.chance.choice([2, 16, 16, 40, 120]) if self.seated else 400
        minutes = self.chance.randint(1, longest)
        self.server.wait(minutes=minutes)
        self.model.now += minutes

    def restart(self):
        snapshot.latest.clear()
        self.server.restart(minutes=3)
        self.model.now += 3

    def ask(self):
        name, kind = (
            self.chance.choice(NAMES),
            self.chance.choice([*MONEY_LIMITS, "minutes_per_day"]),
        )
        amount = self.chance.choice([None, 1, 2, 3, 5, 8])
        amount = amount and amount * (10_000 if kind in MONEY_LIMITS else 90)
        set_limits(SYSTEM, self.player(name), {Limit(kind): amount})
        self.model.ask(name, kind, amount or inf)

    def merge_or_part(self):
        one, other = self.chance.sample(NAMES, 2)
        if self.merges and self.chance.random() < 0.6:
            link, sides = self.merges.pop()
            merging.undo_merge(SYSTEM, link.id, "Two people")
            self.model.part(sides)
        elif self.model.person[one] != self.model.person[other]:
            link = merging.merge(SYSTEM, self.ids[one], self.ids[other])
            self.merges.append((link, self.model.merge(one, other)))

    def sit(self):
        name, (code, box) = self.chance.choice(NAMES), self.free_seat()
        if not box:
            return
        typed = self.chance.choice([name, f" {name.upper()} ", f"7{NAMES.index(name)}"])
        if code == "R1":
            act = self.at_rated(rating_cards.rate_in, box, self.player(name), 2_500, 10_000)
        else:
            act = self.command(code, "seat_player", box=box, player=typed)
        if self.judge("seating", not self.model.must_stop(name), act):
            self.arrive(name, code, box).chips_in = 10_000 if code == "R1" else None

    def buy(self):
        for code, box, stay in self.somebody(self.tables):
            amount = self.chance.choice([50, 100, 300])
            is_cash = code[0] != "C" or self.chance.random() < 0.6
            fields = {
                "box": box,
                "amount": str(amount),
                "paid_with": "cash" if is_cash else "chips",
            }
            if code == "R1":
                command = BuyIn(id=uuid4(), **fields)
                act = self.at_rated(rating_cards.buy_in, self.sitting(code, box), command)
            else:
                act = self.command(code, "buy_in", **fields)
            if self.judge("buy-in", self.model.may_buy(stay.record, amount * 100, is_cash), act):
                stay.buy_ins.append((self.model.now, amount * 100, is_cash))

    def bet(self):
        for code, box, stay in self.somebody({"C1", "C2", "T1"} - {*self.in_play}):
            table, cents = self.tables[code], self.chance.choice([1_000, 2_500, 5_000, 10_000])
            raised, is_credit = cents - self.bets.get((code, box), 0), code != "T1"
            if is_credit and self.sitting(code, box).balance < raised + cents:
                return
            by = table.seat(box) if is_credit and self.chance.random() < 0.7 else None
            act = self.command(code, "bet", by, box=box, bet=str(cents // 100))
            if self.judge("bet", not is_credit or self.model.may_raise(stay.record, raised), act):
                self.bets[code, box], stay.at_risk = cents, cents * is_credit

    def deal(self):
        for code in self.chance.sample(
            sorted({*self.in_play, *(it for it, _ in self.bets)} or [""]), 1
        ):
            if code in self.in_play:
                self.finish(code)
            elif code:
                self.begin(code)

    def begin(self, code):
        hands = []
        for box in sorted(box for at, box in self.bets if at == code):
            stay, stake = self.seated[code, box], self.bets.pop((code, box))
            stay.at_risk = stake
            hands.append((stay, stake, self.chance.choice(HANDS)))
        firsts, seconds = ([hand[at] for _, _, hand in hands] for at in (0, 1))
        self.tables[code].deal(" ".join([*firsts, "9D", *seconds, "TD"]))
        self.in_play[code] = self.model.now, hands

    def finish(self, code):
        table, (dealt, hands) = self.tables[code], self.in_play.pop(code)
        number = table.view()["round"]
        table.round(" ".join(hand[2] for _, _, hand in hands), {})
        table.send("shuffle")
        table.shuffle_if_due()
        for stay, stake, hand in hands:
            stay.at_risk, stay.losses[code, number] = 0, (dealt, stake * hand[3])

    def void(self):
        """Of a chip table's round, however long ago."""
        rounds = sorted({it for stay in self.model.stays for it in stay.losses if it[0] == "T1"})
        if rounds and "T1" not in self.in_play:
            table, round_ = self.tables["T1"], self.chance.choice(rounds[-4:])
            table.send("void", table.pit, round=round_[1], reason="Misdeal")
            table.send(
                "approve", table.other_pit, request=table.view()["console"]["request"]["request"]
            )
            for stay in self.model.stays:
                stay.losses.pop(round_, None)

    def leave(self):
        for code, box, stay in self.somebody(self.tables):
            if code in self.in_play:
                self.finish(code)
            if self.bets.pop((code, box), None):
                self.tables[code].bet(box, 0)
            if code == "R1":
                stay.chips_out = self.chance.choice([0, 5_000, 30_000])
                self.at_rated(
                    rating_cards.rate_out, self.sitting(code, box), 2_500, stay.chips_out
                )()
            else:
                self.tables[code].send("cash_out", box=box)
            stay.left, stay.at_risk = self.model.now, 0
            del self.seated[code, box]

    def move(self):
        to, free = self.free_seat()
        for code, box, stay in self.somebody({"C1", "C2", "T1"} - {to, *self.in_play}):
            if not free or to == "R1" or (code, box) in self.bets:
                return

            def act(code=code, box=box):
                with changing(code, SYSTEM) as here, changing(to, SYSTEM) as there:
                    seats.move_player(here, there, self.sitting(code, box).id, free)

            if self.judge("move", not self.model.must_stop(stay.record), act):
                self.seated.pop((code, box)).left = self.model.now
                self.arrive(stay.record, to, free)

    def judge(self, what, is_allowed, act):
        try:
            act()
            why = ""
        except Refusal as refusal:
            why = str(refusal)
        assert (not why) if is_allowed else "limit" in why, (what, why, self.model.now)
        self.seen[f"{what} {'allowed' if is_allowed else 'refused'}"] += 1
        return is_allowed

    def command(self, code, type_, by=None, **fields):
        def act():
            verdict = self.tables[code].attempt(type_, by, **fields)
            if verdict.status != 200:
                assert verdict.status == 409
                raise Refusal(verdict.error)

        return act

    def at_rated(self, service, *arguments):
        def act():
            with changing("R1", self.tables["R1"].pit) as change:
                service(change, *arguments)

        return act

    def arrive(self, name, code, box):
        """Which of a merged person's records a table takes is Cutcard's choice."""
        record = Player.objects.get(id=self.sitting(code, box).player_id).name
        assert record in self.model.person[name]
        stay = self.seated[code, box] = Stay(record, self.model.now)
        self.model.stays.append(stay)
        return stay

    def free_seat(self):
        code, box = self.chance.choice(sorted(self.tables)), self.chance.randint(1, 2)
        return code, 0 if (code, box) in self.seated else box

    def somebody(self, codes):
        places = [(*at, stay) for at, stay in self.seated.items() if at[0] in codes]
        return self.chance.sample(places, min(len(places), 1))

    def player(self, name):
        return Player.objects.get(id=self.ids[name])

    def sitting(self, code, box):
        return Sitting.objects.get(table=code, seat__box=box, ended_at=None)
