// An explorer's sliders and choices, built from what Python declares.
import { html, setText } from "./dom.js";

function sliderRow(label, { low, high }, oninput) {
  const input = html("input", { type: "range", min: low, max: high, "aria-label": label });
  const reading = html("span", { "aria-hidden": true });
  const show = (value) => {
    input.value = value;
    input.style.setProperty("--gl-filled", (value - low) / (high - low));
    setText(reading, String(value));
  };
  input.addEventListener("input", () => {
    show(input.valueAsNumber);
    oninput();
  });
  const element = html("label", { class: "gl-slider" }, html("span", {}, label), input, reading);
  return { element, show, read: () => input.valueAsNumber };
}

const BUILDERS = {
  slider(look, change) {
    const row = sliderRow(look.label, look, () => change(row.read()));
    return row;
  },

  sliders(look, change) {
    const report = () => change(rows.map((row) => row.read()));
    const rows = look.parts.map((part) => sliderRow(part, look, report));
    const element = html("div", { class: "gl-sliders" }, ...rows.map((row) => row.element));
    return { element, show: (values) => rows.forEach((row, index) => row.show(values[index])) };
  },

  switch(look, change) {
    const input = html("input", { type: "checkbox", onchange: () => change(input.checked) });
    const element = html("label", { class: "gl-switch" }, input, html("span", {}, look.label));
    return { element, show: (value) => (input.checked = value) };
  },

  // Radio buttons in a form of their own, so that two views of one widget do not share a group.
  choice(look, change) {
    const inputs = look.options.map(([value]) =>
      html("input", { type: "radio", name: look.name, value, onchange: () => change(value) }),
    );
    const labels = look.options.map(([, words], index) =>
      html("label", {}, inputs[index], html("span", {}, words)),
    );
    const attributes = { class: "gl-segments", role: "radiogroup", "aria-label": look.label };
    const onsubmit = (event) => event.preventDefault();
    const element = html("form", { onsubmit }, html("div", attributes, ...labels));
    const show = (value) => inputs.forEach((input) => (input.checked = input.value === String(value)));
    return { element, show };
  },
};

export class Controls {
  built = new Map();

  constructor(looks, change) {
    const groups = new Map();
    for (const look of looks) {
      const control = BUILDERS[look.kind](look, (value) => change(look.name, value));
      const title = look.group || look.label;
      if (!groups.has(title)) groups.set(title, html("fieldset", {}, html("legend", {}, title)));
      groups.get(title).append(control.element);
      this.built.set(look.name, control);
    }
    this.element = html("div", { class: "gl-controls" }, ...groups.values());
    this.element.hidden = !looks.length;
  }

  // A control that has moved on since Python last heard of it is left where the hand has it.
  show(values, disabled, ahead) {
    for (const [name, { element, show }] of this.built) {
      if (!ahead(name)) show(values[name]);
      for (const input of element.querySelectorAll("input")) input.disabled = disabled.includes(name);
    }
  }
}
