"""The inside of a child process, which does one piece of work after another for its parent."""

import gc
import logging
import os
import resource
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any

import django
from django import db

from tables.core.progress import listening
from tables.core.refusal import Refusal
from tables.core.sentences import Failure

log = logging.getLogger(__name__)
#: None unless this process is a child.
parent: Connection | None = None


class ChildFailed(Refusal):
    """The work passed a limit, broke or was cut short."""


def main() -> None:
    global parent
    parent = Connection(int(sys.argv[1]))
    os.nice(int(sys.argv[2]))
    Thread(target=_end_with_the_parent, daemon=True).start()
    # At the usual 700, loading spends a quarter of its time on collections that find nothing.
    gc.set_threshold(20_000)
    django.setup()
    # With no pool, a child has one connection at most, and none while it is idle.
    db.connection.settings_dict["OPTIONS"].pop("pool", None)
    with suppress(EOFError, ConnectionError):
        while True:
            match parent.recv():
                case str(module):
                    import_module(module)
                case request:
                    with listening(parent.send):
                        parent.send(_outcome_of(*request))


def _outcome_of(work: Callable[..., Any], arguments: tuple[Any, ...], megabytes: int) -> object:
    """The work's answer, or the exception that the parent should raise."""
    usual = resource.getrlimit(resource.RLIMIT_DATA)
    # It is refused only if the system's own limit is lower.
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20, usual[1]))
    try:
        try:
            return work(*arguments)
        finally:
            resource.setrlimit(resource.RLIMIT_DATA, usual)
            db.connection.close()
    except (Refusal, db.Error) as trouble:
        return trouble
    except MemoryError:
        return ChildFailed(Failure.TOO_LARGE, most=megabytes)
    except OSError as error:
        return ChildFailed(Failure.SYSTEM_ERROR, why=str(error))
    except Exception:
        log.exception("%s failed", work.__qualname__)
        return ChildFailed(Failure.UNEXPECTED)


def _end_with_the_parent() -> None:
    """The parent writes nothing to standard input, so a read returns only when it has gone."""
    os.read(0, 1)
    os._exit(1)
