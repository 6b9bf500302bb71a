"""The real settings, in a scratch folder."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="cutcard-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
os.environ["CUTCARD_DATA_DIR"] = _scratch

from casino.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if DATABASE["ENGINE"] == "casino.sqlite":  # noqa: F405
    # pytest-django adds the name of a worker to the end, where SQLite ignores it.
    DATABASE["TEST"] = {"NAME": "file:cutcard?mode=memory&cache=shared&worker="}  # noqa: F405
