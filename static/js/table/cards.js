// Playing cards, drawn from the shapes in table/felt_parts.html.

import { element } from "./elements.js";
import { word } from "./words.js";

const SVG = "http://www.w3.org/2000/svg";

function shape(tag, attributes, ...children) {
  const built = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) built.setAttribute(name, value);
  built.append(...children);
  return built;
}

const stamp = (id, x, y, size) => shape("use", { href: `#${id}`, x, y, width: size, height: size });

function face(rank, suit) {
  const isTen = rank === "T";
  const squeezed = isTen ? { textLength: 18, lengthAdjust: "spacingAndGlyphs" } : {};
  const index = [
    shape("text", { x: 11, y: 19, ...squeezed }, isTen ? "10" : rank),
    stamp(`suit-${suit}`, 3.5, 23, 15),
  ];
  return "JQK".includes(rank)
    ? [...index, shape("use", { href: `#court-${rank}` })]
    : [...index, stamp(`suit-${suit}`, 21.5, 40, 26)];
}

/** card("8S"), or card(null) for one that is face down. Its width is 3.5em. */
export function card(code) {
  const [rank, suit] = code ?? "";
  const rankName = code && ("ATJQK".includes(rank) ? word(`rank_${rank}`) : rank);
  const name = code ? word(`suit_${suit}`, { rank: rankName }) : word("face_down");
  const parts = code ? face(rank, suit) : [shape("use", { href: "#card-back" })];
  return element(
    "span",
    { class: "playing-card", role: "img", "aria-label": name, "data-card": code ?? "down" },
    shape("svg", { viewBox: "0 0 50 70", "aria-hidden": "true" }, ...parts),
  );
}
