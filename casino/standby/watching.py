"""What `cutcard mirror` and `cutcard address` share."""

import logging
import signal
import sys
import time
from collections.abc import Callable
from typing import NoReturn

import psycopg

from casino.config.logs import without_secrets
from casino.standby.machines import Pair, look_at_pair
from tables.core.refusal import Refusal

log = logging.getLogger("casino.jobs")


def keep_watching(act: Callable[[Pair], None], rest_seconds: float) -> NoReturn:
    """Acts on what the two machines say of themselves. A trouble is logged once while it lasts."""
    signal.signal(signal.SIGTERM, lambda *_signal: sys.exit(0))
    told = None
    while True:
        try:
            act(look_at_pair())
            told = None
        except (OSError, Refusal, psycopg.Error) as error:
            if (trouble := without_secrets(str(error).partition("\n")[0])) != told:
                log.warning("%s", told := trouble)
        time.sleep(rest_seconds)
