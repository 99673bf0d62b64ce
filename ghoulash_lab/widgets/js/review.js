// A film's analysis: the graph, the verdict on the step, the moments and the ledger. It needs no
// kernel, and reads no frame past the `end` that it is given, so it spoils nothing.
import { html, setText } from "./dom.js";
import { ChanceGraph } from "./review-graph.js";
import { figure, say } from "./words.js";

// As in replay/moments.py.
const MOMENTS = 5;
const MOMENT_GAP = 4;

function bestMoments(reviews) {
  const weighed = reviews.flatMap(({ weight }, index) => (weight ? [index] : []));
  const chosen = [];
  for (const index of weighed.sort((a, b) => reviews[b].weight - reviews[a].weight)) {
    if (chosen.length === MOMENTS) break;
    if (chosen.every((other) => Math.abs(index - other) >= MOMENT_GAP)) chosen.push(index);
  }
  return chosen.sort((a, b) => a - b);
}

// Only a certainty reads as 0% or 100%.
export function asChance({ chances, margins }, seat) {
  const chance = chances[seat];
  const shown = chance % 1 || margins?.[seat] ? Math.min(Math.max(chance, 0.01), 0.99) : chance;
  return figure(`${Math.round(100 * shown)}%`);
}

function asChange(change) {
  const whole = Math.round(100 * change);
  return figure(`${whole < 0 ? "−" : whole ? "+" : ""}${Math.abs(whole)}%`);
}

function asMargin(margin) {
  return margin ? ` ±${Math.max(1, Math.round(100 * margin))}` : "";
}

export function standing(name, seat, chance, margin = "") {
  return html("div", { "data-seat": seat }, html("bdi", {}, name), html("b", {}, chance), html("small", {}, margin));
}

function ledgerRow(reviews, seat) {
  const [first, last] = [reviews[0], reviews.at(-1)];
  const choices = (own) => {
    const judged = reviews.slice(1).filter((r) => r.judged && (r.judged.seat === seat) === own);
    const costly = judged.filter((r) => r.choices);
    const sum = costly.reduce((total, r) => total + r.choices[seat], 0);
    const margin = Math.hypot(...costly.map((r) => (r.judged.margin * r.choices[seat]) / r.judged.cost));
    return { sum, margin, text: judged.length ? asChange(sum) + asMargin(margin) : "–" };
  };
  const [own, others] = [choices(true), choices(false)];
  const margins = [first, last].map((r) => r.margins?.[seat] ?? 0);
  const luck = last.chances[seat] - first.chances[seat] - own.sum - others.sum;
  return [
    asChance(first, seat) + asMargin(margins[0]),
    own.text,
    others.text,
    asChange(luck) + asMargin(Math.hypot(...margins, own.margin, others.margin)),
    asChance(last, seat) + asMargin(margins[1]),
  ];
}

export class Review {
  reviews = [];
  moments = [];

  constructor(player) {
    this.player = player;
    this.graph = new ChanceGraph((index) => player.seek(index));
    this.standings = html("div", { class: "gl-standings" });
    this.caption = html("p", { class: "gl-caption", dir: "ltr" });
    this.list = html("ol", { class: "gl-moments" });
    this.ledger = html("div", { class: "gl-ledger" });
    const summary = html("summary", { title: say("Page Up and Page Down jump between them") }, say("Moments and luck"));
    // The board takes Space for itself.
    summary.addEventListener("keydown", (event) => event.key === " " && event.stopPropagation());
    this.element = html(
      "section",
      { class: "gl-review", "aria-label": say("Analysis"), hidden: true },
      this.standings,
      this.graph.element,
      this.caption,
      html("details", {}, summary, html("div", {}, this.list, this.ledger)),
    );
  }

