"""Uploads whose import never ends, on a real server."""

import time
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie

import psutil
from django.conf import settings
from django.core.files.base import ContentFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tables.core.refusal import Refusal
from tests.running_casino import PATIENCE_SECONDS, eventually

SERVE = """
from django.core.management import call_command
from tables.importing import pages
from tests.importing.test_abandoned_uploads import import_for_ever
pages._import = import_for_ever
call_command("serve", port={port})
"""
CSRF_TOKEN = "a" * 32


def import_for_ever(_by, _subject, name, *_rest):
    (settings.DATA_DIR / name).touch()
    while name.startswith("endless"):
        time.sleep(1)
    raise Refusal("This one was read.")


def upload(casino, cookies, name):
    fields = {"subject": "players", "file": ContentFile(b"name", name)}
    headers = {"Cookie": cookies, "X-CSRFToken": CSRF_TOKEN, "Content-Type": MULTIPART_CONTENT}
    browser = HTTPConnection("127.0.0.1", casino.port, timeout=PATIENCE_SECONDS)
    browser.request("POST", "/office/import", encode_multipart(BOUNDARY, fields), headers)
    return browser


def test_four_abandoned_uploads_give_their_children_up(casino):
    casino.start_demo("--robots", 0, "--tables", 1)
    with closing(HTTPConnection("127.0.0.1", casino.port)) as browser:
        browser.request("GET", "/demo/office")
        signed_in = SimpleCookie("; ".join(browser.getresponse().headers.get_all("Set-Cookie")))
    cookies = (
        "".join(f"{it.key}={it.value}; " for it in signed_in.values()) + f"csrftoken={CSRF_TOKEN}"
    )
    casino.kill()
    server = casino.start("shell", "-c", SERVE.format(port=casino.port), says="is serving")

    browsers = [upload(casino, cookies, f"endless-{number}.csv") for number in range(4)]
    eventually(lambda: len(list(casino.folder.glob("endless-*"))) >= 3)
    children = psutil.Process(server.pid).children()
    for browser in browsers:
        browser.close()

    with closing(upload(casino, cookies, "short.csv")) as browser:
        assert "This one was read." in browser.getresponse().read().decode()
    eventually(lambda: sum(not child.is_running() for child in children) >= 3)
