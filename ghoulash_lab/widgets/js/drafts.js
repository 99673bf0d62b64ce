// Writing that the kernel has not confirmed. The browser stores it, so that it outlasts a dead
// kernel and a reload, and delivers it to the next board that shows the same game.

// Typing is sent once it has paused for this many milliseconds.
const LULL = 400;

// A browser may refuse its storage, or have filled it. Drafts then last as long as the page.
export function withStorage(use) {
  try {
    use(localStorage);
  } catch {}
}

export class Drafts {
  // By place: the request, and the number under which it is out. Null is unsent.
  held = new Map();

  // `post(request)` sends one and returns its number.
  constructor(post) {
    this.post = post;
  }

  get unconfirmed() {
    return this.held.size > 0;
  }

  // Called with each film. `game` is undefined until the kernel has answered.
  open(game) {
    if (game === this.game) return;
    this.game = game;
    this.held = new Map();
    withStorage((storage) => {
      const places = game ? Object.keys(storage).filter((place) => place.startsWith(this.prefix)) : [];
      for (const place of places) this.held.set(place, { request: { ...JSON.parse(storage.getItem(place)), again: true }, out: null });
    });
    this.flush();
  }

  // The same game has moved to another file, and goes by another name.
  refile(game) {
    if (!this.game || game === this.game) return;
    const drafts = [...this.held];
    Object.assign(this, { game, held: new Map() });
    for (const [place, draft] of drafts) {
      withStorage((storage) => storage.removeItem(place));
      this.store(draft);
    }
  }

  store(draft) {
    const place = this.placeOf(draft.request);
    this.held.set(place, draft);
    withStorage((storage) => storage.setItem(place, JSON.stringify(draft.request)));
  }

  get prefix() {
    return `ghoulash-lab draft ${this.game} `;
  }

  placeOf({ tool, variation, step, view }) {
    return `${this.prefix}${tool} ${variation} ${step} ${view}`;
  }

  // The unconfirmed request for a tool and a place, if any.
  find(request) {
    return this.held.get(this.placeOf(request))?.request;
  }

  hold(request) {
    this.store({ request, out: null });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), LULL);
  }

  flush() {
    for (const draft of this.held.values()) draft.out ??= this.post(draft.request);
  }

  // A receipt has come. Any draft that went out before its request was lost on the way.
  confirm(number, taken) {
    let lost = false;
    for (const [place, draft] of this.held) {
      if (draft.out === number && taken) {
        this.held.delete(place);
        withStorage((storage) => storage.removeItem(place));
      } else if (draft.out !== null && draft.out < number) {
        this.held.set(place, { request: { ...draft.request, again: true }, out: null });
        lost = true;
      }
    }
    if (lost) this.flush();
  }
}
