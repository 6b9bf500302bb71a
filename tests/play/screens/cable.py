"""A network cable between a browser and the server, which a test can pull out."""

import socket
import threading
from contextlib import suppress


class Cable:
    """Pulled out, it goes silent, as a real one does: nobody is told."""

    def __init__(self, server_port):
        self.carries_commands = self.carries_answers = True
        self._server_port, self._ends = server_port, []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def pull_out(self):
        self.carries_commands = self.carries_answers = False

    def plug_in(self):
        """The connections that lost bytes are no good any more."""
        ends, self._ends = self._ends, []
        self._hang_up(*ends)
        self.carries_commands = self.carries_answers = True

    def close(self):
        self._hang_up(self._listener, *self._ends)

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _address = self._listener.accept()
                server = socket.create_connection(("127.0.0.1", self._server_port))
                self._ends += [browser, server]
                for way in ((browser, server, "commands"), (server, browser, "answers")):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, destination, what):
        with suppress(OSError):
            while data := source.recv(65536):
                if getattr(self, f"carries_{what}"):
                    destination.sendall(data)
        self._hang_up(source, destination)

    @staticmethod
    def _hang_up(*ends):
        for end in ends:
            with suppress(OSError), end:
                end.shutdown(socket.SHUT_RDWR)
