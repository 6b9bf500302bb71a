"""A side bet as a person writes it, in a form or a file: names, and no ids."""

import re
import tomllib
import unicodedata
from collections.abc import Container, Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tables.blackjack.rules.side_bets.bet import (
    MOST_LINES,
    Line,
    LooksAt,
    Name,
    SideBet,
    When,
    check_side_bet,
    odds_from_text,
)
from tables.core.refusal import Refusal
from tables.core.refusal import gettext_noop as _

LARGEST_FILE = 16_000
_LONGEST_ID = 20


class WrittenLine(Struct, forbid_unknown_fields=True):
    name: Name
    pays: int | str
    when: When


class _File(Struct, forbid_unknown_fields=True):
    name: Name
    looks_at: LooksAt
    lines: Annotated[list[WrittenLine], Meta(min_length=1, max_length=MOST_LINES)]


def id_for(name: str, taken: Container[str]) -> str:
    """A free id made from a name, which a person would recognise in a round file."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "_".join(re.findall(r"[a-z0-9]+", plain)) or "own"
    id_, number = stem[:_LONGEST_ID], 1
    while id_ in taken:
        number += 1
        id_ = f"{stem[: _LONGEST_ID - 1 - len(str(number))]}_{number}"
    return id_


def side_bet_from(name: str, looks_at: LooksAt, written: Sequence[WrittenLine]) -> SideBet:
    lines: dict[str, Line] = {}
    for line in written:
        if any(line.name.casefold() == other.name.casefold() for other in lines.values()):
            raise Refusal(_("Two lines are named “{line}”."), line=line.name)
        try:
            odds = odds_from_text(str(line.pays))
        except ValueError:
            raise Refusal(
                _("“{line}” must pay a whole number from 1 to 100,000, or a ratio such as 5:2."),
                line=line.name,
            ) from None
        id_ = id_for(line.name, lines)
        lines[id_] = Line(id_, line.name, odds, line.when)
    bet = SideBet(name, looks_at, tuple(lines.values()))
    check_side_bet(bet)
    return bet


def read_side_bet(content: bytes) -> SideBet:
    """Read a TOML file. The caller need read only one byte more than LARGEST_FILE."""
    if len(content) > LARGEST_FILE:
        raise Refusal(_("A side bet's file is {most:,} bytes at most."), most=LARGEST_FILE)
    try:
        file = msgspec.convert(tomllib.loads(content.decode("utf-8-sig")), _File)
    except UnicodeError:
        raise Refusal(_("This file is not UTF-8. Save it as UTF-8.")) from None
    except (tomllib.TOMLDecodeError, RecursionError) as fault:
        raise Refusal(_("This file is not TOML: {fault}."), fault=str(fault)[:200]) from None
    except ValueError as fault:
        raise Refusal(_("This is not a side bet: {fault}."), fault=str(fault)[:200]) from None
    return side_bet_from(file.name, file.looks_at, file.lines)


def file_of(bet: SideBet) -> str:
    def entries(**values: object) -> str:
        # TOML spells strings and numbers as JSON does.
        return "".join(
            f"{key} = {msgspec.json.encode(it).decode()}\n" for key, it in values.items()
        )

    lines = [entries(name=line.name, pays=line.odds, when=line.when) for line in bet.lines]
    return "\n[[lines]]\n".join([entries(name=bet.name, looks_at=bet.looks_at), *lines])
