// Turns a storyboard from `publish/storyboard.py` into a PNG, a GIF or an MP4, and offers it.
import { html } from "./dom.js";
import { action, announce, notify, offer } from "./frame.js";
import { address, say } from "./site.js";

const MOST_CACHED_PIXELS = 30e6;
// In a GIF: the colour of a pixel that is as it was, and the longest that a frame can stay.
const UNCHANGED = 255;
const MOST_MS = 655000;
const SAMPLES = 5;

class Easel {
  drawn = new Map();
  pixels = 0;

  constructor(board, options) {
    const [width, height] = board.size;
    this.board = board;
    this.canvas = html("canvas", { width, height });
    this.context = this.canvas.getContext("2d", options);
  }

  async picture(number) {
    const [svg, width, height] = this.board.pictures[number];
    const image = html("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    await image.decode();
    const tile = html("canvas", { width, height });
    tile.getContext("2d", { willReadFrequently: true }).drawImage(image, 0, 0, width, height);
    this.pixels += width * height;
    this.drawn.set(number, tile);
    return tile;
  }

  async paint(tiles) {
    const { board, context } = this;
    if (this.pixels > MOST_CACHED_PIXELS) Object.assign(this, { drawn: new Map(), pixels: 0 });
    context.fillStyle = board.paper ?? "transparent";
    context.fillRect(0, 0, ...board.size);
    for (let at = 0; at < tiles.length; at += 3) {
      context.drawImage(this.drawn.get(tiles[at]) ?? (await this.picture(tiles[at])), tiles[at + 1], tiles[at + 2]);
    }
  }

  read() {
    return this.context.getImageData(0, 0, ...this.board.size).data;
  }
}

async function png(easel) {
  await easel.paint(easel.board.frames[0][1]);
  return new Promise((resolve) => easel.canvas.toBlob(resolve));
}

async function gif(easel, frames) {
  const { GIFEncoder, nearestColorIndex, quantize } = await import(address("runtime", "gifenc.js"));
  const { size, rate, colours, frames: all } = easel.board;
  const area = size[0] * size[1];
  // One palette for the whole film, so that nothing flickers: the theme, then the shades between.
  const sheet = new Uint8Array(4 * area * SAMPLES);
  for (let sample = 0; sample < SAMPLES; sample++) {
    await easel.paint(all[Math.floor(((all.length - 1) * sample) / (SAMPLES - 1))][1]);
    sheet.set(easel.read(), 4 * area * sample);
  }
  const named = colours.map((colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)));
  const used = [...named, ...quantize(sheet, UNCHANGED - named.length)];
  const palette = Array.from({ length: 256 }, (_, index) => used[index] ?? [0, 0, 0]);
  const codes = new Map();
  const code = (pixel) => {
    if (!codes.has(pixel)) codes.set(pixel, nearestColorIndex(used, [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255]));
    return codes.get(pixel);
  };
  const encoder = GIFEncoder();
  let last = null;
  for await (const ticks of frames) {
    const now = new Uint32Array(easel.read().buffer);
    const coded = new Uint8Array(area).fill(UNCHANGED);
    for (let at = 0; at < area; at++) if (!last || now[at] !== last[at]) coded[at] = code(now[at]);
    for (let left = (1000 * ticks) / rate; left > 0; left -= MOST_MS) {
      const look = { delay: Math.min(left, MOST_MS), transparent: true, transparentIndex: UNCHANGED, dispose: 1 };
      encoder.writeFrame(coded, ...size, last ? look : { ...look, palette });
      last = now;
    }
  }
  encoder.finish();
  return new Blob([encoder.bytes()], { type: "image/gif" });
}

// Plain http has no encoder to call. But a browser may still record the film as it plays.
async function recorded({ canvas, context, board: { rate } }, frames) {
  const mimeType = ["video/mp4;codecs=avc1", "video/mp4"].find((type) => window.MediaRecorder?.isTypeSupported(type));
  if (!mimeType) return notify(say("This browser cannot make a video here. Export a GIF, or try another browser."));
  notify(say("The video is recorded as it plays, so it takes as long as it lasts. Keep this tab in view."));
  const recorder = new MediaRecorder(canvas.captureStream(rate), { mimeType, videoBitsPerSecond: 4e6 });
  const whole = new Promise((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)));
  let due;
  try {
    for await (const ticks of frames) {
      if (!due) recorder.start();
      due ??= performance.now();
      for (let tick = 0; tick < ticks; tick++) {
        // Only a canvas that is drawn on gives a frame.
        context.drawImage(canvas, 0, 0, 1, 1, 0, 0, 1, 1);
        await new Promise((resolve) => setTimeout(resolve, (due += 1000 / rate) - performance.now()));
      }
    }
  } finally {
    recorder.stop();
    announce("news");
  }
  const file = await whole;
  if (!file.size) throw new Error("empty");
  return file;
}

async function mp4(easel, frames) {
  const bunny = await import(address("runtime", "mediabunny.js"));
  const { size: [width, height], rate } = easel.board;
  // Editors like H.264 best. Video sites take the others too.
  const codec = await bunny.getFirstEncodableVideoCodec(["avc", "vp9", "av1"], { width, height });
  if (!codec) return recorded(easel, frames);
  const output = new bunny.Output({ format: new bunny.Mp4OutputFormat({ fastStart: "in-memory" }), target: new bunny.BufferTarget() });
  const source = new bunny.CanvasSource(easel.canvas, { codec, bitrate: bunny.QUALITY_HIGH });
  output.addVideoTrack(source, { frameRate: rate });
  await output.start();
  let tick = 0;
  try {
    for await (const ticks of frames) for (const end = tick + ticks; tick < end; tick++) await source.add(tick / rate, 1 / rate);
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw error;
  }
  return new Blob([output.target.buffer], { type: "video/mp4" });
}

export async function paint(name, board) {
  const ending = name.slice(-3);
  const easel = new Easel(board, { willReadFrequently: ending !== "mp4" });
  const cancelled = new AbortController();
  const progress = html("progress", { max: board.frames.length, value: 0 });
  announce("painting", say("Making {file}…", { file: name }), progress, action(say("Cancel"), () => cancelled.abort()));
  // Paints each frame in turn, and gives its ticks. It pauses often, so that the page stays alive.
  async function* frames() {
    let rested = performance.now();
    for (const [ticks, tiles] of board.frames) {
      cancelled.signal.throwIfAborted();
      await easel.paint(tiles);
      yield ticks;
      progress.value++;
      if (document.hidden || performance.now() - rested < 50) continue;
      await new Promise((resolve) => setTimeout(resolve));
      rested = performance.now();
    }
  }
  try {
    const file = await { png, gif, mp4 }[ending](easel, frames());
    if (file) offer(name, file);
  } catch (error) {
    if (!cancelled.signal.aborted) throw error;
  }
  announce("painting");
}
