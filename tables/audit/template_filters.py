"""Template filters of the auditor's pages."""

from django import template

from tables.wording.rounds import signed_text

register = template.Library()
register.filter("signed", signed_text)
