"""The real settings, except that a browser need not ask again for each style sheet and script."""

from casino.settings import *  # noqa: F403

WHITENOISE_MAX_AGE = 3600
