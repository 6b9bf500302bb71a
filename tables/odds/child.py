"""The process that `cache` starts: rules in and odds out, both as JSON."""

import os
import sys

import msgspec

from tables.odds.exact import odds_of
from tables.rules.ruleset import Rules

if __name__ == "__main__":
    # Live tables come first.
    os.nice(5)
    rules = msgspec.json.decode(sys.stdin.buffer.read(), type=Rules)
    sys.stdout.buffer.write(msgspec.json.encode(odds_of(rules)))
