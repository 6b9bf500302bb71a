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
