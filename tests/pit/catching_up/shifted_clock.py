"""Settings for a server whose clock is `SECONDS_AHEAD` ahead, to skip an hour."""

import os
from datetime import timedelta

from django.utils import timezone

from casino.settings import *  # noqa: F403

_true_now, _ahead = timezone.now, timedelta(seconds=float(os.environ["SECONDS_AHEAD"]))
timezone.now = lambda: _true_now() + _ahead
