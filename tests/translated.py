from django.utils import translation


def translated(language, english, **values):
    """What the catalogue says, so that a test outlasts a better translation."""
    with translation.override(language):
        words = translation.gettext(english)
    assert words != english, f"{language} has nothing for {english}"
    return words.format(**values)
