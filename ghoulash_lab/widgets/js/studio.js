// Joins the editing tools to the board. They stay out of sight until Edit is pressed.
import { button, html, once, setText } from "./dom.js";
import { Drafts, withStorage } from "./drafts.js";
import { EditTools } from "./edit-tools.js";
import { ExportMenu } from "./export-menu.js";
import { NoteEditor } from "./note-editor.js";
import { Outline } from "./outline.js";
import { PopOut } from "./pop-out.js";
import { form } from "./popover.js";
import { Sketch } from "./sketch.js";
import { Tapping } from "./tapping.js";
import { viewLabel } from "./view-menu.js";
import { say } from "./words.js";

const STUDIO_HELP = {
  edit: say("Keys: ← → step, C comment, B bookmark, 1 to 6 verdict, U undo, Y redo."),
  table: say("Keys: arrows and Enter, numbers, Esc to cancel, N not shown, U undo."),
};

const TYPED_LINE = "ghoulash-lab draft action";

export class Studio {
  editing = false;
  // How far the kernel has got with an analysis, while it is making one.
  analysis = null;

  constructor(board) {
    const { player, shell, toolbar } = (this.board = board);
    const ask = (type, details) => board.ask(type, details);
    const edit = (tool, details) => ask("edit", { tool, variation: this.papers.variation, ...details });
    const leave = () => shell.root.focus({ preventScroll: true });
    this.drafts = new Drafts((request) => board.post({ type: "edit", ...request }));
    this.editor = new NoteEditor(edit, this.drafts, leave);
    this.editor.onWrite = () => this.showKept();
    this.sketch = new Sketch(player.picture, (ends) => this.editor.send("arrow", ends));
    this.tools = new EditTools(ask, edit, () => this.tapping.open(true, this.papers.times[player.index]));
    this.tapping = new Tapping(player, {
      tie: (time) => {
        this.drafts.hold({ tool: "tap", variation: this.papers.variation, step: player.frame.step, time });
        this.drafts.flush();
      },
      complain: (text) => shell.notify(text, true),
      changed: () => {
        leave();
        this.update();
      },
    });
    this.outline = new Outline(({ variation, step }) => {
      leave();
      if (variation === this.papers.variation) player.seek(step);
      else ask("line", { variation, to: step });
    });
    this.exports = new ExportMenu(ask, (text) => shell.notify(text), () => this.popOut.menu.open(true));
    this.popOut = new PopOut(board);
    this.toggle = button(say("Edit"), () => this.setEditing(!this.editing), { title: say("Comment, draw and branch (E)") });
    this.mainLine = button(say("Main line"), () => ask("line", { variation: null }), { title: say("Back to the main line (M)") });
    this.goOn = button("", once(() => ask("go-on")), { class: "gl-button gl-primary" });
    this.done = html("span");
    this.progress = html("div", { class: "gl-progress", hidden: true }, this.done, button(say("Cancel"), () => ask("cancel")));
    this.elsewhere = html("p", { class: "gl-small gl-elsewhere" });
    this.saved = html("span", { class: "gl-saved", role: "note" });
    const line = html("input", { class: "gl-field", "aria-label": say("Type an action"), placeholder: say("Or type the action") });
    const keepLine = (text) => withStorage((storage) => storage.setItem(TYPED_LINE, JSON.stringify([this.placeOf(board.state.names, player.frame), text])));
    const enter = () => {
      keepLine("");
      ask("typed", { text: line.value });
    };
    this.typing = form(enter, { class: "gl-typing", oninput: () => keepLine(line.value) }, line);
    line.addEventListener("keydown", ({ key }) => key === "Escape" && leave());
    this.line = line;

    toolbar.views.onSpoilers = (spoilers) => {
      leave();
      this.setSpoilers(spoilers);
      ask("spoilers", { spoilers });
    };
    toolbar.playOn.before(this.toggle);
    toolbar.save.before(this.exports.element, this.popOut.element);
    toolbar.seen.after(this.saved);
    board.skip.after(this.mainLine, this.goOn, this.tools.element, this.tapping.element);
    board.transport.element.after(this.typing);
    player.notes.before(this.editor.element);
    player.notes.after(this.outline.element);
    board.transport.element.after(this.progress, this.elsewhere);
    player.picture.element.append(this.sketch.layer);
  }

