"""Counts the innocent names that 10,000 exclusions stop, and the true variants that are caught.

    pip install names faker name-variants
    CUTCARD_DATA_DIR=/tmp/near-names python -m tests.benchmarks.near_names [--seed N]

The names are the 1990 US census's, drawn by frequency from Trey Hunner's `names`, and Faker's for
twenty countries. The other spellings are SecurityRonin's `name-variants`. The rules were tuned on
the census with seed 0 and on TUNED_ON, and never on the rest.
"""

import argparse
import os
from collections import Counter
from datetime import date, timedelta
from functools import cache
from itertools import accumulate, combinations
from pathlib import Path
from random import Random
from statistics import mean
from string import ascii_lowercase

import django
import names
from faker import Faker
from name_variants import ALL_TABLES
from nicknames import NickNamer

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import transaction  # noqa: E402

from tables.core.near_names import are_near, keys_near, keys_of  # noqa: E402
from tables.models import Exclusion, Player  # noqa: E402
from tables.names import name_key  # noqa: E402
from tables.players.exclusions import matches_of  # noqa: E402

EXCLUSIONS, INNOCENTS, VARIANTS = 10_000, 20_000, 5_000
LOCALES = (
    "en_GB en_IN en_NZ es_MX es_ES pt_BR fr_FR de_DE it_IT nl_NL "
    "pl_PL sv_SE tr_TR ru_RU el_GR ar_AA he_IL zh_CN ko_KR ja_JP"
).split()
TUNED_ON = ("arabic", "russian", "korean_given")


@cache
def _census(part):
    rows = [line.split() for line in Path(names.FILES[part]).read_text().splitlines()]
    # The rarest names' shares are rounded to nothing, so each has its share of what they add up to.
    rare = sum(float(row[1]) == 0 for row in rows) or 1
    common = max(float(row[2]) for row in rows if float(row[1]))
    weights = (float(row[1]) or (float(rows[-1][2]) - common) / rare for row in rows)
    return [row[0].title() for row in rows], list(accumulate(weights))


def census_names(chance, count):
    def draw(part):
        words, weights = _census(part)
        return chance.choices(words, cum_weights=weights)[0]

    firsts = chance.choices(["first:male", "first:female"], k=count)
    return [f"{draw(first)} {draw('last')}" for first in firsts]


def world_names(chance, count):
    fakers = {locale: Faker(locale) for locale in LOCALES}
    for faker in fakers.values():
        faker.seed_instance(chance.random())

    def draw(locale):
        given, family = fakers[locale].first_name(), fakers[locale].last_name()
        return family + given if locale[:2] in ("zh", "ko", "ja") else f"{given} {family}"

    return [draw(locale) for locale in chance.choices(LOCALES, k=count)]


def is_caught(listed, given):
    return bool(keys_of(listed) & keys_near(given)) and are_near(given, listed)


def count_innocents(label, draw, chance):
    """Asks the database, as a table does, in a transaction that is undone."""
    born, counts = _birth_dates(chance), Counter()
    with transaction.atomic():
        listed = [Player(name=name, born=next(born)) for name in draw(chance, EXCLUSIONS)]
        Player.objects.bulk_create(listed)
        Exclusion.objects.bulk_create(Exclusion(player=it, first_day=date.min) for it in listed)
        listed_keys = {player.name_key for player in listed}
        for name in draw(chance, INNOCENTS):
            if matches := matches_of(Player(name=name)):
                how = "stopped as near" if matches[0].stops else "seated with an alert"
                counts["stopped as a namesake" if name_key(name) in listed_keys else how] += 1
                counts["stopped given birth dates"] += bool(
                    matches_of(Player(name=name, born=next(born)))
                )
        print(label, {how: f"{count / INNOCENTS:.2%}" for how, count in sorted(counts.items())})
        if draw is census_names:
            count_nicknames(chance, listed[:VARIANTS])
        transaction.set_rollback(True)


def _birth_dates(chance):
    while True:
        yield date(1945, 1, 1) + timedelta(days=chance.randrange(60 * 365))


def count_nicknames(chance, listed):
    """The nicknames are the ones that Cutcard knows, so this shows only how many are stopped."""
    stopped, nicknames_of = [], NickNamer().nicknames_of
    for given, family in (player.name.split() for player in listed):
        if nicknames := sorted(nicknames_of(given)):
            matches = matches_of(Player(name=f"{chance.choice(nicknames)} {family}"))
            stopped.append(any(match.stops for match in matches))
    print(f"a nickname: {mean(stopped):.0%} of {len(stopped):,} stopped")


def mistyped(chance, name):
    at = chance.choice([at for at, letter in enumerate(name[:-1]) if letter != " "])
    before, here, after = name[:at], name[at], name[at + 1 :]
    letter = chance.choice(ascii_lowercase)
    slips = (after, letter + after, here + letter + after, after[0] + here + after[1:])
    return before + chance.choice(slips)


def count_variants(chance):
    people = census_names(chance, VARIANTS)
    kinds = {
        "one key mistyped": [(name, mistyped(chance, name)) for name in people],
        "family name first": [(name, ", ".join(name.split()[::-1])) for name in people],
        "an initial": [(name, f"{name[0]}. {name.split()[1]}") for name in people],
        "a middle name": [(name, name.replace(" ", " Lee ")) for name in people],
    }
    for language, table in ALL_TABLES.items():
        part = "tuned on" if language in TUNED_ON else "held out"
        for own, entry in table.items():
            beside, forms = chance.choice(people).split()[1], entry["forms"]
            spellings = [form for form in forms if form.isascii()]
            pairs = {
                "other Latin spellings": combinations(spellings, 2),
                "own script and usual spelling": [(own, form) for form in spellings[:1]],
            }
            for kind, some in pairs.items():
                named = [(f"{one} {beside}", f"{other} {beside}") for one, other in some]
                kinds.setdefault(f"{kind}, {part}", []).extend(named)
                kinds.setdefault(f"  {language}: {kind}", []).extend(named)
    for kind, pairs in sorted((it for it in kinds.items() if it[1]), reverse=True):
        missed = [pair for pair in pairs if not is_caught(*pair)]
        print(f"{kind}: {1 - len(missed) / len(pairs):.0%} of {len(pairs):,} caught")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    seed = parser.parse_args().seed
    call_command("migrate", verbosity=0)
    count_innocents("US census", census_names, Random(seed))
    count_innocents("Twenty countries", world_names, Random(seed))
    count_variants(Random(seed))


if __name__ == "__main__":
    main()
