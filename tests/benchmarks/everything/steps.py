"""What a scene is made of. A step yields its seconds, and raises if the casino refuses it."""

import json
import re
import time
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import quote, urlencode
from uuid import uuid4

from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.utils.html import strip_tags

from tests.access.caller import CSRF
from tests.forms.page_forms import own_form
from tests.running_casino import PATIENCE_SECONDS

COMMANDS_ROUTE = "/api/tables/<table_code>/commands"
_URLENCODED = "application/x-www-form-urlencoded"


class Scene(NamedTuple):
    """Steps that leave their table ready for the same steps again."""

    table_code: str
    steps: list


class Refused(Exception):
    """An error is never timed, since it would look fast."""


class Answer(NamedTuple):
    content: bytes
    seconds: float


def ask(caller, method, path, status, body=None, content_type=None):
    headers = caller.cookie | caller.bearer | {"X-CSRFToken": CSRF}
    headers |= {"Content-Type": content_type} if content_type else {}
    with closing(HTTPConnection("127.0.0.1", caller.port, 10 * PATIENCE_SECONDS)) as connection:
        began = time.perf_counter()
        connection.request(method, quote(path, safe="/?&=:"), body, headers)
        response = connection.getresponse()
        answer = Answer(response.read(), time.perf_counter() - began)
    if errors := _errors_left_for_the_next_page(response):
        raise Refused(f"{method} {path} was refused: {errors}")
    is_sent_away = response.getheader("Location", "").startswith(("/sign-in?", "/pair"))
    if response.status not in (status if isinstance(status, tuple) else (status,)) or is_sent_away:
        text = " ".join(strip_tags(answer.content.decode(errors="replace")).split())
        raise Refused(f"{method} {path} gave {response.status}, not {status}: {text[:1000]}")
    return answer


def _errors_left_for_the_next_page(response):
    request = HttpRequest()
    for header in response.headers.get_all("Set-Cookie", []):
        request.COOKIES |= {name: it.value for name, it in SimpleCookie(header).items()}
    return [str(each) for each in CookieStorage(request) if each.level == messages.ERROR]


class Request:
    """`parts` gives values to the route's <names>, where the stage's own are not the ones."""

    method, status = "GET", 200

    def __init__(self, who, route, sent=None, *, note="", status=None, **parts):
        self.who, self.route, self.sent, self.parts = who, route, sent or {}, parts
        self.status = status or self.status
        self.name = f"{route} ({note})" if note else route
        self.labels = [f"{self.method} {self.name}"]
        self.covers = {f"{self.method} {route.partition('?')[0]}"}

    def take(self, stage):
        yield self.labels[-1], self.send(stage, stage.fill_in(self.sent)).seconds

    def send(self, stage, fields, status=None):
        path, caller = stage.fill_in(self.route, self.parts), stage.caller(self.who)
        answer = ask(caller, self.method, path, status or self.status, *self.encode(fields))
        stage.look_at(self, path, answer)
        return answer

    def encode(self, _fields):
        return ()


class Get(Request):
    pass


class Post(Request):
    """A button that posts. A value may be a file."""

    method, status = "POST", 302

    def encode(self, fields):
        if any(hasattr(value, "read") for value in fields.values()):
            return encode_multipart(BOUNDARY, fields), MULTIPART_CONTENT
        return urlencode(fields, doseq=True), _URLENCODED


class Form(Post):
    """Opens a page, and sends its form with some fields typed over. Both are timed.

    A page that first shows what it would do is sent again, with the button that `confirm` names.
    """

    def __init__(self, who, route, sent=None, *, confirm=None, opened=None, **options):
        super().__init__(who, route, sent, **options)
        self.page, self.confirm = Get(who, opened or route, **self.parts), confirm
        self.labels[:0] = [*self.page.labels, *([f"POST {self.name} (preview)"] if confirm else [])]
        self.covers |= self.page.covers

    def take(self, stage):
        page = self.page.send(stage, {})
        yield self.labels[0], page.seconds
        path = stage.fill_in(self.route, self.parts)
        fields = own_form(page, path) | stage.fill_in(self.sent)
        if self.confirm:
            page = self.send(stage, fields, status=200)
            yield self.labels[1], page.seconds
            fields = own_form(page, path) | self._confirmation(page, fields)
        yield self.labels[-1], self.send(stage, fields).seconds

    def _confirmation(self, page, fields):
        button = re.search(rf'name="{self.confirm}"(?: value="([^"]*)")?', page.content.decode())
        files = {name: it for name, it in fields.items() if hasattr(it, "read")}
        for file in files.values():
            file.seek(0)
        return files | {self.confirm: button[1] or ""}


class Json(Request):
    def __init__(self, who, method, route, sent, **options):
        self.method = method
        super().__init__(who, route, sent, **options)

    def encode(self, fields):
        return json.dumps(fields), "application/json"


class Command(Json):
    """One of a table's commands."""

    def __init__(self, type_, who="console", **fields):
        super().__init__(who, "POST", COMMANDS_ROUTE, {"type": type_, **fields})
        self.labels = [f"command {type_}"]
        self.covers |= set(self.labels)

    def encode(self, fields):
        return super().encode({"id": str(uuid4()), **fields})


def deal(steps):
    """Cards and plain commands in order, as in "8S 6D 8H split 3C double"."""
    return [Command("card", card=it) if it.isupper() else Command(it) for it in steps.split()]


class Socket(Request):
    """From connecting to the first message."""

    method = "SOCKET"

    def take(self, stage):
        path, began = stage.fill_in(self.route), time.perf_counter()
        with stage.caller(self.who).page_socket(path) as socket:
            if self.sent:
                socket.send(json.dumps(self.sent))
            first = socket.recv(PATIENCE_SECONDS)
            seconds = time.perf_counter() - began
        if json.loads(first).get("type") == "refused":
            raise Refused(f"{path} said {first}")
        yield self.labels[0], seconds


class Cutcard:
    """A command line, from starting Python to its end, or until it `says` that it is ready."""

    def __init__(self, line, *, says=None, typed="", prints_to=None, **environment):
        self.line, self.says, self.typed, self.prints_to = line, says, typed, prints_to
        self.environment = environment
        self.labels = [f"cutcard {line.replace('<scratch>/', '')}"]
        self.covers = {f"cutcard {line.split()[0]}"}

    def take(self, stage):
        words = [str(word) for word in stage.fill_in(self.line.split())]
        environment = stage.fill_in(self.environment)
        began = time.perf_counter()
        if self.says:
            process = stage.casino.start(*words, says=self.says)
            yield self.labels[0], time.perf_counter() - began
            process.terminate()
            process.wait()
            return
        done = stage.casino.run(*words, input=self.typed, environment=environment)
        if done.returncode:
            raise Refused(f"cutcard {' '.join(words)} failed: {done.stdout[-1000:]}{done.stderr}")
        yield self.labels[0], time.perf_counter() - began
        if self.prints_to:
            (stage.casino.folder.parent / self.prints_to).write_text(done.stdout)


class Arrange:
    """Does untimed work. A dictionary that it returns gives values to <names> in later steps."""

    covers = ()

    def __init__(self, work):
        self.work, self.labels = work, [work.__qualname__]

    def take(self, stage):
        stage.remembered |= self.work(stage) or {}
        return ()
