"""`cutcard enrol`"""

import argparse
import asyncio
import csv
import os
import re
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from devices.agent.config import AgentError
from devices.agent.port import box_address, open_port
from devices.code_list import read_code_list
from devices.commands.enrol_chips import Rack, rows_so_far
from devices.commands.spots import add_line_options, sensors_on
from devices.commands.until_stopped import run_until_stopped, wrong_call
from devices.faces import DECK
from devices.formats.rfid import AGAIN_AFTER_SECONDS, PHANTOM_TAGS, Antenna, Rfid, Sighting

HEADING = "code,card"

DESCRIPTION = """
Builds the list of RFID tags for a table's cards. Sort each deck from ace to king in spades, hearts,
clubs and diamonds, and hold each card on the reader in turn. Each is saved at once, and a second
run asks only for the cards that the list still lacks. With --chips, it builds the list of
chips' tags and values in its place, from one feig reader.
"""


class Enrolment:
    def __init__(self, path: Path, decks: int) -> None:
        self._path = path
        self._decks = decks
        self._cards = _open_list(path)
        self._copies = Counter(self._cards.values())
        self._in_doubt: str | None = None

    def wanted(self) -> str | None:
        card = min(DECK, key=self._copies.__getitem__)
        return card if self._copies[card] < self._decks else None

    def prompt(self) -> str:
        if card := self.wanted():
            return f"Deck {self._copies[card] + 1} of {self._decks}: present {card}"
        return f"Done: {self._path} lists {len(self._cards)} cards."

    def notice(self, sighting: Sighting) -> None:
        if sighting.tag in PHANTOM_TAGS:
            return
        if sighting.proves_real:
            self._in_doubt = None
            self._present(sighting.tag)
        elif sighting.has_come:
            self._in_doubt = sighting.tag
            asyncio.get_running_loop().call_later(AGAIN_AFTER_SECONDS, self._doubt, sighting.tag)

    def _doubt(self, tag: str) -> None:
        if tag == self._in_doubt:
            print("A tag was seen for only an instant. Present the card again.", file=sys.stderr)

    def _present(self, tag: str) -> None:
        if not (card := self.wanted()):
            return
        if tag in self._cards:
            print(f"That card is already enrolled, as {self._cards[tag]}.", file=sys.stderr)
        else:
            with self._path.open("a") as file:
                print(tag, card, sep=",", file=file, flush=True)
                os.fsync(file)
            self._cards[tag] = card
            self._copies[card] += 1
        print(self.prompt(), file=sys.stderr)


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("cutcard enrol", description=DESCRIPTION)
    parser.add_argument("port", metavar="PORT", help="a device path or socket://host:port")
    parser.add_argument("file", metavar="FILE", type=Path, help="the CSV to make or add to")
    parser.add_argument("--decks", metavar="N", type=int, default=1, help="decks in all (1)")
    parser.add_argument("--chips", metavar="VALUE", help="enrol chips, all of this value")
    parser.add_argument("--address", metavar="N", default="1", help="the chip reader's (1)")
    add_line_options(parser)
    options = parser.parse_args(arguments)
    if options.chips is not None:
        return _enrol_chips(options)
    if options.baud or options.framing:
        parser.error("--baud and --framing are for --chips")
    if options.decks < 1:
        parser.error("--decks is at least 1")
    port = re.sub("(?i)^rfid:", "", options.port)
    try:
        box_address(port)
        enrolment = Enrolment(options.file, options.decks)
    except (OSError, ValueError) as error:
        return wrong_call(error)
    status = run_until_stopped(_enrol(port, enrolment))
    return 1 if enrolment.wanted() else status


def _enrol_chips(options: argparse.Namespace) -> int:
    port = re.sub("(?i)^feig:", "", options.port)
    try:
        device = sensors_on("feig", port, {options.address: "1"}, options)
        rack = Rack(options.file, options.chips)
    except (OSError, ValueError, csv.Error) as error:
        return wrong_call(error)
    return run_until_stopped(rack.enrol(device))


async def _enrol(port_name: str, enrolment: Enrolment) -> None:
    antenna = Antenna()

    def on_bytes(data: bytes) -> None:
        for sighting in antenna.sightings(data, time.monotonic()):
            enrolment.notice(sighting)
        if not enrolment.wanted():
            listening.cancel()

    try:
        with closing(await open_port(port_name, Rfid.baud)) as port:
            print(enrolment.prompt(), file=sys.stderr)
            if enrolment.wanted():
                listening = asyncio.create_task(port.listen(on_bytes))
                await listening
    except OSError as error:
        raise AgentError(f"Enrolment on {port_name} stopped: {error}.") from error


def _open_list(path: Path) -> dict[str, str]:
    if not rows_so_far(path, HEADING).strip():
        return {}
    return {
        tag.zfill(10): card for tag, card in read_code_list(path, Rfid.objection_to_code).items()
    }
