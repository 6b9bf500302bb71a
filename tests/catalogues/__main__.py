"""Brings tables/locale up to date with the source, compiles it, and lists what is left to do."""

import django

django.setup()

from tests.catalogues.faults import faults_in  # noqa: E402
from tests.catalogues.files import TRANSLATED, refresh  # noqa: E402
from tests.catalogues.sentences import players_sentences  # noqa: E402

sentences = players_sentences()
for language in TRANSLATED:
    for fault in faults_in(refresh(language, sentences), sentences):
        print(f"{language}: {fault}")