  // What the kernel has said of the replay's notes and tree. Empty until it has answered.
  get papers() {
    return this.board.state.studio ?? {};
  }

  get watching() {
    return this.board.state.mode === "watch";
  }

  load(state, staying) {
    const { transport } = this.board;
    this.drafts.open(state.kept?.game);
    this.editing ||= Boolean(state.edit);
    this.exports.load(state);
    this.popOut.load(state);
    this.exports.popOut.hidden = this.popOut.element.hidden;
    this.tools.load(state);
    this.editor.load(state);
    this.sketch.load(this.papers.places);
    if (!staying) transport.furthest = 0;
    transport.spoilers = state.spoilers ?? true;
  }

  setEditing(editing) {
    this.editing = editing;
    if (this.tapping.isOpen) this.tapping.open(false);
    this.board.shell.keepingFocus(() => this.update());
  }

  // The one switch. Other panels obey `transport.spoilers`, and show nothing past `transport.end`.
  setSpoilers(spoilers) {
    const { player, state, transport } = this.board;
    if (spoilers === transport.spoilers) return;
    state.spoilers = transport.spoilers = spoilers;
    transport.furthest = player.index;
    transport.load();
    player.show(player.index);
  }

  hear(message) {
    if (message.type === "edited" && this.watching) this.edited(message);
    else if (message.type === "spoilers" && this.watching) this.setSpoilers(message.spoilers);
    else if (message.type === "on-air") this.exports.onAir(message), this.popOut.onAir(message);
    else if (message.type === "film") this.resetLine(message);
    else if (message.type === "recent") this.board.toolbar.resume.show(message.games);
    else if (message.type === "progress") this.advance(message.analysis);
    else if (message.type === "kept") {
      this.board.state.kept = message.kept;
      this.drafts.refile(message.kept.game);
    }
    this.showKept();
  }

  placeOf(names, { step }) {
    return `${names} ${step}`;
  }

  // A half-typed action outlasts a reload, but not its step.
  resetLine({ names, frames }) {
    this.line.value = "";
    withStorage((storage) => {
      const [place, text] = JSON.parse(storage.getItem(TYPED_LINE));
      if (place === this.placeOf(names, frames.at(-1))) this.line.value = text;
    });
  }

  // The kernel analyses a bout at a time, so that it hears edits and Cancel in between.
  advance(analysis) {
    this.analysis = analysis;
    if (analysis) this.board.link.post({ type: "bout", bout: analysis.bout });
    this.board.shell.keepingFocus(() => this.update());
  }

  edited({ cuts, studio }) {
    const { player, state, transport } = this.board;
    state.studio = { ...state.studio, ...studio };
    for (const cut of cuts) {
      const { step, comments, marks, bookmarks } = cut.frames[0];
      if (!player.film.isBlank(step)) player.film.fill(cut);
      Object.assign(player.film.frames[step], { comments, marks, bookmarks });
    }
    transport.load();
    player.show(player.index);
  }

