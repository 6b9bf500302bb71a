"""The physical table: what truly happens in a round, and what each bet truly wins.

It is written from the rules card, and imports nothing of Cutcard's. Whatever belongs to one bet is
kept by `(box, place)`.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, floor

DECK = [rank + suit for rank in "A23456789TJQK" for suit in "SHDC"]
VALUES = dict(zip("A23456789TJQK", [11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10], strict=True))
CHIP = 50


def total_of(cards):
    """The total, and whether it is soft."""
    total = sum([VALUES[card[0]] for card in cards])
    aces = sum([card[0] == "A" for card in cards])
    while total > 21 and aces:
        total, aces = total - 10, aces - 1
    return total, aces > 0


def is_blackjack(cards):
    return len(cards) == 2 and total_of(cards)[0] == 21


@dataclass
class Bet:
    amount: int
    side_bets: dict = field(default_factory=dict)
    for_dealer: int = 0
    skipped: str | None = None
    #: Its player's sitting, if they have one.
    owner: int | None = None
    #: The box and place at which its player sits or stands, which a moved bet has left.
    home: tuple | None = field(default=None, compare=False)


@dataclass
class Raise:
    """A double or a split. Who declines it alters no card, so that may be filled in later."""

    is_free: bool
    #: The places that are on the hand are those that declined none of these.
    after: tuple
    for_less: int | None = None
    declined: tuple = ()


@dataclass
class Hand:
    cards: list
    #: The splits that moved its first card to a new hand, oldest first.
    born_of: tuple = ()
    double: Raise | None = None
    is_split: bool = False
    has_surrendered: bool = False

    def has(self, place):
        return not any(place in split.declined for split in self.born_of)

    def markers(self, place):
        raises = [*self.born_of[-1:], self.double]
        return sum(each.is_free for each in raises if each) * self.has(place)

    def stake(self, place, bet):
        """The real money on it of a bet of that size."""
        if not self.has(place):
            return 0
        stake, double = 0 if self.born_of and self.born_of[-1].is_free else bet, self.double
        if double and not double.is_free and place not in double.declined:
            stake += double.for_less if place == 1 and double.for_less else bet
        return stake


class Shoe:
    def __init__(self, decks):
        self.left = dict.fromkeys(DECK, decks)
        self.size = 52 * decks

    def draw(self, chance, like=None):
        """`like` asks for a rank, which makes pairs and blackjacks commoner than they are."""
        card = like + chance.choice("SHDC") if like else chance.choice(DECK)
        while not self.left[card]:
            card = chance.choice(DECK)
        self.left[card] -= 1
        self.size -= 1
        return card


class TrueRound:
    """Deals a whole round at once. `acts` is what the dealer's and players' hands do, in order."""

    def __init__(self, house, bets, shoe, chance, *, stands_by_itself=False):
        self.house, self.bets, self.shoe, self.chance = house, bets, shoe, chance
        self.stands_by_itself = stands_by_itself
        self.acts, self.out, self.dealer, self.side_cards = [], [], [], []
        self.insurance, self.even_money = {}, []
        #: By index in `acts`, where each card fell: its box (0 for the dealer), hand and number.
        self.fell_on = {}
        #: Each paid double and split, by its index in `acts`.
        self.paid_raises = {}
        self.skipped = {box: bets[box, place].skipped for box, place in sorted(bets) if place == 1}
        self.hands = {box: [Hand([])] for box in self.skipped}
        self.live = [(box, place) for box, place in sorted(bets) if not self.skipped[box]]
        self._deal()
        if not self._peek_finds_blackjack():
            for box, place in self.live:
                if place == 1:
                    self._play(box)
        self._play_dealer()
        self.acts.append(("pay",))

    @property
    def nets(self):
        return {at: self._net(*at) if at in self.live else 0 for at in self.bets}

    def markers(self, box, place):
        return sum(hand.markers(place) for hand in self.hands[box])

    def asked(self, index):
        """The places behind that may decline the decision at that index in `acts`."""
        paid, box = self.paid_raises.get(index), self.acts[index][2]
        behind = [place for place in (2, 3) if paid and (box, place) in self.bets]
        return [place for place in behind if Hand([], paid.after).has(place)]

    def _draw(self, cards, kind="card", like=None):
        if not self.shoe.size:
            self.shoe.__init__(self.house["decks"])
            for card in self.out:
                self.shoe.left[card] -= 1
                self.shoe.size -= 1
            self.acts.append(("ran_out",))
        card = self.shoe.draw(self.chance, like)
        self.out.append(card)
        hands = ((box, n, it) for box in self.hands for n, it in enumerate(self.hands[box]))
        on = ((box, n) for box, n, hand in hands if hand.cards is cards)
        self.fell_on[len(self.acts)] = *next(on, (0, 0)), len(cards)
        cards.append(card)
        self.acts.append((kind, card))

    def _staked(self, side_bet):
        return any(side_bet in self.bets[at].side_bets for at in self.live)

    def _deal(self):
        chance = self.chance
        for box, skipped in self.skipped.items():
            if skipped in (None, "second"):
                self._draw(self.hands[box][0].cards)
        self._draw(self.dealer, like="A" if chance.random() < 0.1 else None)
        for box, skipped in self.skipped.items():
            if skipped in (None, "first"):
                cards = self.hands[box][0].cards
                like = cards[0][0] if cards and chance.random() < 0.12 else None
                if self.dealer[0][0] == "A" and cards and VALUES[cards[0][0]] == 10:
                    like = chance.choice(["A", like])
                self._draw(cards, like=like)
        self.first_two = {box: list(hands[0].cards) for box, hands in self.hands.items()}
        if self.house["hole_card"]:
            self._draw(self.dealer, "hole")
        if self._staked("rulers_riches"):
            self.side_cards = chance.sample(DECK, 3)
            self.acts += [("side", card) for card in self.side_cards]

    def _peek_finds_blackjack(self):
        house, up = self.house, VALUES[self.dealer[0][0]]
        if up >= (10 if house["insurance_against_ten"] else 11):
            for at in self.live:
                may_take_even = up == 11 and house["blackjack_pays"] == "3:2"
                if (
                    may_take_even
                    and is_blackjack(self.first_two[at[0]])
                    and self.chance.random() < 0.7
                ):
                    self.even_money.append(at)
                    self.acts.append(("insure", at, "even_money"))
                elif self.chance.random() < 0.25:
                    half = self.bets[at].amount // 2 // CHIP * CHIP
                    is_less = house["partial_insurance"] and self.chance.random() < 0.3
                    self.insurance[at] = CHIP if is_less else half
                    self.acts.append(("insure", at, self.insurance[at]))
            self.acts.append(("close",))
        if house["hole_card"] and up >= 10:
            self.acts.append(("peek", is_blackjack(self.dealer)))
            return is_blackjack(self.dealer)
        return False

    def _play(self, box):
        hands, index = self.hands[box], 0
        while index < len(hands):
            hand = hands[index]
            for each in hands if self.house["deal_both_split_hands"] else [hand]:
                if len(each.cards) < 2:
                    self._draw(
                        each.cards, like=each.cards[0][0] if self.chance.random() < 0.2 else None
                    )
            choices = self._choices(hand, hands)
            index += not choices or self._decide(box, index, choices)

    def _is_charlie(self, hand):
        most = self.house["charlie"]
        return bool(most) and len(hand.cards) >= most and total_of(hand.cards)[0] <= 21

    def _doubles_free(self, hand):
        has_ace = any(card[0] == "A" for card in hand.cards)
        return not has_ace and total_of(hand.cards)[0] in self.house["free_double_totals"]

    def _choices(self, hand, hands):
        house, cards = self.house, hand.cards
        total, soft = total_of(cards)
        if total >= 21 or self._is_charlie(hand):
            return []
        is_split_ace = hand.is_split and cards[0][0] == "A"
        may_split = (
            len(cards) == 2
            and VALUES[cards[0][0]] == VALUES[cards[1][0]]
            and len(hands) < house["max_hands"]
            and (house["resplit_aces"] or not is_split_ace)
        )
        if is_split_ace and not house["split_aces_draw"]:
            return ["stand", "split"] if may_split else []
        choices = ["stand", "hit"] + ["split"] * may_split
        totals = house["paid_double_totals"]
        may_pay = house["paid_doubles"] and (totals is None or (not soft and total in totals))
        has_cards_for_it = len(cards) == 2 or house["double_any_cards"]
        is_allowed = has_cards_for_it and (house["double_after_split"] or not hand.is_split)
        if is_allowed and (may_pay or self._doubles_free(hand)):
            choices.append("double")
        is_first = len(cards) == 2 and not hand.is_split
        if house["surrender"] and is_first and (house["hole_card"] or self.dealer[0][0] != "A"):
            choices.append("surrender")
        return choices

    def _decide(self, box, index, choices):
        """Whether the hand has ended."""
        hands, bet = self.hands[box], self.bets[box, 1].amount
        hand = hands[index]
        total, soft = total_of(hand.cards)
        is_high = total >= 17 and not soft
        weights = {
            "stand": 30 if total >= 17 else 5 if total > 11 else 0.3,
            "hit": 1 if is_high else 4,
            "split": 3 if is_high else 20,
            "double": 12 if total in (9, 10, 11) else 0.6,
            "surrender": 0.6,
        }
        decision = self.chance.choices(choices, [weights[each] for each in choices])[0]
        is_nines = [card[0] for card in hand.cards] == ["9", "9"]
        has_stood = self.stands_by_itself and is_high and hand.stake(1, bet) > 0 and not is_nines
        is_paid_double = decision == "double" and not self._doubles_free(hand)
        is_less = is_paid_double and self.house["double_for_less"] and self.chance.random() < 0.5
        put_up = self.chance.randrange(CHIP, bet, CHIP) if is_less else None
        # A double for less is spelt with its amount.
        spelt = f"double:{put_up}" if is_less else decision
        self.acts.append(("decide", spelt, box, is_high, has_stood))
        if decision == "split":
            value = VALUES[hand.cards[0][0]]
            is_free = self.house["free_splits"] and value not in self.house["paid_split_values"]
            made, hand.is_split = Raise(is_free, hand.born_of), True
            hands.insert(index + 1, Hand([hand.cards.pop()], (*hand.born_of, made), is_split=True))
        elif decision == "double":
            made = hand.double = Raise(not is_paid_double, hand.born_of, put_up)
        if decision in ("split", "double") and not made.is_free:
            self.paid_raises[len(self.acts) - 1] = made
        hand.has_surrendered = decision == "surrender"
        if decision in ("hit", "double"):
            self._draw(hand.cards)
        return decision not in ("hit", "split")

    def _is_natural(self, hand):
        return is_blackjack(hand.cards) and not hand.is_split

    def _play_dealer(self):
        if self.house["hole_card"]:
            self.acts.append(("turn", self.dealer[1]))
        standing = [
            hand
            for box, place in self.live
            for hand in self.hands[box]
            if total_of(hand.cards)[0] <= 21 and not hand.has_surrendered
            if (box, place) not in self.even_money
        ]
        hanging = [e for e in standing if not (self._is_natural(e) or self._is_charlie(e))]
        if hanging or self._staked("buster"):
            last = (17, self.house["dealer_hits_soft_17"] is True)
            while (now := total_of(self.dealer))[0] < 17 or (now == last and now[1]):
                self._draw(self.dealer)
        elif len(self.dealer) == 1:
            waits = standing or self.insurance or any(map(self._has_two_ladies, self.live))
            may_be_blackjack = VALUES[self.dealer[0][0]] >= 10 and waits
            if may_be_blackjack or self._staked("crimson_aces"):
                self._draw(self.dealer)

    def _has_two_ladies(self, at):
        return "lucky_ladies" in self.bets[at].side_bets and self.first_two[at[0]] == ["QH", "QH"]

    def _net(self, box, place):
        bet, hands = self.bets[box, place], self.hands[box]
        net = self._hand_net(hands[0], bet.for_dealer, 0, bet.for_dealer)
        for index, hand in enumerate(hands):
            stake, markers = hand.stake(place, bet.amount), hand.markers(place) * bet.amount
            net += self._hand_net(hand, stake, markers, bet.amount * (index == 0))
        if (box, place) in self.even_money:
            net = bet.amount + bet.for_dealer
        net += self.insurance.get((box, place), 0) * (2 if is_blackjack(self.dealer) else -1)
        won = (stake * self.odds(name, box, place) for name, stake in bet.side_bets.items())
        return net + sum(self._in_chips(Fraction(each)) for each in won)

    def _hand_net(self, hand, stake, markers, original):
        house, total, dealer = self.house, total_of(hand.cards)[0], total_of(self.dealer)[0]
        if total > 21:
            return -stake
        if hand.has_surrendered:
            return self._in_chips(Fraction(stake, 2)) - stake
        if self._is_natural(hand):
            pays = Fraction(house["blackjack_pays"].replace(":", "/"))
            return 0 if is_blackjack(self.dealer) else self._in_chips(stake * pays)
        if is_blackjack(self.dealer):
            return -(original if house["original_bets_only"] else stake)
        if self._is_charlie(hand):
            return stake + markers
        if dealer == total or (dealer == 22 and house["dealer_22_pushes"]):
            return 0
        return stake + markers if dealer > 21 or total > dealer else -stake

    def _in_chips(self, amount):
        return (floor if self.house["round_down"] else ceil)(amount / CHIP) * CHIP

    def odds(self, side_bet, box, place=1):
        """One bet for each source of cards. A loss is -1."""
        own = self.first_two[box]
        if side_bet == "any_pair":
            return 11 if own[0][0] == own[1][0] else -1
        is_suited = own[0][1] == own[1][1]
        if side_bet == "royal_match":
            is_royal = {card[0] for card in own} == {"K", "Q"}
            return (25 if is_royal else Fraction(5, 2)) if is_suited else -1
        if side_bet == "lucky_ladies":
            if self._has_two_ladies((box, place)):
                return 1000 if is_blackjack(self.dealer) else 125
            odds = 19 if own[0] == own[1] else 9 if is_suited else 4
            return odds if total_of(own)[0] == 20 else -1
        if side_bet == "pot_of_gold":
            return (-1, 3, 10, 30, 60, 100, 300, 1000)[self.markers(box, place)]
        if side_bet == "rulers_riches":
            royals = sum(card[0] in "JQK" for card in own + self.side_cards)
            return {5: 39, 4: 8, 3: 4, 2: 1}.get(royals, -1)
        if side_bet == "buster":
            odds = {3: 2, 4: 2, 5: 4, 6: 12, 7: 50}.get(len(self.dealer), 250)
            return odds if total_of(self.dealer)[0] > 21 else -1
        aces = [card for card in own + self.dealer[:2] if card[0] == "A"]
        reds = sum(card[1] in "HD" for card in aces)
        if len(aces) >= 3:
            return 99 if reds >= 3 else 35
        return 24 if reds == 2 else {2: 9, 1: 1, 0: -1}[len(aces)]
