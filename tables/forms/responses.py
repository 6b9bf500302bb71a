"""What pages answer with: a form, a refusal, the way back, a download or JSON."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO, TypeVar

import msgspec
from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme

from tables.core.refusal import Refusal
from tables.wording.sentences import say

Response = TypeVar("Response", HttpResponse, StreamingHttpResponse)

#: Tells waiting.js that a file has come, which a page cannot otherwise see.
DOWNLOADED_COOKIE = "cutcard_downloaded"


def posted(request: HttpRequest) -> QueryDict | None:
    """The data for a form, which is None until it is sent."""
    return request.POST if request.method == "POST" else None


def form_page(
    request: HttpRequest, template: str, form: forms.BaseForm | None, **context: Any
) -> HttpResponse:
    status = 422 if form and form.errors else 200
    return render(request, f"{template}.html", {"form": form, **context}, status=status)


@contextmanager
def refusal_on_next_page(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        messages.error(request, say(refusal))


def redirect_within(prefix: str, address: str, otherwise: str) -> HttpResponse:
    """Follow an address from the browser only if it is on this server, under `prefix`."""
    is_ours = address.startswith(prefix) and url_has_allowed_host_and_scheme(address, None)
    return redirect(address if is_ours else otherwise)


def download(content: bytes | str, name: str, content_type: str) -> HttpResponse:
    return _attached(HttpResponse(content, content_type), name)


def long_download(file: BinaryIO, name: str, content_type: str) -> StreamingHttpResponse:
    """Send a file in pieces, and close it. Under ASGI, FileResponse would read it whole first."""

    async def pieces() -> AsyncIterator[bytes]:
        with file:
            while piece := await asyncio.to_thread(file.read, 256 * 1024):
                yield piece

    length = {"Content-Length": str(os.fstat(file.fileno()).st_size)}
    return _attached(StreamingHttpResponse(pieces(), content_type, headers=length), name)


def _attached(response: Response, name: str) -> Response:
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    is_secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(DOWNLOADED_COOKIE, "1", max_age=60, secure=is_secure, samesite="Lax")
    return response


def json_response(content: object) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(content), content_type="application/json")
