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
    #: Only its title shows, until something in it is chosen or the form is refused.
    is_folded: bool = False


class OfficeForm(forms.BaseForm):
    sections: Sequence[Section] = ()

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.label_suffix = ""

    def panels(self) -> Iterator[tuple[Section, list[forms.BoundField]]]:
        for section in self.sections:
            if section.is_folded and (self.errors or any(map(self.is_chosen, section.names))):
                section = section._replace(is_folded=False)
            yield section, [self[name] for name in section.names if name in self.fields]

    def is_chosen(self, name: str) -> bool:
        """Whether a field of a folded section is no longer as it came."""
        raise NotImplementedError

    def values_of(self, names: Sequence[str]) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in names}
