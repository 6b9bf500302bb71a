from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tables.pit.forms.pit_form import PitForm


def form_page(
    request: HttpRequest, name: str, form: forms.Form | None, **context: Any
) -> HttpResponse:
    status = 422 if form and form.errors else 200
    return render(request, f"pit/{name}.html", {"form": form, **context}, status=status)


def is_done(request: HttpRequest, form: PitForm) -> bool:
    """Carries the form out, if it was sent, and leaves its outcome for the next page."""
    if outcome := form.carry_out():
        messages.success(request, outcome)
    return bool(outcome)
