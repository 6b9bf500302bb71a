// The key map: a picture of a number pad that says what each key does now, and can be touched.

import { element, setText } from "../table/elements.js";
import { word } from "../table/words.js";

const INPUT_MODES = { text: "text", amount: "none", number: "none", pin: "none" };

/** For a style sheet that shrinks a name until no word of it need break. */
function fitLongestWord(target, text) {
  const lengths = text.split(/\s/).map((each) => each.length);
  target.style.setProperty("--letters", Math.max(1, ...lengths));
}

const capOf = (name) => (name === "Space" ? word("space") : name);
export const keyCap = (name) => element("kbd", {}, capOf(name));

class PadButton {
  #button;
  #parts;
  #drawn = "";

  constructor(button) {
    this.#button = button;
    this.#parts = ["label", "note", "letter"].map((name) => button.querySelector(`.key-${name}`));
  }

  /** @param {Partial<Key>} key */
  draw({ label, note, letter, isIdle, isLarge, isSuggested } = {}) {
    const texts = [label, note, capOf(letter)].map((text) => text || "");
    const looks = { blank: !label, idle: isIdle, large: isLarge, suggested: isSuggested };
    const classes = Object.keys(looks).flatMap((look) => (looks[look] ? `is-${look}` : []));
    const drawn = JSON.stringify([texts, classes]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.#button.className = classes.join(" ");
    for (const [index, part] of this.#parts.entries()) setText(part, texts[index]);
    fitLongestWord(this.#parts[0], texts[0]);
  }
}

export class Pad {
  #title;
  #input;
  #buttons;
  #field = null;

  constructor(root) {
    this.#title = root.querySelector(".pad-title");
    this.#input = root.querySelector(".pad-field");
    const buttons = [...root.querySelectorAll("button")];
    this.#buttons = new Map(buttons.map((each) => [each.dataset.key, new PadButton(each)]));
    // An on-screen keyboard and a paste change the field with no key of their own.
    this.#input.addEventListener("input", () => {
      this.#field.value = this.#input.value;
    });
  }

  /**
   * The buttons last for the page's life and are never disabled, since a touch may run ahead of
   * their labels just as a key may.
   * @param {Panel} panel
   */
  draw({ title, keys, field }, isStopped) {
    setText(this.#title, title);
    for (const [pad, button] of this.#buttons) {
      const isTyped =
        field && !isStopped && (/\d/.test(pad) || (pad === "." && field.kind === "amount"));
      button.draw(isTyped ? { label: pad, isLarge: true } : keys.find((each) => each.pad === pad));
    }
    this.#drawField(field);
  }

  #drawField(field) {
    const input = this.#input;
    this.#field = field;
    input.hidden = !field;
    if (input.value !== (field?.value ?? "")) input.value = field?.value ?? "";
    if (!field) return;
    input.type = field.kind === "pin" ? "password" : "text";
    input.inputMode = INPUT_MODES[field.kind];
    input.focus();
  }
}
