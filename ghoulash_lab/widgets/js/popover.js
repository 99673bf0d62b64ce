// A button that opens a small panel. Esc, or a click anywhere else, closes it.
import { button, html } from "./dom.js";

export class Popover {
  constructor(label, title, ...children) {
    this.panel = html("div", { class: "gl-popover", role: "group", "aria-label": title, tabindex: -1 }, ...children);
    this.opener = button(label, () => this.open(this.panel.hidden), { title });
    this.element = html("div", { class: "gl-anchor" }, this.opener, this.panel);
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.open(false));
    // Not when the window loses the focus, as it does while an address is pasted into OBS.
    this.element.addEventListener("focusout", ({ relatedTarget }) => {
      if (relatedTarget && !this.element.contains(relatedTarget)) this.show(false);
    });
    this.show(false);
  }

  open(open) {
    if (!open && this.panel.matches(":focus-within")) this.opener.focus({ preventScroll: true });
    this.show(open);
    if (open) this.keepInside();
    if (open) (this.panel.querySelector("[data-first]") ?? this.panel).focus({ preventScroll: true });
  }

  // It hangs leftwards from its button, which may stand too near the widget's edge for that.
  keepInside() {
    this.panel.style.translate = "";
    const edge = this.element.closest(".gl-root").getBoundingClientRect().left + 8;
    const beyond = edge - this.panel.getBoundingClientRect().left;
    if (beyond > 0) this.panel.style.translate = `${beyond}px`;
  }

  show(open) {
    this.panel.hidden = !open;
    this.opener.setAttribute("aria-expanded", open);
  }
}

// A wide button with a line of explanation under its name.
export function choice(name, detail, onclick) {
  const element = button(html("b", {}, name), onclick, { class: "gl-button gl-option" });
  element.append(html("small", {}, detail));
  return element;
}

export function tickBox(label, checked = false) {
  const input = html("input", { type: "checkbox" });
  input.checked = checked;
  return { input, element: html("label", { class: "gl-tick" }, input, label) };
}

export function form(onsubmit, attributes, ...children) {
  const submit = (event) => {
    event.preventDefault();
    onsubmit();
  };
  return html("form", { onsubmit: submit, ...attributes }, ...children);
}
