"""The real settings, except that the browser keeps static files and passwords hash quickly."""

from casino.settings import *  # noqa: F403

WHITENOISE_MAX_AGE = 3600
PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
]
