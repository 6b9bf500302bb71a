from django.urls import path

from devices.protocol import AGENT_PATH
from tables.play.sockets.agents import AgentSocket
from tables.play.sockets.consumers import TableSocket

socket_patterns = [
    path("ws/tables/<table:table_code>", TableSocket.as_asgi()),  # type: ignore[arg-type]
    path(AGENT_PATH.removeprefix("/"), AgentSocket.as_asgi()),  # type: ignore[arg-type]
]
