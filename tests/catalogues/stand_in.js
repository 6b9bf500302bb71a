// Run before a screen's own scripts. It stands in for the server's socket and answers, so that a
// tour can show any view at once, and gives the tours what they have in common.

window.WebSocket = class {
  static OPEN = 1;
  readyState = 1;
  constructor() {
    window.socket = this;
    this.send("ping");
  }
  tell(message) {
    this.onmessage({ data: JSON.stringify(message) });
  }
  send(text) {
    const answer =
      text === "ping" ? { pong: Date.now() / 1000, current: true } : { id: JSON.parse(text).id };
    queueMicrotask(() => this.tell(answer));
  }
};

window.tour = {
  faults: new Set(),
  /** All that has been on the screen, or has named something on it. */
  seen: new Set(),

  /** With no font for them, all characters are drawn as the same box. */
  hasChineseGlyphs() {
    const [one, another] = [..."要牌"].map((character) => {
      const canvas = document.createElement("canvas");
      canvas.getContext("2d").fillText(character, 10, 20);
      return canvas.toDataURL();
    });
    return one !== another;
  },

  /** Shows a copy of a view, after `change` has altered it. */
  show(view, change = () => {}) {
    const copy = structuredClone(view);
    change(copy);
    window.socket.tell({ view: copy });
  },

  async check(scene) {
    for (const fault of await window.layoutFaults()) tour.faults.add(`${scene}: ${fault}`);
    tour.read();
  },

  read() {
    for (const each of document.body.querySelectorAll("*")) {
      const { left, right } = each.getBoundingClientRect();
      if (!each.checkVisibility() || right < 0 || left > innerWidth) continue;
      const texts = [...each.childNodes].map(
        (node) => node.nodeType === Node.TEXT_NODE && node.data,
      );
      // A language's own name is in that language.
      if (each.closest("body [lang]")) continue;
      const added = ["::before", "::after"].map(
        (it) => getComputedStyle(each, it).content.match(/"(.*)"/)?.[1],
      );
      for (const text of [...texts, ...added, each.ariaLabel, each.title])
        if (text) tour.seen.add(text.trim());
    }
  },

  /** A button rests for a moment after it appears or acts. */
  async press(selector) {
    const button = document.querySelector(selector);
    if (!button.checkVisibility()) throw new Error(`${selector} is not shown.`);
    do await new Promise(requestAnimationFrame);
    while (button.ariaDisabled);
    button.click();
  },

  async until(selector) {
    const giveUpAt = performance.now() + 60_000;
    while (!document.querySelector(selector)?.checkVisibility()) {
      if (performance.now() > giveUpAt) throw new Error(`${selector} was never shown.`);
      await new Promise(requestAnimationFrame);
    }
  },

  async checkBanners() {
    const shown = [...document.querySelectorAll("[data-when-link], .link-unanswered")];
    for (const banner of document.querySelectorAll("[data-when-link]")) {
      for (const each of shown) each.hidden = !banner.contains(each);
      const { width, bottom } = banner.getBoundingClientRect();
      if (banner.scrollWidth > Math.ceil(width) || bottom > innerHeight / 4) {
        tour.faults.add(`banner: too large: ${banner.innerText}`);
      }
      tour.read();
    }
    for (const each of shown) each.hidden = true;
  },
};
