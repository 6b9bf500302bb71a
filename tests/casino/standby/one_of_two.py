"""The real settings, for a process that takes only one of the loopback addresses for its own."""

import os

from casino.config import two_machines

two_machines.is_own_address = os.environ["OWN_ADDRESS"].__eq__

from casino.settings import *  # noqa: E402, F403

SSH_CONFIG = os.environ["SSH_CONFIG"]
