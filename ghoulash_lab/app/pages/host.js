// A host for anywidget's front-end interface: as much of it as our widgets use.

// By their text, since every widget of a kind and language brings the same.
const scripts = new Map();
const styles = new Set();

function load(source) {
  if (!scripts.has(source)) scripts.set(source, import(URL.createObjectURL(new Blob([source], { type: "text/javascript" }))));
  return scripts.get(source);
}

export class Widget {
  listeners = new Set();
  closed = false;

  constructor(state, send) {
    this.state = state;
    this.model = {
      get: (name) => state[name],
      // As a notebook would send it: with nothing that JSON cannot hold.
      send: (content) => this.closed || send(JSON.parse(JSON.stringify(content))),
      on: (event, listener) => event === "msg:custom" && this.listeners.add(listener),
      off: (_, listener) => this.listeners.delete(listener),
    };
  }

  async render(el) {
    const { _css, _esm } = this.state;
    if (!styles.has(_css)) document.head.append(Object.assign(document.createElement("style"), { textContent: _css }));
    styles.add(_css);
    const script = await load(_esm);
    if (!this.closed) this.cleanUp = script.default.render({ model: this.model, el });
  }

  hear(content) {
    for (const listener of this.listeners) listener(content);
  }

  close() {
    this.cleanUp?.();
    this.closed = true;
  }
}
