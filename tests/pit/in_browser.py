"""A member of staff at the pit's pages, in a real browser."""

from playwright.sync_api import expect

from casino.demo.credentials import PASSWORD, PIN
from tests.accessibility import serious_faults
from tests.play.screens.dealing_at_console import AtTheKeyMap

TABLET = (768, 1024)


class AtPages(AtTheKeyMap):
    def __init__(self, page, casino):
        self.page, self.casino, self.checked = page, casino, set()

    @classmethod
    def signed_in(cls, browser, casino, username, size=TABLET):
        """In a browser of their own."""
        page = browser.new_page(viewport={"width": size[0], "height": size[1]})
        page.goto(f"{casino.url}/sign-in")
        person = cls(page, casino)
        person.type({"Username": username, "Password": PASSWORD})
        person.press("Sign in")
        return person

    def press(self, name):
        links = self.page.get_by_role("link", name=name, exact=True)
        links.or_(self.page.get_by_role("button", name=name, exact=True)).first.click()

    def open_table(self, action=None, code="T1"):
        self.page.goto(f"{self.casino.url}/pit/tables/{code}/")
        if action:
            self.press(action)

    def type(self, fields):
        for label, text in fields.items():
            self.page.get_by_label(label, exact=True).fill(text)

    def sign(self, button, fields):
        self.type(fields | {"Badge number": "1", "PIN": PIN})
        self.press(button)

    def sees(self, text, on=None):
        """`on` names a page, which is checked for accessibility the first time."""
        expect(self.page.locator("main")).to_contain_text(text)
        if on and on not in self.checked:
            self.checked.add(on)
            expect(self.page.locator("[data-needs-link]:disabled")).to_have_count(0)
            assert not (faults := serious_faults(self.page)), (on, faults)
            assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), on
