// The key map: a picture of a number pad that says what each key does now, and can be touched.

import { element, setText } from "../table/elements.js";
import { fitLongestWord } from "../table/fitting.js";
import { word } from "../table/words.js";

const INPUT_MODES = { text: "text", amount: "none", number: "none", pin: "none" };

export const keyCap = (name) => element("kbd", {}, name === "Space" ? word("space") : name);

export class Pad {
  #title;
  #input;
  #buttons;
  #field = null;

  constructor(root) {
    this.#title = root.querySelector(".pad-title");
    this.#input = root.querySelector(".pad-field");
    this.#buttons = root.querySelectorAll("[data-key]");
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
    for (const button of this.#buttons) {
      const pad = button.dataset.key;
      const isTyped =
        field && !isStopped && (/\d/.test(pad) || (pad === "." && field.kind === "amount"));
      /** @type {Partial<Key>} */
      const key = isTyped ? { label: pad, isLarge: true } : keys.find((each) => each.pad === pad);
      button.classList.toggle("is-blank", !key?.label);
      button.classList.toggle("is-idle", Boolean(key?.isIdle));
      button.classList.toggle("is-large", Boolean(key?.isLarge));
      button.classList.toggle("is-suggested", Boolean(key?.isSuggested));
      setText(button.querySelector(".key-label"), key?.label ?? "");
      fitLongestWord(button, key?.label ?? "");
      setText(button.querySelector(".key-note"), key?.note ?? "");
      setText(
        button.querySelector(".key-letter"),
        key?.letter ? keyCap(key.letter).textContent : "",
      );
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
