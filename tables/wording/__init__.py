"""Amounts, settings and findings as text, in the casino's language, locale and currency."""
