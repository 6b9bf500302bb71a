"""The settings for dealers' breaks."""

from django import forms
from django.utils.translation import gettext_lazy as _

from tables.office.house_rules import IntegerOrOff


class DealerBreakFields(forms.Form):
    dealer_break_after_minutes = IntegerOrOff(
        label=_("A break is due after"),
        help_text=_("Minutes of dealing, such as 60. Empty for no alert."),
        min_value=10,
        max_value=720,
    )
    dealer_break_minutes = forms.IntegerField(
        label=_("The shortest break"),
        help_text=_("Minutes away from every table. A shorter absence is no break."),
        min_value=1,
        max_value=120,
    )