  update() {
    const { help, player, shell, state, toolbar, transport } = this.board;
    const { papers, watching } = this;
    const editing = this.editing && watching && Boolean(papers.notes);
    const branched = watching && Number.isInteger(papers.variation);
    if (!watching && this.tapping.isOpen) this.tapping.open(false);
    shell.root.classList.toggle("gl-editing", editing);
    transport.everyStep = editing && Boolean(papers.told);
    shell.root.dataset.spoilers = transport.spoilers;
    shell.root.dataset.viewer = state.viewer;
    this.toggle.hidden = !watching;
    this.toggle.setAttribute("aria-pressed", editing);
    this.mainLine.hidden = !branched;
    this.goOn.hidden = !watching || !papers.unfinished || branched || !(player.atEnd || (editing && transport.spoilers));
    setText(this.goOn, papers.told ? say("Go on entering") : say("Go on with the game"));
    this.progress.hidden = !this.analysis;
    setText(this.done, say("Analysing… {done}%", { done: this.analysis?.done }));
    this.progress.style.setProperty("--gl-done", `${this.analysis?.done ?? 0}%`);
    this.typing.hidden = !state.table;
    this.editor.element.hidden = !editing;
    this.tools.element.hidden = !editing || this.tapping.isOpen;
    toolbar.playOn.hidden = !watching || editing;
    toolbar.views.showSpoilers(transport.spoilers);
    this.outline.show(watching ? papers : {}, player.index, transport.spoilers ? Infinity : transport.end);
    if (editing) {
      this.editor.show(player.index);
      this.tools.update(papers, player.frame, Boolean(this.analysis));
    }
    if (watching) {
      const line = branched ? say("What if {number}", { number: papers.variation + 1 }) : say("Replay");
      setText(toolbar.seen, transport.spoilers ? line : say("{line} · no spoilers", { line }));
    } else if (state.branch && !state.table) setText(toolbar.seen, `${say("What if")} · ${viewLabel(state.names, state.viewer)}`);
    if (editing || state.table) setText(help, STUDIO_HELP[state.table ? "table" : "edit"]);
    else if (watching) setText(help, say("Keys: ← → step, ↑ ↓ {landmark}, Space to play, E to edit.", { landmark: transport.landmarkName }));
    this.showAudiences();
    this.showKept();
  }

  // Whom each note on show is for, unless it is for all; and which other views have notes.
  showAudiences() {
    const { player, state } = this.board;
    const notes = this.papers.notes?.[player.index] ?? [];
    const shown = ["mark", "comment"].flatMap((kind) => notes.filter((note) => note.kind === kind));
    shown.forEach(({ view }, index) => {
      if (view !== "public") player.notes.children[index]?.setAttribute("data-for", viewLabel(state.names, view));
    });
    const views = (this.papers.elsewhere ?? []).map(([view, count]) => `${viewLabel(state.names, view)} (${count})`);
    setText(this.elsewhere, views.length ? say("Other views have notes: {views}", { views: views.join(", ") }) : "");
  }

  // "Saved" stands only while the kernel has confirmed all that was written here.
  showKept() {
    const { state, silent, transport } = this.board;
    const { saved, file, fault } = state.kept ?? {};
    const late = this.drafts.unconfirmed && silent;
    let words = "";
    if (fault || late) words = fault ? say("Not saved") : say("Not saved yet");
    else if (state.visitor) words = "";
    else if (this.drafts.unconfirmed) words = say("Saving…");
    // A file's name can give the result away.
    else if (saved && !silent && (this.editing || !this.watching)) words = file && transport.spoilers && !(state.branch && state.discreet) ? say("Saved in {file}", { file }) : say("Saved");
    setText(this.saved, words);
    this.saved.title = late ? say("This browser holds your text, and saves it when the game is next open with a kernel.") : say("Every move and note is saved. Find the game again under Resume.");
    this.saved.classList.toggle("gl-unsaved", Boolean(fault) || late);
  }

  key(typed) {
    const key = typed.toLowerCase();
    const { state, toolbar } = this.board;
    const press = (control) => !control.hidden && (control.click() ?? true);
    if (key === "m") return press(state.branch ? toolbar.review : this.mainLine);
    if (!this.watching) return false;
    if (key === "e") return press(this.toggle);
    if (this.editor.element.hidden) return false;
    const control = { t: this.tapping.isOpen && this.tapping.tapper, u: this.tools.undo, y: this.tools.redo }[key];
    return control ? press(control) : this.editor.key(key);
  }

  close() {
    this.drafts.flush();
    this.popOut.close();
    clearInterval(this.tapping.timer);
  }
}
