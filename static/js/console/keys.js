// A mode is a function from the table's view to a panel, or to null once its moment has passed:
//
//   {title, keys, hint?, field?, list?, box?, showsRequest?}
//
// The panel's keys are all that the console will do. They are drawn as the key map, which is also
// the touch pad, so the three ways of working cannot drift apart.

import { word } from "../table/words.js";

/**
 * pad:         its place on the number pad, or null for a key that only a letter reaches.
 * act:         takes the Session.
 * letter:      the same on a laptop.
 * note:        small print under the label.
 * isSuggested: shown beside the prompt, as a likely next step.
 * isIdle:      drawn dim, though it still works, and the table says why not.
 */
export const key = (pad, label, act, extras = {}) => ({ pad, label, act, ...extras });

export const send = (command) => (session) => session.send(command);
export const open = (mode) => (session) => session.open(mode);

export const boxesOf = (view) => Array.from({ length: view.box_count }, (_, index) => index + 1);

/** A mode that asks which box. `choose` gives the act for a box. */
export const whichBox =
  (title, choose, boxes = boxesOf) =>
  (view) => ({
    title: word("which_box", { title }),
    keys: boxes(view).map((box) => key(String(box), word("box", { box }), choose(box, view))),
  });

/**
 * A mode that takes typing. `kind` is "amount", "number", "pin" or "text". What was typed stays
 * through a refusal. `more` gives further keys.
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
    title: typeof title === "function" ? title() : title,
    field,
    keys: [key("Enter", label, enter), ...more(view)],
  });
}

/** `mode`, for as long as `holds(view)`. */
export const during = (holds, mode) => (view) => (holds(view) ? mode(view) : null);
