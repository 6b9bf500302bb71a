"""How the office's forms are laid out and shown again."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

#: Text, perhaps still to be translated.
Words: TypeAlias = "StrOrPromise"


class Section(NamedTuple):
    title: Words
    names: Sequence[str]
    note: Words = ""


class OfficeForm(forms.BaseForm):
    sections: Sequence[Section] = ()

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.label_suffix = ""

    def panels(self) -> Iterator[tuple[Section, list[forms.BoundField]]]:
        for section in self.sections:
            yield section, [self[name] for name in section.names if name in self.fields]

    def values_of(self, names: Sequence[str]) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in names}


def typed(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to."""
    return request.POST if request.method == "POST" else None


def form_page(
    request: HttpRequest, template: str, form: forms.BaseForm, **context: Any
) -> HttpResponse:
    status = 422 if form.errors else 200
    return render(request, f"office/{template}.html", {"form": form, **context}, status=status)
