// An amount in whole chips, set by a slider or by the two keys beside it.

import { money, toCents, toDecimal } from "../table/formats.js";
import { seat } from "./seat.js";

export class AmountSlider {
  /** @param {HTMLElement} root From the template seat/amount_slider.html. */
  constructor(root) {
    this.root = root;
    this.input = root.querySelector("input");
    this.less = root.querySelector("button");
    this.more = root.querySelectorAll("button")[1];
    this.less.addEventListener("click", () => this.#nudge(-1));
    this.more.addEventListener("click", () => this.#nudge(1));
    this.input.addEventListener("input", () => seat.redraw());
  }

  get cents() {
    return this.input.valueAsNumber;
  }

  /** From one chip up to `most` cents. It moves to `start`, if that is given. */
  draw(most, start) {
    const unit = toCents(seat.view.limits.smallest_chip);
    Object.assign(this.input, { min: unit, max: most, step: unit });
    if (start) this.input.value = start;
    this.input.ariaValueText = money(toDecimal(this.cents));
    this.less.disabled = this.cents <= unit;
    this.more.disabled = this.cents >= most;
  }

  #nudge(steps) {
    this.input.stepUp(steps);
    seat.redraw();
  }
}
