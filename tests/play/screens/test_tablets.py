"""What a tablet or a foreign keyboard does differently, acted out in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.play.screens.dealing_at_console import Dealer, Floor

#: As in Safari, sound and a wake lock are refused unless they are first asked for in a gesture.
LIKE_SAFARI = """
    const isInAGesture = () => ["touchend", "click", "keydown"].includes(window.event?.type);
    const count = (name, change) => {
        const { dataset } = document.documentElement;
        dataset[name] = Number(dataset[name] ?? 0) + change;
    };

    let [maySound, isRunning] = [false, false];
    Object.defineProperty(BaseAudioContext.prototype, "state", {
        get: () => (isRunning ? "running" : "suspended"),
    });
    AudioContext.prototype.resume = async () => { isRunning = maySound ||= isInAGesture(); };
    OscillatorNode.prototype.start = () => isRunning && count("tones", 1);
    OscillatorNode.prototype.stop = () => {};

    let [mayLock, lock] = [false, null];
    WakeLock.prototype.request = async () => {
        if (!(mayLock ||= isInAGesture())) throw new DOMException("", "NotAllowedError");
        count("locks", 1);
        return (lock = new EventTarget());
    };

    window.hide = () => {
        isRunning = false;
        count("locks", -1);
        lock.dispatchEvent(new Event("release"));
    };
"""
PRESSES_OF = """async (keys) => {
    const { listenToKeys } = await import(new URL("keyboard.js", document.scripts[0].src));
    const presses = [];
    listenToKeys(({ name, character }) => presses.push([name, character]));
    for (const [code, key] of keys)
        document.body.dispatchEvent(new KeyboardEvent("keydown", { code, key, bubbles: true }));
    return presses;
}"""


@pytest.fixture(scope="module")
def floor(tmp_path_factory):
    with Floor(tmp_path_factory.mktemp("floor")) as floor:
        yield floor.stock(chip=(2, "free_bet", {}))


def like_safari(page):
    page.add_init_script(LIKE_SAFARI)


def hide_and_show(page):
    page.evaluate("hide()")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


@pytest.mark.parametrize("screen", [("dealer", "T1"), ("seat", "T1", 1), ("sign", "T1"), ("pit",)])
def test_a_live_screen_stays_awake_from_its_first_touch_and_after_it_was_hidden(
    floor, new_page, screen
):
    page = new_page("about:blank")
    like_safari(page)
    page.goto(floor.screen(*screen))
    root = page.locator("html")
    expect(root).to_have_attribute("data-link", "live")
    page.mouse.dblclick(1, 1)
    expect(root).to_have_attribute("data-locks", "1")
    hide_and_show(page)
    expect(root).to_have_attribute("data-locks", "1")


def test_the_console_sounds_long_after_its_only_touch(floor, new_page):
    dealer = Dealer(floor, new_page, "chip", prepare=like_safari)
    dealer.page.mouse.click(1, 1)
    hide_and_show(dealer.page)
    dealer.deal("5S")
    expect(dealer.page.locator("html")).to_have_attribute("data-tones", "1")


def test_a_key_counts_as_what_is_printed_on_it_and_types_its_own_letter(floor, new_page):
    keys = {
        "Russian": ("KeyS", "ы", "S"),
        "Russian, with Shift": ("KeyH", "Р", "H"),
        "Russian full stop": ("Period", "ю", "."),
        "Greek": ("KeyD", "δ", "D"),
        "Arabic, two letters": ("KeyB", "لا", "B"),
        "Hindi vowel sign": ("KeyS", "े", "S"),
        "Thai top row": ("Digit5", "ถ", "5"),
        "French": ("KeyQ", "a", "A"),
        "French comma": ("KeyM", ",", ","),
        "French top row": ("Digit2", "é", "2"),
        "Dvorak": ("KeyH", "d", "D"),
        "Dvorak full stop": ("KeyE", ".", "."),
        "Turkish F": ("KeyE", "ğ", "Ğ"),
    }.values()
    page = Dealer(floor, new_page, "chip").page
    presses = page.evaluate(PRESSES_OF, [[code, key] for code, key, _name in keys])
    assert presses == [[name, key] for _code, key, name in keys]
