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

#: Each is keyed by a label for the reader, or by the name of the field that starts with it.
Facts = Mapping[str, Any]


class CurrentForm(forms.Form):
    shown = forms.CharField(required=False, widget=forms.HiddenInput)

    def facts(self) -> Facts:
        """What the reader relies on, read afresh from the database."""
        raise NotImplementedError

    def check_current(self) -> None:
        """Refuse the form unless its page showed every fact as it is now. Needs the lock."""
        facts, shown = self.facts(), self._digests_sent()
        changed = {name: it for name, it in facts.items() if shown.get(name) != _digest(it)}
        if changed:
            self.bring_up_to_date(changed)
            sentence = _(
                "Nothing was done, since this changed after the page was opened: {what}. "
                "The page is now up to date. Check it, and send it again."
            )
            raise Refusal(sentence, what=", ".join(map(self._label, changed)))

    def bring_up_to_date(self, facts: Facts) -> None:
        """Put these facts into the form that was sent, and keep whatever else was typed."""
        data = QueryDict(mutable=True)
        data.update(self.data)
        data["shown"] = _with_digests(self._digests_sent(), facts)
        for name in facts.keys() & self.fields.keys():
            value = self.fields[name].prepare_value(facts[name])
            data.setlist(name, value if isinstance(value, list) else [value])
        self.data = data

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "shown":
            return _with_digests({}, self._facts_drawn)
        if field_name in self._facts_drawn:
            return self._facts_drawn[field_name]
        return super().get_initial_for_field(field, field_name)

    @cached_property
    def _facts_drawn(self) -> Facts:
        return self.facts()

    def _digests_sent(self) -> dict[str, str]:
        try:
            return msgspec.json.decode(self.data.get("shown", ""), type=dict[str, str])
        except msgspec.MsgspecError:
            return {}

    def _label(self, name: str) -> str:
        return str(self.fields[name].label if name in self.fields else name).lower()


def _with_digests(others: dict[str, str], facts: Facts) -> str:
    return msgspec.json.encode(others | {name: _digest(it) for name, it in facts.items()}).decode()


def _digest(fact: Any) -> str:
    """Digest a fact with the secret key, so that the page cannot reveal a hidden value."""
    encoded = msgspec.json.encode(fact, enc_hook=str, order="sorted")
    return salted_hmac("shown", encoded).hexdigest()[:12]
