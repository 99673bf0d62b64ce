// What an explorer gains for a class: a row of buttons, a full screen, a code to copy, and work put aside.
import { button, html, once, setText } from "./dom.js";
import { say } from "./words.js";

export class Lesson {
  constructor({ shell, offers, picture, reset }, bringBack) {
    const { root } = shell;
    root.classList.add("gl-lesson");
    // Pressing "Run 1" quickly must run a trial each time.
    offers.repeatsButtons = true;
    const enlarge = () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen());
    if (document.fullscreenEnabled) reset.after(button(say("Full screen"), enlarge));

    this.label = html("span");
    this.code = html("code");
    const copy = button(say("Copy"), () => this.copy(shell));
    this.row = html("div", { class: "gl-code" }, this.label, this.code, copy);
    this.kept = html("span", { role: "status" });
    this.aside = html("div", { class: "gl-code gl-kept" }, this.kept, button(say("Bring it back"), once(bringBack)));
    const stage = picture.element.parentElement;
    const main = html("div", { class: "gl-main" });
    stage.replaceWith(main);
    main.append(offers.buttons, stage, this.row, this.aside);
  }

  show({ code: [label, code], aside }) {
    this.aside.hidden = !aside;
    setText(this.kept, aside && say("Put aside: {work}", { work: aside }));
    this.row.hidden = !code;
    setText(this.label, label);
    setText(this.code, code);
  }

  // A page served over plain http has no clipboard, so the code is selected as well.
  async copy(shell) {
    getSelection().selectAllChildren(this.code);
    try {
      await navigator.clipboard.writeText(this.code.textContent);
      shell.notify(say("The code is copied."));
    } catch {
      shell.notify(say("The code is selected. Copy it with Ctrl+C, or a long press."));
    }
  }
}
