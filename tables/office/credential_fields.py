"""Fields for choosing a password or a PIN. Empty means no change."""

from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _


class NewPasswordField(forms.CharField):
    widget = forms.PasswordInput({"autocomplete": "new-password"}, render_value=True)

    def __init__(self, *, is_repeat: bool = False, **options: Any) -> None:
        super().__init__(required=False, strip=False, **options)
        if not is_repeat:
            self.help_text = _("8 characters or more, and not a common one.")
            self.validators.append(validate_password)


class NewPinField(forms.CharField):
    widget = forms.PasswordInput(
        {"autocomplete": "new-password", "inputmode": "numeric"}, render_value=True
    )

    def __init__(self, *, is_repeat: bool = False, **options: Any) -> None:
        super().__init__(required=False, **options)
        if not is_repeat:
            self.help_text = _("4 to 8 digits.")
            self.validators.append(RegexValidator(r"\A[0-9]{4,8}\Z", _("A PIN is 4 to 8 digits.")))
