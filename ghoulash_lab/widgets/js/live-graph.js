// The public's win chances in a game in play. It stops at the step on show, so that it tells
// nothing of the bots' moves that are still to be shown.
import { html } from "./dom.js";
import { ChanceGraph } from "./review-graph.js";
import { asChance, standing } from "./review.js";
import { say } from "./words.js";

export class LiveGraph {
  steps = [];

  constructor() {
    this.graph = new ChanceGraph();
    this.standings = html("div", { class: "gl-standings" });
    const note = html("p", { class: "gl-small" }, say("As the public sees it, if all play like the expert bot."));
    const section = { class: "gl-review gl-live-graph", "aria-label": say("Win chances"), hidden: true };
    this.element = html("section", section, this.standings, this.graph.element, note);
  }

  hear({ graph }) {
    if (graph) this.steps = this.steps.slice(0, graph.from).concat(graph.chances.map((chances) => ({ chances })));
  }

  update({ graph, names }, step) {
    this.element.hidden = !graph;
    const steps = this.steps.slice(0, step + 1);
    if (!graph || steps.at(-1) === this.drawn) return;
    this.drawn = steps.at(-1);
    this.graph.draw(step ? steps : [this.drawn, this.drawn], Math.max(step, 1), []);
    this.standings.replaceChildren(...names.map((name, seat) => standing(name, seat, asChance(this.drawn, seat))));
  }
}
