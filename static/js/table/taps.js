// A control that has just appeared under a finger, or has just acted, takes no tap.
//
// This holds for every button of a page that imports it. Two attributes tell it more:
//   data-repeats: on or around buttons that are rightly tapped again and again, such as a circle.
//   data-about:   around buttons that stay in place while their subject changes. With a new value
//                 they count as having just appeared.

const REST_MS = 500;

/** For each button, how many reasons it has to rest. */
const rests = new WeakMap();
let shown = new Map(shownNow());
let touched = null;
let acting = [];

/** Rests `buttons` until a moment after `done`. */
async function rest(buttons, done) {
  const count = (change) => {
    for (const button of buttons) {
      rests.set(button, (rests.get(button) ?? 0) + change);
      button.ariaDisabled = rests.get(button) ? "true" : null;
    }
  };
  count(1);
  await Promise.allSettled([done]);
  setTimeout(count, REST_MS, -1);
}

/** The button that is acting has not finished until `done` has, however slow the link. */
export function restUntil(done) {
  rest(acting, done);
}

/** @returns {[Element, string][]} */
function shownNow() {
  return [...document.querySelectorAll("button")]
    .filter((button) => button.getClientRects().length && !button.closest("[inert]"))
    .map((button) => [button, button.closest("[data-about]")?.dataset.about ?? ""]);
}

function restNewcomers() {
  const before = shown;
  shown = new Map(shownNow());
  rest([...shown.keys()].filter((button) => before.get(button) !== shown.get(button)));
}

/** A tap begins when the finger comes down, perhaps on something that has since gone. */
function noteTouch({ target }) {
  const button = target.closest("button");
  touched = rests.get(button) ? null : button;
}

/** @param {MouseEvent} event */
function judge(event) {
  const button = event.target.closest("button");
  acting = [];
  if (!button) return;
  const isByFinger = event.detail > 0;
  if (rests.get(button) || (isByFinger && button !== touched)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (!button.closest("[data-repeats]")) {
    // One answer to a question rests them all.
    acting = [...(button.closest(".choices")?.querySelectorAll("button") ?? [button])];
    rest(acting);
  }
}

document.addEventListener("pointerdown", noteTouch, { capture: true });
document.addEventListener("click", judge, { capture: true });
new MutationObserver(restNewcomers).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["hidden", "inert", "data-about"],
});
