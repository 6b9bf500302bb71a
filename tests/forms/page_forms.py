"""Reads the forms on a page, as a browser does."""

from html.parser import HTMLParser


class Forms(HTMLParser):
    """What a browser would send for each of a page's forms that post."""

    def __init__(self, page):
        super().__init__()
        self.found, self._fields, self._open = [], {}, None
        self.feed(page.content.decode())

    def handle_starttag(self, tag, attributes):
        it = dict(attributes)
        if tag == "form":
            self._fields = {}
            if it.get("method") == "post":
                self.found.append((it.get("action", "").partition("#")[0], self._fields))
        elif tag in ("select", "textarea"):
            self._open = (tag, it.get("name"))
        elif tag == "option" and ("selected" in it or self._open[1] not in self._fields):
            self._fields[self._open[1]] = it["value"]
        elif tag == "input" and ("checked" in it or it.get("type") not in ("checkbox", "radio")):
            self._fields[it.get("name")] = it.get("value", "on" if "checked" in it else "")

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self._fields[self._open[1]], self._open = data.strip(), None


def own_form(page, action=""):
    """The fields of the one form that posts to the page itself, or to `action`."""
    (fields,) = [fields for to, fields in Forms(page).found if to in ("", action)]
    return fields
