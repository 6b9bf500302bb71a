"""Somebody knocking on a running casino, with a session, a token or nothing."""

import re
from contextlib import closing
from html import unescape
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode

from websockets.sync.client import connect

from tests.running_casino import PATIENCE_SECONDS

CSRF = "c" * 32


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    text: str


class Caller:
    """A token goes both ways, as a screen's cookie and as a program's header."""

    def __init__(self, port, id=None, session=None, token=None):  # noqa: A002
        self.port, self.id, self.session, self.token = port, id, session, token
        self.origin = f"http://127.0.0.1:{port}"
        cookies = {"csrftoken": CSRF, "sessionid": session, "cutcard-screen": token}
        self.cookie = {"Cookie": "; ".join(f"{k}={v}" for k, v in cookies.items() if v)}
        self.bearer = {"Authorization": f"Bearer {token}"} if token else {}

    def get(self, path):
        return self.send("GET", path, None, self.cookie | self.bearer)

    def post(self, path, **fields):
        form = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": CSRF}
        return self.send("POST", path, urlencode(fields), self.cookie | self.bearer | form)

    def submit(self, path, **fields):
        """Opens a page, and sends its form with what the page says that it showed."""
        shown = re.search(r'name="shown" value="([^"]*)"', self.get(path).text)[1]
        return self.post(path, shown=unescape(shown), **fields)

    def send(self, method, path, body, headers):
        with closing(HTTPConnection("127.0.0.1", self.port, PATIENCE_SECONDS)) as connection:
            connection.request(method, path, body, headers)
            answer = connection.getresponse()
            text = answer.read().decode(errors="replace")
            return Answer(answer.status, dict(answer.getheaders()), text)

    def page_socket(self, path):
        return self.socket(path, self.cookie | {"Origin": self.origin})

    def program_socket(self, path):
        return self.socket(path, self.bearer)

    def socket(self, path, headers):
        return connect(
            f"ws://127.0.0.1:{self.port}{path}",
            additional_headers=headers,
            proxy=None,
            open_timeout=PATIENCE_SECONDS,
        )
