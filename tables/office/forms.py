"""The office's forms are laid out as panels, one for each section."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from django import forms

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
