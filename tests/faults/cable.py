"""A TCP relay between an agent and the server, to be cut at will."""

import socket
import threading
from contextlib import suppress


class Cable:
    def __init__(self, server_port):
        self._server_port = server_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._ends = []
        self._is_cut = self._loses_answers = False
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self._is_cut = True
        self._hang_up()

    def lose_answers(self):
        """The server goes on committing, and the agent never hears so."""
        self._loses_answers = True

    def mend(self):
        self._hang_up()
        self._is_cut = self._loses_answers = False

    def close(self):
        self._ends.append(self._listener)
        self.cut()
        self._listener.close()

    def _hang_up(self):
        while self._ends:
            _shut(self._ends.pop())

    def _accept(self):
        with suppress(OSError):
            while True:
                agent, _ = self._listener.accept()
                threading.Thread(target=self._relay, args=[agent], daemon=True).start()

    def _relay(self, agent):
        address = ("127.0.0.1", self._server_port)
        with agent, suppress(OSError), socket.create_connection(address) as server:
            self._ends += [agent, server]
            if not self._is_cut:
                answers = threading.Thread(target=self._carry, args=[server, agent, True])
                answers.start()
                self._carry(agent, server, are_answers=False)
                answers.join()

    def _carry(self, source, sink, are_answers):
        with suppress(OSError):
            while data := source.recv(65536):
                if not (are_answers and self._loses_answers):
                    sink.sendall(data)
        _shut(sink)


def _shut(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
