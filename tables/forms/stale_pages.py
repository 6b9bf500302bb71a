"""No stale page acts: a form carries what it showed, and is refused if any of that has changed."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import msgspec
from django import forms
from django.http import QueryDict
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_noop as _

from tables.core.refusal import Refusal

#: By a field's name, or else by what the reader calls it. A field's fact is its first value.
Facts = Mapping[str, Any]


class CurrentForm(forms.Form):
    shown = forms.CharField(required=False, widget=forms.HiddenInput)

    def facts(self) -> Facts:
        """What the reader relies on, read afresh from the database."""
        raise NotImplementedError

    def check_current(self) -> None:
        """Call it under the lock that the change takes. A script that was shown nothing passes."""
        if not self.data.get("shown"):
            return
        facts = self.facts()
        now = _digests(facts)
        try:
            then = msgspec.json.decode(self.data["shown"], type=dict[str, str])
        except msgspec.MsgspecError:
            then = dict.fromkeys(now, "")
        if changed := [name for name in now if then.get(name, now[name]) != now[name]]:
            self._bring_up_to_date({name: facts[name] for name in changed}, now)
            sentence = _(
                "Nothing was done, since this changed after the page was opened: {what}. "
                "The page is now up to date. Check it, and send it again."
            )
            raise Refusal(sentence, what=", ".join(map(self._label, changed)))

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "shown":
            return msgspec.json.encode(_digests(self._facts_drawn)).decode()
        if field_name in self._facts_drawn:
            return self._facts_drawn[field_name]
        return super().get_initial_for_field(field, field_name)

    @cached_property
    def _facts_drawn(self) -> Facts:
        return self.facts()

    def _bring_up_to_date(self, changed: Facts, digests: dict[str, str]) -> None:
        """Whatever else was typed stays."""
        data = QueryDict(mutable=True)
        data.update(self.data)
        data["shown"] = msgspec.json.encode(digests).decode()
        for name in changed.keys() & self.fields.keys():
            value = self.fields[name].prepare_value(changed[name])
            data.setlist(name, value if isinstance(value, list) else [value])
        self.data = data

    def _label(self, name: str) -> str:
        return str(self.fields[name].label if name in self.fields else name).lower()


def _digests(facts: Facts) -> dict[str, str]:
    """Keyed, so that a fact need not be one that the reader may see."""
    encode = msgspec.json.Encoder(enc_hook=str, order="sorted").encode
    return {name: salted_hmac("shown", encode(it)).hexdigest()[:12] for name, it in facts.items()}
