// The row of commands that Edit brings up: correct, branch, analyse, rename, tap along, undo and redo.
import { button, glyph, html, once, setText } from "./dom.js";
import { Popover, choice, form, tickBox } from "./popover.js";
import { viewLabel } from "./view-menu.js";
import { say } from "./words.js";

const UNDO = "M9 4v4h5.5a6 6 0 010 12H8v-2.5h6.5a3.5 3.5 0 000-7H9v4L3 9.25z";
const REDO = "M15 4v4H9.5a6 6 0 000 12H16v-2.5H9.5a3.5 3.5 0 010-7H15v4l6-5.25z";

export class EditTools {
  constructor(ask, edit, tapAlong) {
    const bots = tickBox(say("Bots play the other seats"), true);
    const branch = (deal) => () => {
      this.whatIf.open(false);
      ask("what-if", { deal, bots: bots.input.checked });
    };
    const reshape = (tool) => () => {
      this.whatIf.open(false);
      edit(tool);
    };
    this.fresh = choice(say("Fresh secrets"), "", branch("fresh"));
    this.branching = html(
      "div",
      { class: "gl-stack" },
      choice(say("Same secrets"), say("Every hidden thing stays where it was"), branch("same")),
      this.fresh,
      bots.element,
    );
    this.reshaping = html("div", { class: "gl-row" }, button(say("Make this the main line"), reshape("promote")));
    this.reshaping.append(button(say("Delete it"), reshape("remove"), { class: "gl-button gl-danger" }));
    this.over = html("p", { class: "gl-small" }, say("The game is over here. Step back to branch."));
    this.whatIf = new Popover(say("What if…"), say("Play another line from this step"), this.over, this.branching, this.reshaping);

    this.fields = html("div", { class: "gl-stack" });
    const rename = () => {
      this.names.open(false);
      edit("names", { names: [...this.fields.children].map((field) => field.value) });
    };
    const submit = html("button", { class: "gl-button gl-primary" }, say("Rename"));
    this.names = new Popover(say("Names"), say("Rename the players"), form(rename, { class: "gl-stack" }, this.fields, submit));
    this.undo = button(glyph(UNDO), () => edit("undo"), { "aria-label": say("Undo edit"), title: say("Undo (U)") });
    this.redo = button(glyph(REDO), () => edit("redo"), { "aria-label": say("Redo edit"), title: say("Redo (Y)") });
    const tap = button(say("Tap along"), tapAlong, { title: say("Tie the steps to a video, for subtitles and chapters") });
    this.analyse = button(say("Analyse"), once(() => ask("analyse")), { title: say("Win chances, luck and mistakes") });
    this.correct = button(say("Correct this step"), once(() => ask("correct")), { title: say("Enter this step again, and keep the later ones") });
    this.element = html("div", { class: "gl-tools" }, this.correct, this.whatIf.element, this.analyse, this.names.element, tap);
    this.element.append(this.undo, this.redo);
  }

  load({ names, viewer }) {
    const field = (value, seat) =>
      html("input", { class: "gl-field", dir: "auto", value, maxlength: 40, "data-seat": seat, "data-first": "", "aria-label": say("Player {number}", { number: seat + 1 }) });
    this.fields.replaceChildren(...names.map(field));
    const unknown = viewer === "all" ? say("Shuffles only what nobody has seen") : say("Dealt again to fit: {view}", { view: viewLabel(names, viewer) });
    setText(this.fresh.lastChild, unknown);
  }

  update({ undo, redo, told, variation }, frame, analysing) {
    this.analyse.disabled = analysing;
    this.undo.disabled = !undo;
    this.redo.disabled = !redo;
    this.correct.hidden = !told || variation !== null;
    this.correct.disabled = frame.step === 0;
    this.reshaping.hidden = variation === null;
    this.branching.hidden = frame.actor === null;
    this.over.hidden = frame.actor !== null;
  }
}
