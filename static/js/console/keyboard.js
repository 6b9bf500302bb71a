// Turns a physical key into a press.

// By position, so that Num Lock and the keyboard's language make no difference.
const NUMBER_PAD = {
  NumpadAdd: "+",
  NumpadSubtract: "-",
  NumpadMultiply: "*",
  NumpadDivide: "/",
  NumpadDecimal: ".",
  NumpadComma: ".",
  NumpadEnter: "Enter",
};
// A laptop needs Shift for + and *.
const TWINS = { "=": "+", " ": "Space" };
const NAMED = ["Enter", "Escape", "Backspace", "ArrowLeft", "ArrowRight"];
const NOT_LATIN = /^(?:(?![\p{Script=Latin}\p{Script=Common}])[\p{Letter}\p{Mark}])+$/u;
const SIGNS = { Minus: "-", Equal: "+", Period: ".", Slash: "/" };

export const padPress = (name) => ({ name, character: /^[\d.]$/.test(name) ? name : "" });

function pressOf({ code, key }) {
  const onPad = NUMBER_PAD[code] ?? /^Numpad(\d)$/.exec(code)?.[1];
  if (onPad) return padPress(onPad);
  // A keyboard for another script also has the Latin keys printed on it, in their American places.
  const printed = NOT_LATIN.test(key) && (SIGNS[code] ?? /^Key(.)$/.exec(code)?.[1]);
  if (printed) return { name: printed, character: key };
  const character = key.length === 1 ? key : "";
  if (!(character || NAMED.includes(key))) return null;
  // On a French keyboard the top row gives digits only with Shift.
  const digit = !/[\d*+=/.]/.test(key) && /^Digit(\d)$/.exec(code)?.[1];
  return { name: digit || (TWINS[key] ?? (character.toUpperCase() || key)), character };
}

/** @param {(press: Press) => void} onPress */
export function listenToKeys(onPress) {
  document.addEventListener("keydown", (event) => {
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !hasAltGr(event);
    const isForAControl = ["Enter", " "].includes(event.key) && event.target.closest("a, button");
    const press = !isShortcut && !isForAControl && !event.isComposing && pressOf(event);
    if (!press) return;
    event.preventDefault();
    // A key held down must not stand every hand at the table.
    if (!event.repeat) onPress({ ...press, at: event.timeStamp });
  });
}

const hasAltGr = (event) => event.getModifierState("AltGraph");
