// Ways to draw that leave an unchanged part of the page alone, so that it is not styled again.

export const setHidden = (target, isHidden) => target.toggleAttribute("hidden", Boolean(isHidden));

/** Returns whether the value is new. */
export function setData(target, name, value) {
  const isNew = target.dataset[name] !== String(value);
  if (isNew) target.dataset[name] = value;
  return isNew;
}
