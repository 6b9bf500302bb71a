"""Whether a shoe's bets follow its count.

The same bets are laid against a thousand other shuffles, dealt to the same depths. An honest
player's bets, however they rise and fall, fit the real shoe no better than any of those.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from tables.blackjack.odds.dealer import VALUES, Counts, full_shoe

Numbers = NDArray[np.float32]

#: Each system's tags, from 2 to ace. Any system that gains much is close to one of them.
SYSTEMS = {
    "Hi-Lo": (1, 1, 1, 1, 1, 0, 0, 0, -1, -1),
    "Hi-Opt I": (0, 1, 1, 1, 1, 0, 0, 0, -1, 0),
    "Omega II": (1, 1, 2, 2, 2, 1, 0, -1, -2, 0),
    "Knock-Out": (1, 1, 1, 1, 1, 1, 0, 0, -1, -1),
    "Ace-five": (0, 0, 0, 1, 0, 0, 0, 0, 0, -1),
}
#: The true counts between which a bet may be climbing. The first is for sitting out.
RAMPS = np.array([(-2, 0), (0, 2), (1, 3), (1.5, 5)], np.float32)
SHUFFLES = 1023
FEWEST_ROUNDS = 4
_TINY = 1e-5


class ShoeCounts:
    """The counts before each round: the real shoe's first, and then each other shuffle's."""

    def __init__(self, decks: int, seen: Counts) -> None:
        depths = seen.sum(axis=1)
        real = seen @ _tags().T * 52 / (52 * decks - depths)[:, None]
        others = _other_shuffles(decks)[depths]
        self._counts = np.concatenate([real[:, :, None], others], axis=2, dtype=np.float32)

    def weigh(self, bets: Counts, rounds: list[int]) -> list[tuple[float | None, float | None]]:
        """`Visit.fit` and `Visit.peak`, for each column of bets. A round sat out is a bet of 0.

        `rounds` has the index of each row's round.
        """
        varies = (bets != bets[0]).any(axis=0)
        fits = iter(self._fits(bets[:, varies], rounds) if varies.any() else ())
        peak = self._peak()
        return [(next(fits), None) if each else (None, peak) for each in varies]

    def _peak(self) -> float:
        """The share of shuffles whose count peaks no higher."""
        peaks = self._counts[:, 0].max(axis=0)
        return float((peaks <= peaks[0] + _TINY).mean())

    def _fits(self, bets: Counts, rounds: list[int]) -> list[float]:
        counts = self._counts[rounds]
        fits = self._shares(bets, counts)
        if len(rounds) < len(self._counts):
            fits = list(map(max, fits, self._shares(bets, _kept_as_high(counts))))
        return fits

    @staticmethod
    def _shares(bets: Counts, counts: Numbers) -> list[float]:
        """For each column of bets, the share of shuffles that fit it at least as well."""
        low, high = RAMPS.T[:, :, None, None]
        ramps = _standard(np.clip(counts[:, None], low, high).reshape(len(bets), -1))
        least = np.where(bets > 0, bets, bets.max()).min(axis=0)
        levels = _standard(np.log1p(bets / least).astype(np.float32))
        # A careful counter moves the bet by steps, so also fit what the last bet does not explain.
        last = _standard(np.concatenate([levels[:1], levels[:-1]]))
        steps = _standard(levels - last * np.maximum((last * levels).sum(axis=0), 0))
        unexplained = np.sqrt(np.maximum(1 - _correlations(last, ramps) ** 2, 1e-3))
        scores = _correlations(levels, ramps) + _correlations(steps, ramps) / unexplained
        best = scores.reshape(bets.shape[1], -1, SHUFFLES + 1).max(axis=1)
        shares: list[float] = (best >= best[:, :1] - _TINY).mean(axis=1).tolist()
        return shares


def _kept_as_high(counts: Numbers) -> Numbers:
    """The same, with the other shuffles' counts kept above the real shoe's lowest.

    Rounds that a counter chose to play have counts that climb as the shoe goes on, which would
    suit anybody behind who raises late. A random walk that is kept above a floor is distributed
    as the distance from it of a free walk in three dimensions, so three shuffles make each one.
    """
    real, others = counts[:, :, :1], counts[:, :, 1:]
    floor = real.min(axis=0)
    squares = (others - floor) ** 2 + sum(np.roll(others, by, axis=2) ** 2 for by in (1, 2))
    return np.concatenate([real, floor + np.sqrt(squares)], axis=2)


def _correlations(some: Numbers, others: Numbers) -> Numbers:
    # A matrix product would set a thread spinning on every core.
    correlations: Numbers = np.einsum("ri,rj->ij", some, others)
    return correlations


def _standard(columns: Numbers) -> Numbers:
    """Centre each column and scale it to length 1, as `_correlations` needs."""
    centred = columns - columns.mean(axis=0)
    lengths = np.sqrt(np.einsum("ij,ij->j", centred, centred))
    standard: Numbers = centred * np.where(lengths > _TINY, 1 / np.maximum(lengths, _TINY), 0)
    return standard


@cache
def _tags() -> Numbers:
    """Each system's tags, balanced and scaled like Hi-Lo, so that one set of ramps serves all."""
    tags, deck = np.array(list(SYSTEMS.values()), float), full_shoe(1)
    tags -= np.average(tags, axis=1, weights=deck, keepdims=True)
    spreads = np.sqrt(np.average(tags**2, axis=1, weights=deck, keepdims=True))
    scaled: Numbers = (tags * spreads[0] / spreads).astype(np.float32)
    return scaled


@cache
def _other_shuffles(decks: int) -> Numbers:
    """True counts by depth, system and shuffle. They are seeded, so that a finding repeats."""
    cards = np.repeat(np.arange(len(VALUES)), full_shoe(decks))
    shuffles = np.random.default_rng(21).permuted(np.tile(cards, (SHUFFLES, 1)), axis=1)
    tags = _tags()[:, shuffles]
    true_counts = (tags.cumsum(axis=2) - tags) * 52 / np.arange(len(cards), 0, -1)
    return np.ascontiguousarray(true_counts.transpose(2, 0, 1), np.float32)
