import json
import logging
import sys

import pytest
from django.db import OperationalError

from casino.config.logs import Json, OutageInOneLine, Text

TOKEN = "cc_" + "x-Y_3" * 8


def record(message, trouble=None, logger="tables"):
    exc_info = None
    if trouble:
        try:
            raise trouble
        except Exception:
            exc_info = sys.exc_info()
    return logging.LogRecord(logger, logging.ERROR, "", 0, "%s", (message,), exc_info)


@pytest.mark.parametrize("formatter", [Text(), Json()])
@pytest.mark.parametrize(
    ("text", "secret"),
    [
        (f"Bearer {TOKEN}", TOKEN[3:]),
        (f"/pair?token={TOKEN}", TOKEN[3:]),
        ("postgres://cutcard:hunter2@db/cutcard", "hunter2"),
        ("redis://:hun@ter2@cache:6379/0", "ter2"),
        ('violates a check\nDETAIL:  Failing row contains (T1, {"card":"AS"}).', "AS"),
    ],
)
def test_a_secret_reaches_neither_message_nor_traceback(formatter, text, secret):
    line = formatter.format(record(text, ValueError(text)))

    assert secret not in line
    assert line.count("[hidden]") == 2


def test_a_record_is_one_line_of_json_with_nothing_that_a_library_hung_on_it():
    made = record("two\nlines \udc80", ValueError("why"))
    made.request = "<Request: GET '/pair?code=123456'>"

    (line,) = Json().format(made).splitlines()

    fields = json.loads(line)
    assert fields.keys() == {"time", "level", "logger", "process", "message", "traceback"}
    assert fields["message"] == "two\nlines \\udc80"
    assert fields["traceback"].endswith("ValueError: why")


def test_a_job_that_meets_an_outage_logs_one_line_and_any_other_fault_its_traceback():
    outage = record("No database\n[the stack]", OperationalError(), "celery.app.trace")
    bug = record("Job failed", KeyError(), "celery.app.trace")

    assert OutageInOneLine().filter(outage)
    assert OutageInOneLine().filter(bug)

    assert Text().format(outage).endswith("No database")
    assert "Traceback" in Text().format(bug)
