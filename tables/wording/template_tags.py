"""Template tags for the markup that many pages repeat. Every template has them."""

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from tables.wording.glossary import terms_in

register = template.Library()


@register.simple_tag
def styles(*names: str) -> SafeString:
    addresses = ([static(f"css/{name}.css")] for name in names)
    return format_html_join("", '<link rel="stylesheet" href="{}">', addresses)


@register.simple_tag
def script(name: str) -> SafeString:
    return format_html('<script type="module" src="{}"></script>', static(f"js/{name}.js"))


@register.simple_tag
def headings(*labels: str) -> SafeString:
    return format_html_join("", '<th scope="col">{}</th>', zip(labels))


@register.simple_tag
def number_headings(*labels: str) -> SafeString:
    return format_html_join("", '<th scope="col" class="number">{}</th>', zip(labels))


@register.simple_tag
def meanings(*labels: str) -> SafeString:
    """Explain the kinds of win that these labels name."""
    terms = format_html_join(" ", "<b>{}:</b> {}", terms_in(labels))
    return terms and format_html('<p class="muted meanings">{}</p>', terms)


@register.simple_block_tag
def panel(content: SafeString, title: str, scrolls: bool = False) -> SafeString:
    kind = SafeString('class="panel scrolls" tabindex="0"' if scrolls else 'class="panel"')
    section = '<section {0} aria-label="{1}"><h2>{1}</h2>{2}</section>'
    return format_html(section, kind, title, content)


@register.simple_block_tag
def wide_table(content: SafeString, label: str, frame: str = "") -> SafeString:
    """A table that scrolls sideways, by keyboard too. `frame` is a class for the box around it."""
    box = '<div class="{}" tabindex="0" role="region" aria-label="{}"><table>{}</table></div>'
    return format_html(box, f"{frame} scrolls".strip(), label, content)


@register.simple_tag(takes_context=True)
def menu_link(context: template.Context, name: str, label: str, under: str = "") -> SafeString:
    """A link that is marked on its own page, and on those under its address or under `under`."""
    address, here = reverse(name), context["request"].path
    if here == address or here.startswith(under or address):
        return format_html('<a href="{}" aria-current="page">{}</a>', address, label)
    return format_html('<a href="{}">{}</a>', address, label)
