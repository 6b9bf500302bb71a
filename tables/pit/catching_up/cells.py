"""The lines' inputs, drawn without a template each, which took most of the page's time."""

from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString


class Cell(forms.TextInput):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        own = {"type": "text", "name": name, "value": self.format_value(value)}
        return format_html("<input{}>", flatatt(own | self.build_attrs(self.attrs, attrs)))
