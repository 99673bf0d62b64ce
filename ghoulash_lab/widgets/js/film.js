// One view's frames, rebuilt from the changes that Python sends.

export class Film {
  art = [];
  sprites = [];
  frames = [];
  lines = [];

  append(cut) {
    for (const art of cut.art) this.art.push(art);
    for (const line of cut.lines) this.lines.push(line);
    for (const [key, art, layer, x, y, label, entrance, route] of cut.sprites) {
      this.sprites.push({ key, art: this.art[art], layer, x, y, label, entrance, route });
    }
    for (const frame of cut.frames) {
      const before = this.frames.at(-1);
      const dropped = new Set(frame.drop);
      const showing = (before?.showing ?? []).filter((id) => !dropped.has(id)).concat(frame.add);
      const topics = this.lines.slice(before?.lines ?? 0, frame.lines).map((line) => line.topic);
      this.frames.push({ ...frame, showing, topics, tabs: this.art[frame.tabs] });
    }
  }

  // A long replay comes with blank frames, and their pictures follow a stretch at a time.
  fill(cut) {
    const stretch = new Film();
    stretch.append(cut);
    const known = this.sprites.length;
    this.sprites = this.sprites.concat(stretch.sprites);
    for (const { step, size, prompt, pause, viewports, tabs, showing } of stretch.frames) {
      const drawn = { size, prompt, pause, viewports, tabs, showing: showing.map((id) => id + known) };
      Object.assign(this.frames[step], drawn);
    }
  }

  isBlank(index) {
    return this.frames[index]?.size[0] === 0;
  }

  nearestBlank(index) {
    for (let away = 0; away <= this.last; away++) {
      if (this.isBlank(index + away)) return index + away;
      if (this.isBlank(index - away)) return index - away;
    }
    return null;
  }

  get last() {
    return this.frames.length - 1;
  }

  spritesAt(index) {
    return this.frames[index].showing.map((id) => this.sprites[id]);
  }

  // How long a frame stays up when the film runs by itself, in milliseconds.
  pauseAt(index) {
    return this.frames[index].pause;
  }

  // The nearest frame with a topic, before (-1) or after (1) this one.
  find(topic, index, direction) {
    for (let at = index + direction; this.frames[at]; at += direction) {
      if (this.frames[at].topics.includes(topic)) return at;
    }
    return null;
  }
}
