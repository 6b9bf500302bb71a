// A mode is a function from the table's view to a panel (types/console.d.ts). The panel's keys are
// all that the console will do. They are drawn as the key map, which is also the touch pad, so the
// three ways of working cannot drift apart.

import { word } from "../table/words.js";
import { boxesOf } from "./slots.js";

/** @type {(pad: string | null, label: string, act: Act, extras?: Partial<Key>) => Key} */
export const key = (pad, label, act, extras = {}) => ({ pad, label, act, means: label, ...extras });

/** @type {(command: Command) => Act} */
export const send = (command) => (session) => session.send(command);
/** @type {(mode: Mode) => Act} */
export const open = (mode) => (session) => session.open(mode);

/** @param {boolean} isSuggested */
export const callKey = (isSuggested) =>
  key("9", word("call"), send({ type: "call" }), { letter: "C", isSuggested });

/** @type {(box: number, act: Act, extras?: Partial<Key>) => Key} */
export const boxKey = (box, act, extras) => key(String(box), word("box", { box }), act, extras);

/**
 * A mode that asks which box.
 * @type {(title: string, choose: (box: number) => Act, boxes?: typeof boxesOf) => Mode}
 */
export const whichBox =
  (title, choose, boxes = boxesOf) =>
  (view) => ({
    title: word("which_box", { title }),
    keys: boxes(view).map((box) => boxKey(box, choose(box))),
  });

/**
 * A mode that takes typing. What was typed stays through a refusal.
 * @param {object} asked
 * @param {string | ((view: View) => string)} asked.title
 * @param {Field["kind"]} asked.kind
 * @param {(typed: string) => Act} asked.submit
 * @param {string} [asked.label]
 * @param {boolean} [asked.isOptional]
 * @param {(view: View) => Key[]} [asked.more] Further keys.
 * @returns {Mode}
 */
export function typing({ title, kind, submit, label = word("ok"), isOptional, more = () => [] }) {
  const field = { kind, value: "" };
  const enter = (session) => {
    const typed = field.value.trim();
    if (!typed && !isOptional) return session.refuse(word("type_first"));
    if (kind === "pin") field.value = "";
    return submit(typed)(session);
  };
  return (view) => ({
    title: typeof title === "function" ? title(view) : title,
    field,
    keys: [key("Enter", label, enter), ...more(view)],
  });
}

/**
 * Keeps `mode` open for as long as `holds(view)`.
 * @type {(holds: (view: View) => unknown, mode: Mode) => Mode}
 */
export const during = (holds, mode) => (view) => (holds(view) ? mode(view) : null);
