// Draws the frames: every one while it plays, and while it is paused only when something has changed.
import {one} from './elements.js';

const LONGEST_STEP = 0.25; // seconds; after a stall or in a hidden tab, the fire has waited
const TIMING_MS = 500; // that the frame time is averaged over

export class Player {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => boolean} isReady
   * @param {(seconds: number) => number} draw moves the clock on and draws; returns the fires in view
   */
  constructor(canvas, isReady, draw) {
    this.canvas = canvas;
    this.isReady = isReady;
    this.draw = draw;
    this.playing = true;
    this.resolution = 1;
    this.skipped = 0; // seconds that the next frame jumps by
    this.isStale = true;
    this.lastFrame = NaN;
    this.timing = {frames: 0, ms: 0, cpuMs: 0};
    requestAnimationFrame(now => this.frame(now));
  }

  /** @param {number} [skip] seconds to jump on by, for a change that a still picture would not show yet */
  wake(skip = 0) {
    this.skipped = Math.max(this.skipped, skip);
    this.isStale = true;
  }

  /** Done at each frame, since no one event covers resizing, zooming and a move to another screen. */
  fit() {
    const canvas = this.canvas;
    const box = canvas.getBoundingClientRect();
    const [width, height] = [box.width, box.height].map(
      side => Math.max(1, Math.round(side * devicePixelRatio * this.resolution)));
    if (canvas.width === width && canvas.height === height) return;
    Object.assign(canvas, {width, height});
    this.isStale = true;
  }

  /** @param {number} now milliseconds */
  frame(now) {
    requestAnimationFrame(next => this.frame(next));
    const ms = this.playing ? now - this.lastFrame || 0 : 0;
    const isReady = this.isReady();
    this.lastFrame = this.playing && isReady ? now : NaN;
    this.fit();
    if (!isReady || !(this.playing || this.isStale)) return;
    const began = performance.now();
    const fires = this.draw(Math.min(ms / 1000, LONGEST_STEP) + this.skipped);
    this.skipped = 0;
    this.isStale = false;
    this.showTiming(ms, performance.now() - began, fires);
  }

  /**
   * @param {number} ms since the last frame
   * @param {number} cpuMs
   * @param {number} fires
   */
  showTiming(ms, cpuMs, fires) {
    const sum = this.timing;
    Object.assign(sum, {frames: sum.frames + 1, ms: sum.ms + ms, cpuMs: sum.cpuMs + cpuMs});
    if (this.playing && sum.ms < TIMING_MS) return;
    const pace = this.playing ? `${(sum.ms / sum.frames).toFixed(1)} ms a frame` : 'Paused';
    one(HTMLElement, '#timing').textContent =
      `${pace} · ${(sum.cpuMs / sum.frames).toFixed(1)} ms in calls · ${fires} fires in view`;
    this.timing = {frames: 0, ms: 0, cpuMs: 0};
  }
}
