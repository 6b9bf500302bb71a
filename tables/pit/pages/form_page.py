from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def form_page(
    request: HttpRequest, name: str, form: forms.Form | None, **context: Any
) -> HttpResponse:
    status = 422 if form and form.errors else 200
    return render(request, f"pit/{name}.html", {"form": form, **context}, status=status)
