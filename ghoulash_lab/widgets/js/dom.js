// Small helpers for building elements. Text always goes in as text, never as markup.

export const isTouch = () => matchMedia("(pointer: coarse)").matches;

// A label may end with its key in brackets, which means nothing on a touch screen.
export function keyless(label) {
  return isTouch() ? label.replace(/ \([^)]{1,8}\)(\..*)?$/, "") : label;
}

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== false) element.setAttribute(name, ["title", "placeholder"].includes(name) && value ? keyless(value) : value);
  }
  element.append(...children);
  return element;
}

export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", class: "gl-button", onclick, ...attributes }, label);
}

// The second click of a double click would land on whatever the first one brought up.
export function once(action) {
  return (event) => event.detail < 2 && action();
}

export function glyph(path) {
  return svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: path }));
}

// A live region speaks again whenever its text is set, even to the same words.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Setting an attribute to what it already is still has the browser work out styles again.
export function setAttribute(element, name, value) {
  if (value === undefined) element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
}
