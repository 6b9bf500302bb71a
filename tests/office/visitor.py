"""Somebody at a browser, without the browser."""

import json
from html import unescape

from django.test import Client

from tables.models import Event
from tests.dealt_table import hire

PASSWORD = "felt and chalk"


class Visitor(Client):
    def __init__(self, address="10.0.0.1", **options):
        super().__init__(REMOTE_ADDR=address, **options)

    @classmethod
    def as_(cls, role, username=None):
        visitor = cls()
        visitor.staff = with_password(hire(username or role.value, role))
        visitor.force_login(visitor.staff)
        return visitor

    def fill(self, path, **changes):
        """Opens a form, changes some of its fields, and sends it as a browser would."""
        form = self.get(path).context["form"]
        typed = {field.html_name: field.value() for field in form}
        return {
            name: value
            for name, value in (typed | changes).items()
            if value is not None and value is not False
        }

    def save(self, path, **changes):
        answer = self.post(path, self.fill(path, **changes))
        assert answer.status_code == 302, answer.context["form"].errors
        return answer

    def refusal(self, path, **changes):
        """The reasons on the page, having checked that nothing was logged or forgotten."""
        typed, events = self.fill(path, **changes), Event.objects.count()
        answer = self.post(path, typed)
        assert answer.status_code == 422
        assert Event.objects.count() == events
        form = answer.context["form"]
        assert all(form[name].value() == it for name, it in changes.items() if isinstance(it, str))
        reasons = [reason for reasons in form.errors.values() for reason in reasons]
        assert reasons[0] in text_of(answer)
        return " ".join(reasons)

    def sign_in(self, username, password=PASSWORD, path="/sign-in"):
        return self.post(path, {"username": username, "password": password})


def with_password(staff):
    if not staff.password:
        staff.set_password(PASSWORD)
        staff.save()
    return staff


def text_of(answer):
    return unescape(answer.content.decode())


def logged(kind):
    return [json.loads(event.text) for event in Event.objects.filter(kind=kind).order_by("id")]
