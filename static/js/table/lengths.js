// For working sizes out without asking the browser to lay anything out.

const pen = document.createElement("canvas").getContext("2d");
const { fontFamily } = getComputedStyle(document.body);
const widths = new Map();

/** A line's width in em. Figures are all of one width, so few lines are ever measured. */
export function widthInEm(text, weight = "normal") {
  const shape = (text || "").replace(/\d/g, "0");
  const key = `${weight} ${shape}`;
  if (!widths.has(key)) {
    pen.font = `${weight} 100px ${fontFamily}`;
    widths.set(key, pen.measureText(shape).width / 100);
  }
  return widths.get(key);
}

/** @type {(values: number[]) => number} */
export const sum = (values) => values.reduce((total, each) => total + each, 0);
/** @type {(values: number[]) => number} */
export const most = (values) => Math.max(0, ...values);
