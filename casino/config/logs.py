"""Log lines as text or JSON. Either way, no secret gets into one."""

import logging
import re
from datetime import UTC, datetime

import msgspec

_SECRETS = re.compile(
    r"""
      (?<![\w-]) cc_[\w-]{20,}        # a token
    | (?<=://) [^/\s:@]*:\S*(?=@)     # the password in a database's address
    | (?<=DETAIL:\ \ ) .*             # PostgreSQL quoting a row, which may hold a face-down card
    """,
    re.VERBOSE,
)


def without_secrets(text: str) -> str:
    return _SECRETS.sub("[hidden]", text)


class OutageInOneLine(logging.Filter):
    """Celery would print pages of traceback for each job that meets a lost Redis or database."""

    OUTAGES = ("ConnectionError", "OperationalError", "SchedulingError")

    def filter(self, record: logging.LogRecord) -> bool:
        trouble = record.exc_info[0] if record.exc_info else None
        if record.name.startswith("celery") and trouble and trouble.__name__ in self.OUTAGES:
            record.msg, record.args = record.getMessage().partition("\n")[0], ()
            record.exc_info = record.exc_text = None
        return True


class UnknownHost(logging.Filter):
    """Django's message names a setting that is called something else here."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = record.getMessage().replace("ALLOWED_", "CUTCARD_"), ()
        record.exc_info = None
        return True


class Text(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return without_secrets(super().format(record))


class Json(logging.Formatter):
    """Writes only these fields, since libraries hang whole requests and arguments on a record."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": _printable(record.getMessage()),
        }
        if record.exc_info:
            line["traceback"] = _printable(self.formatException(record.exc_info))
        return msgspec.json.encode(line).decode()


def _printable(text: str) -> str:
    return without_secrets(text).encode(errors="backslashreplace").decode()
