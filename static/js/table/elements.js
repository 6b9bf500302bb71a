/** Builds an element. Children are nodes or plain text, never markup; falsy ones are left out. */
export function element(tag, attributes = {}, ...children) {
  const built = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) built.setAttribute(name, value === true ? "" : value);
  }
  built.append(...children.flat().filter(Boolean));
  return built;
}

/** Leaves equal text alone, so that a screen reader does not announce it again. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

export const byId = (id) => document.getElementById(id);

/** Leaves an equal value alone, so that nothing is restyled. Returns whether the value is new. */
export function setAttribute(target, name, value) {
  const isNew = target.getAttribute(name) !== String(value);
  if (isNew) target.setAttribute(name, value);
  return isNew;
}

export const setHidden = (target, isHidden) => target.toggleAttribute("hidden", Boolean(isHidden));

/**
 * Makes `target` like `wanted`, which it uses up, and returns whichever is then in the page. What is
 * equal is left alone, so it is not drawn again, and keeps the focus and a finger that is on it.
 */
export function patch(target, wanted) {
  if (target.nodeName !== wanted.nodeName) {
    target.replaceWith(wanted);
    return wanted;
  }
  if (target.nodeType !== Node.ELEMENT_NODE) setText(target, wanted.data);
  else if (!target.isEqualNode(wanted)) {
    for (const name of target.getAttributeNames()) {
      if (!wanted.hasAttribute(name)) target.removeAttribute(name);
    }
    for (const { name, value } of wanted.attributes) setAttribute(target, name, value);
    patchChildren(target, [...wanted.childNodes]);
  }
  return target;
}

export function patchChildren(target, wanted) {
  const children = [...target.childNodes];
  for (const extra of children.slice(wanted.length)) extra.remove();
  for (const [index, child] of wanted.entries()) {
    if (children[index]) patch(children[index], child);
    else target.append(child);
  }
}
