"""A supervisor, or somebody of another role, at the pit's pages, without the browser."""

from html import unescape

from django.test import Client

from tables.core.actor import Role
from tables.models import Event, Staff
from tests.dealt_table import PIN, hire


class Supervisor(Client):
    def __init__(self, username="pit", role=Role.PIT):
        super().__init__(HTTP_HOST="localhost")
        self.staff = hire(username, role)
        self.force_login(self.staff)

    def read(self, path):
        answer = self.get(path)
        assert answer.status_code == 200
        return text_of(answer)

    def typed(self, path, **changes):
        """The form as it opens, signed by the dealer, with some fields typed over."""
        form = self.get(path).context["form"]
        values = {field.name: field.value() for field in form}
        if "pin" in values:
            values |= {"badge": Staff.objects.get(username="dealer").badge, "pin": PIN}
        return {name: it for name, it in (values | changes).items() if it not in (None, False)}

    def book(self, path, **changes):
        """The page that follows."""
        answer = self.post(path, self.typed(path, **changes), follow=True)
        assert answer.redirect_chain, answer.context["form"].errors
        return text_of(answer)

    def refused(self, path, **changes):
        """Why, having checked that nothing was booked, and that only a PIN was forgotten."""
        booked = Event.objects.exclude(kind="refused")
        typed, before = self.typed(path, **changes), booked.count()
        answer = self.post(path, typed)
        assert (answer.status_code, booked.count()) == (422, before)
        page = text_of(answer)
        kept = [it for name, it in changes.items() if it and name not in ("pin", "choice")]
        assert all(f'value="{it}"' in page for it in kept)
        reasons = [each for reasons in answer.context["form"].errors.values() for each in reasons]
        assert reasons[0] in page
        return " ".join(reasons)

    def tap(self, path):
        answer = self.post(path, follow=True)
        return " ".join(map(str, answer.context["messages"]))


def text_of(answer):
    return " ".join(unescape(answer.content.decode()).split())
