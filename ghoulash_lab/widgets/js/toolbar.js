// The title, whose view this is, and the commands that need the kernel.
import { button, glyph, html, once, setText } from "./dom.js";
import { ResumeMenu } from "./resume-menu.js";
import { ViewMenu } from "./view-menu.js";
import { say } from "./words.js";

export class Toolbar {
  constructor(ask, root) {
    this.title = html("h3", { class: "gl-title", dir: "auto" });
    this.seen = html("span", { class: "gl-chip" });
    this.views = new ViewMenu((view) => {
      // Back to the board, so that the arrow keys step and do not wander into another view.
      root.focus({ preventScroll: true });
      ask("view", { view });
    });
    const enlarge = () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen());
    const corners = "M3 3h7v2.5H5.5V10H3zM14 3h7v7h-2.5V5.5H14zM3 14h2.5v4.5H10V21H3zM18.5 14H21v7h-7v-2.5h4.5z";
    this.enlarge = button(glyph(corners), enlarge, { "aria-label": say("Full screen"), title: say("Full screen") });
    this.enlarge.hidden = !document.fullscreenEnabled;
    this.hint = button(say("Hint"), () => ask("hint"), { class: "gl-button gl-hint", title: say("Hint (H)") });
    this.undo = button(say("Undo"), () => ask("undo"), { title: say("Undo (U)") });
    this.askAgain = button(say("Stop auto-pass"), () => ask("ask-again"));
    this.askAlways = button(say("Always ask"), () => ask("ask-always", { always: !this.always }), {
      title: say("Ask at every chance to respond, even to an Action that is aimed at someone else"),
    });
    this.graph = button(say("Graph"), () => ask("graph", { shown: !this.graphed }), {
      title: say("Show each player’s chance to win, as the public sees it"),
    });
    this.review = button(say("Review"), () => ask("review"));
    this.playOn = button(say("Play on"), () => ask("play-on"), {
      title: say("Try a line from this step, against the expert bot"),
    });
    this.restart = button(say("New game"), once(() => this.sure() && ask("new")));
    this.restart.addEventListener("blur", () => this.relax());

    const name = html("input", { "aria-label": say("File name"), placeholder: say("File name (optional)") });
    const submit = html("button", { class: "gl-button gl-primary" }, say("Save file"));
    this.form = html("form", { class: "gl-save", hidden: true }, name, submit);
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      ask("save", { name: name.value });
    });
    this.form.addEventListener("keydown", ({ key }) => key === "Escape" && this.closeForm());
    this.save = button(say("Save as"), () => {
      this.form.hidden = !this.form.hidden;
      name.focus();
    });

    this.resume = new ResumeMenu(ask);

    const right = html("div", { class: "gl-commands" }, this.views.element, this.askAgain, this.askAlways, this.graph, this.hint);
    right.append(this.undo, this.review, this.playOn, this.restart, this.resume.element, this.save, this.enlarge, this.form);
    this.element = html("div", { class: "gl-toolbar" }, this.title, this.seen, right);
  }

  closeForm() {
    if (this.form.matches(":focus-within")) this.save.focus();
    this.form.hidden = true;
  }

  // A new game puts this one away, so it takes a second press.
  sure() {
    const armed = this.restart.classList.toggle("gl-danger");
    this.restart.textContent = armed ? say("Leave this game?") : say("New game");
    return !armed;
  }

  relax() {
    if (this.restart.classList.contains("gl-danger")) this.sure();
  }

  load({ mode, title, names, viewer, rematch, branch, table, estimated }) {
    const watching = mode === "watch";
    const label = this.views.load(names, viewer);
    setText(this.title, title);
    setText(this.seen, watching ? say("Replay") : label);
    setText(this.review, branch ? say("Back to the replay") : say("Review"));
    this.views.element.hidden = this.playOn.hidden = !watching;
    this.undo.hidden = watching;
    this.graph.hidden = watching || !estimated;
    this.hint.hidden = watching || Boolean(table);
    this.restart.hidden = !rematch;
  }

  update({ mode, undo, over, branch, passing, always, table, graph }, frame, acting) {
    this.graphed = Boolean(graph);
    this.graph.setAttribute("aria-pressed", this.graphed);
    this.askAgain.hidden = !passing;
    this.always = always;
    this.askAlways.hidden = typeof always !== "boolean" || over;
    this.askAlways.setAttribute("aria-pressed", Boolean(always));
    this.hint.disabled = !acting;
    this.undo.disabled = !undo;
    this.playOn.disabled = frame.actor === null;
    this.review.hidden = mode === "watch" || !(branch || table || (over && frame.actor === null));
    this.review.classList.toggle("gl-primary", Boolean(over));
    // A phone has room for one of the two.
    this.hint.classList.toggle("gl-handy", !this.review.classList.toggle("gl-handy", Boolean(over) && !branch));
  }
}
