"""What a page shows while the server has not answered, in a real browser."""

from playwright.sync_api import expect

# A page that is being left answers no question, so it has to speak up by itself.
SAY_WHEN_SHOWN = """notice => new MutationObserver(() => notice.hidden || console.log("shown"))
    .observe(notice, { attributes: true })"""


def test_a_slow_link_or_form_says_so_until_its_file_has_come(casino, new_page):
    casino.start_demo("--tables", 1, "--robots", 0)
    page = new_page(casino.screen("audit"))
    page.goto(f"{casino.url}/audit/proof/")
    notice, held = page.locator("#waiting"), []
    notice.evaluate(SAY_WHEN_SHOWN)
    page.route("**/audit/proof/{public_key.pem,bundle}", lambda route: held.append(route))

    for role, name in (("link", "Download public key"), ("button", "Download bundle")):
        expect(notice).to_be_hidden()
        with page.expect_download(timeout=60_000):
            with page.expect_console_message(lambda it: it.text == "shown" and bool(held)):
                page.get_by_role(role, name=name).click(no_wait_after=True)
            held.pop().continue_()
    expect(notice).to_be_hidden()