  update(end) {
    const { film, index } = this.player;
    if (film !== this.film || end !== this.end || film.frames[0].review !== this.reviews[0]) this.load(end);
    if (this.element.hidden) return;
    const review = this.reviews[index];
    const figures = this.names.map((_, seat) =>
      review ? [asChance(review, seat), asMargin(review.margins?.[seat])] : ["–", ""],
    );
    this.standings.replaceChildren(...figures.map((parts, seat) => standing(this.names[seat], seat, ...parts)));
    const spoken = figures.map((parts, seat) => `${this.names[seat]} ${parts.join("")}`);
    this.graph.show(index, `${say("Step {step}", { step: film.frames[index].step })}: ${spoken.join(", ")}`);
    setText(this.caption, review ? this.describe(index) : say("This step came after the analysis."));
    this.caption.classList.toggle("gl-loud", Boolean(review?.judged?.verdict) || this.moments.includes(index));
  }

  load(end) {
    const { film } = this.player;
    const reviews = film.frames.slice(0, end + 1).map((frame) => frame.review);
    const gap = reviews.indexOf(undefined);
    Object.assign(this, { film, end, reviews: gap < 0 ? reviews : reviews.slice(0, gap) });
    this.moments = bestMoments(this.reviews);
    this.element.hidden = !this.reviews.length;
    if (this.element.hidden) return;
    this.names = this.reviews[0].names;
    this.graph.draw(this.reviews, end, this.moments);
    this.list.replaceChildren(
      ...this.moments.map((index) => {
        const go = { type: "button", dir: "ltr", onclick: () => this.player.seek(index) };
        return html("li", {}, html("button", go, this.reviews[index].line));
      }),
    );
    this.drawLedger(film.frames[this.reviews.length - 1].actor === null ? say("End") : say("So far"));
  }

  drawLedger(last) {
    const heads = ["", say("Start"), say("Own choices"), say("Others’ choices"), say("Luck"), last];
    const cells = this.names.map((_, seat) => ledgerRow(this.reviews, seat));
    const rows = cells.map((row, seat) =>
      html(
        "tr",
        {},
        html("th", { scope: "row", "data-seat": seat }, html("bdi", {}, this.names[seat])),
        ...row.map((cell) => html("td", {}, cell)),
      ),
    );
    const methods = [...new Set(this.reviews.flatMap((r) => r.method ?? []))];
    const notes = [
      methods.join(" ") || say("Worked out for a simpler version of the game."),
      cells.flat().includes("–") ? say("A choice that this view cannot judge (–) counts with the luck.") : "",
    ];
    this.ledger.replaceChildren(
      html("table", {}, html("tr", {}, ...heads.map((head) => html("th", { scope: "col" }, head))), ...rows),
      html("p", {}, notes.join(" ")),
    );
  }

  // A moment's line or a verdict, and how the step's swing splits for the one that it did most to.
  describe(index) {
    const [before, review] = [this.reviews[index - 1], this.reviews[index]];
    const number = this.moments.indexOf(index) + 1;
    const words = number ? say("Moment {number}. {line}", { number, line: review.line }) : (review.judged?.ruling ?? "");
    if (!before || !review.weight) return words;
    const seat = review.choices ? review.judged.seat : review.subject;
    const choice = review.choices?.[seat] ?? 0;
    const luck = review.chances[seat] - before.chances[seat] - choice;
    const noise = Math.hypot(...[before, review].map((r) => r.margins?.[seat] ?? 0), review.judged?.margin ?? 0);
    const values = { who: this.names[seat], choice: asChange(choice), luck: asChange(luck) + asMargin(noise) };
    const split = choice ? say("For {who}: choice {choice}, luck {luck}.", values) : say("For {who}: luck {luck}.", values);
    return `${words} ${split}`.trim();
  }

  // The nearest moment or verdict before (-1) or after (1) the step on show, or null.
  next(direction) {
    const { reviews, moments } = this;
    let index = Math.min(this.player.index, reviews.length) + direction;
    for (; reviews[index]; index += direction) {
      if (reviews[index].judged?.verdict || moments.includes(index)) return index;
    }
    return null;
  }
}
