// The notes of the step on show: its verdict, comment, bookmark and video time.
import { button, html, setText } from "./dom.js";
import { asClock } from "./tapping.js";
import { viewLabel } from "./view-menu.js";
import { say } from "./words.js";

const VERDICTS = { "!!": say("Brilliant"), "!": say("Good"), "!?": say("Bold"), "?!": say("Dubious"), "?": say("Mistake"), "??": say("Blunder") };

export class NoteEditor {
  // `edit(tool, details)` goes to the kernel, and `leave` gives the keys back to the board.
  constructor(edit, drafts, leave) {
    Object.assign(this, { edit, drafts });
    this.marks = Object.entries(VERDICTS).map(([verdict, name], index) =>
      button(verdict, () => this.send("mark", { verdict }), { "aria-label": name, title: `${name} (${index + 1})` }),
    );
    const field = (tag, tool, attributes) => {
      const element = html(tag, { class: "gl-field", dir: "auto", ...attributes });
      element.addEventListener("input", () => this.write(tool, { text: element.value, was: this.confirmed }));
      element.addEventListener("blur", () => drafts.flush());
      return element;
    };
    this.comment = field("textarea", "comment", { "aria-label": say("Comment"), placeholder: say("Comment on this step (C)"), maxlength: 10000 });
    this.bookmark = field("input", "bookmark", { "aria-label": say("Bookmark"), placeholder: say("Bookmark title (B)"), maxlength: 100 });
    this.time = html("input", { class: "gl-field gl-time", "aria-label": say("Video time"), placeholder: "m:ss", title: say("When this step comes in your video") });
    this.time.addEventListener("change", () => this.write("time", { time: this.time.value }));
    this.wipe = button(say("Clear"), () => this.send("wipe"), { class: "gl-link", "aria-label": say("Clear the arrows") });
    this.own = button("", () => this.address(this.state.viewer));
    this.everyone = button(say("Every view"), () => this.address("public"));
    this.audience = html("div", { class: "gl-audience" }, say("For"), this.own, this.everyone);
    this.others = html("div", { class: "gl-others" });
    this.element = html(
      "div",
      { class: "gl-editor", role: "group", "aria-label": say("Notes on this step") },
      html("div", { class: "gl-verdicts" }, ...this.marks),
      this.comment,
      html("div", { class: "gl-row" }, this.bookmark, this.time),
      this.audience,
      html("p", { class: "gl-small" }, say("Drag on the board for an arrow, or pick a place for a ring."), " ", this.wipe),
      this.others,
    );
    this.element.addEventListener("keydown", ({ key, target }) => {
      if (key === "Escape" || (key === "Enter" && target.matches("input"))) leave();
    });
  }

  // A note is for the view on show unless the writer says otherwise, so it spoils no other.
  load(state) {
    if (state.viewer !== this.state?.viewer) this.view = state.viewer;
    this.state = state;
    this.own.hidden = state.viewer === "public";
    setText(this.own, viewLabel(state.names, state.viewer));
  }

  address(view) {
    this.view = view;
    this.show(this.place.step);
  }

  show(step) {
    const { state, view } = this;
    const place = { step, view, variation: state.studio.variation };
    const moved = JSON.stringify(place) !== JSON.stringify(this.place);
    if (moved) this.drafts.flush();
    this.place = place;
    const notes = state.studio.notes[step] ?? [];
    const ours = (kind) => notes.filter((note) => note.kind === kind && note.view === view);
    const fill = (field, value) => {
      if (moved || !field.matches(":focus")) field.value = value;
    };
    const drafted = (tool) => this.drafts.find({ tool, ...place })?.text;
    this.confirmed = ours("comment").map((note) => note.text).join("\n\n");
    fill(this.comment, drafted("comment") ?? this.confirmed);
    fill(this.bookmark, drafted("bookmark") ?? ours("bookmark")[0]?.label ?? "");
    fill(this.time, step in state.studio.times ? asClock(state.studio.times[step]) : "");
    for (const mark of this.marks) {
      mark.setAttribute("aria-pressed", mark.textContent === ours("mark")[0]?.verdict);
      mark.disabled = step === 0;
    }
    this.wipe.hidden = !ours("arrow").length;
    this.own.setAttribute("aria-pressed", view !== "public");
    this.everyone.setAttribute("aria-pressed", view === "public");
    const line = (note) => {
      const whose = note.view === "public" ? say("Every view") : viewLabel(state.names, note.view);
      return html("p", {}, html("b", {}, `${whose}: `), html("bdi", {}, note.text ?? note.verdict ?? note.label));
    };
    this.others.replaceChildren(...notes.filter((note) => note.view !== view && note.kind !== "arrow").map(line));
  }

  send(tool, details) {
    this.edit(tool, { ...this.place, ...details });
  }

  write(tool, details) {
    this.drafts.hold({ tool, ...this.place, ...details });
    this.onWrite();
  }

  key(key) {
    const field = { c: this.comment, b: this.bookmark }[key];
    const mark = this.marks[Number(key) - 1];
    field?.focus({ preventScroll: true });
    mark?.click();
    return Boolean(field ?? mark);
  }
}
