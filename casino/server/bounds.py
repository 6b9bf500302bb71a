"""The limit on the size of a request, which ASGI servers leave to their application."""

from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings

Application = Callable[[Any, Any, Any], Awaitable[None]]


def with_bounded_bodies(application: Application) -> Application:
    """Django would write a body of any size to disk before it looked at its limit."""

    async def bounded(scope: Any, receive: Any, send: Any) -> None:
        size, most = 0, settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if scope.get("path") == "/office/import":
            most += settings.LARGEST_IMPORT

        async def receive_within_the_limit() -> Any:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size <= most:
                return message
            # A client that is still sending would not read the answer.
            while message.get("more_body"):
                message = await receive()
            await _refuse_as_too_large(send, most)
            return {"type": "http.disconnect"}

        is_request = scope["type"] == "http"
        await application(scope, receive_within_the_limit if is_request else receive, send)

    return bounded


async def _refuse_as_too_large(send: Any, most: int) -> None:
    headers = [(b"content-type", b"application/json")]
    body = b'{"error": "A request is %d bytes at most."}' % most
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": body})
