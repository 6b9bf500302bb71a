"""A random table: its house options, its kind and its hardware."""

from typing import NamedTuple

SIDE_BETS = ["any_pair", "crimson_aces", "rulers_riches", "buster", "lucky_ladies", "royal_match"]


class Venue(NamedTuple):
    game: str
    #: Spelt as in a round file.
    options: dict
    #: The table's own columns.
    settings: dict
    #: "scanner" may read a card again, "shoe" cannot, and with None the dealer keys them in.
    reader: str | None
    has_side_reader: bool
    has_keypad: bool
    #: "feig" reads chips, and "modbus" only sees that they are there.
    sensors: str | None = None

    @property
    def places(self):
        return self.options.get("bets_per_box", 1)

    def taking(self, places, chance):
        """The same table with that many bets to a box, often under a maximum that they reach."""
        if places == 1:
            return self
        limits = {
            "max_bet": chance.choice([3_000, 4_000, 50_000]),
            "max_is_for_each_bet": chance.random() < 0.3,
        }
        options = self.options | {"bets_per_box": places}
        return self._replace(options=options, settings=self.settings | limits)


def random_venue(chance):
    def often(share):
        return chance.random() < share

    game = chance.choice(["free_bet", "classic"])
    is_free, is_credit = game == "free_bet", often(0.25)
    paid_doubles = often(0.4) or not is_free
    options = {
        "decks": chance.choice([1, 2, 6, 6, 6, 8]),
        "continuous_shuffler": often(0.1),
        "shuffle_every_round": often(0.15),
        "shuffle_at_percent": chance.choice([20, 75, 90]),
        "burn_after_shuffle": often(0.8),
        "burn_on_dealer_change": often(0.8),
        "offer_exposed_card": often(0.15),
        "hole_card": often(0.2 if is_free else 0.85),
        "dealer_hits_soft_17": often(0.4),
        "dealer_22_pushes": is_free,
        "original_bets_only": often(0.3),
        "blackjack_pays": chance.choice(["3:2", "3:2", "6:5"]),
        "insurance_against_ten": often(0.1 if is_free else 0.5),
        "partial_insurance": often(0.5),
        "surrender": often(0.15 if is_free else 0.7),
        "free_double_totals": [9, 10, 11] if is_free else [],
        "paid_doubles": paid_doubles,
        "paid_double_totals": [9, 10, 11, 12] if paid_doubles and often(0.2) else None,
        "double_any_cards": often(0.15),
        "double_for_less": often(0.3),
        "double_after_split": often(0.8),
        "max_hands": chance.choice([2, 3, 4]),
        "free_splits": is_free,
        "paid_split_values": chance.choice([[10], [10], [4, 5, 10]]),
        "resplit_aces": often(0.3),
        "split_aces_draw": often(0.4),
        "deal_both_split_hands": often(0.25),
        "charlie": chance.choice([None, None, None, 5]),
        "round_down": often(0.3),
        "side_bets": chance.sample(SIDE_BETS, chance.choice([0, 1, 2, 4])),
        "side_bets_per_player": 4,
    }
    if is_free and often(0.3):
        options["side_bets"][:1] = ["pot_of_gold"]
    settings = {
        "kind": "credit" if is_credit else "chip",
        "decision_seconds": 20 if is_credit and often(0.5) else 0,
        "stands_by_itself": not is_credit and often(0.25),
        "seats_decide": not is_credit and often(0.2),
    }
    reader = chance.choice(["scanner", "scanner", "shoe", "shoe", None])
    has_side_reader = bool(reader) and "rulers_riches" in options["side_bets"] and often(0.3)
    has_keypad = bool(reader) and often(0.5)
    has_sensors = reader and not is_credit and often(0.2)
    sensors = chance.choice(["feig", "feig", "modbus"]) if has_sensors else None
    return Venue(game, options, settings, reader, has_side_reader, has_keypad, sensors)
