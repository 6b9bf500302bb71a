"""A machine's nginx, or whichever holds the moving address, as a client on the floor sees it."""

import json
import ssl
from contextlib import closing, suppress
from http.client import HTTPSConnection

from tests.faults.floor.clients import CUT
from tests.faults.takeover.network import ADDRESS


class Proxy:
    #: GIVE_UP_ON_SOCKET_MS, of a real screen.
    patience = 5

    def __init__(self, address, certificate):
        self.address, self.url, self.certificate = address, f"https://{address}", certificate
        self.tls = ssl.create_default_context(cafile=certificate)

    def fetch(self, path, headers, body=None):
        """The status and the text of the answer."""
        link = HTTPSConnection(self.address, context=self.tls, timeout=self.patience)
        with closing(link):
            link.request("POST" if body else "GET", path, body, {"Host": ADDRESS, **headers})
            answer = link.getresponse()
            return answer.status, answer.read().decode()

    def request(self, path, token=None, body=None):
        """The status and the JSON of the answer. nginx's own pages are given as an error."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        status, text = self.fetch(path, headers, body and json.dumps(body))
        try:
            return status, json.loads(text)
        except ValueError:
            return status, {"error": text}

    def attempt(self, *request):
        """The same, with no status if nothing answers."""
        with suppress(*CUT):
            return self.request(*request)
        return None, {}
