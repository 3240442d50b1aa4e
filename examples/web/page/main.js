// Joins the page's controls to the C program.
import {Demo} from './program.js';
import {all, notify, one} from './elements.js';
import {watchFiles} from './files.js';
import {watchGestures} from './gestures.js';
import {Player} from './player.js';

const HEAD_START = 8; // seconds that a scene has burnt when it is first seen
const STILL_STEP = 3; // seconds that a paused scene jumps by, to show what a tool or the weather does
const NO_WEBGL = 'This page needs WebGL 2, and this browser has none or has it turned off.';

const canvas = one(HTMLCanvasElement, '#picture');
const form = one(HTMLFormElement, '#controls');
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/**
 * @param {string} name
 * @returns {string} '' for a box that is not ticked
 */
function setting(name) {
  return String(new FormData(form).get(name) || '');
}

/** @returns {boolean} true as soon as it is, which is before the event says so */
function isContextLost() {
  const context = canvas.getContext('webgl2');
  return !context || context.isContextLost();
}

class Page {
  /** @param {Demo} demo */
  constructor(demo) {
    this.demo = demo;
    this.scene = ''; // that the program has built
    this.isLost = false;
    this.player = new Player(canvas, () => this.isReady(),
      seconds => demo.call('draw', seconds, canvas.width, canvas.height));
  }

  /** @returns {boolean} whether there is a scene, and a context to draw it on */
  isReady() {
    return this.scene !== '' && this.canCall();
  }

  /** @returns {boolean} */
  canCall() {
    return !this.demo.hasEnded && !this.isLost && !isContextLost();
  }

  /** Gives the program what the controls say. */
  applySettings() {
    if (!this.isReady()) return;
    const demo = this.demo;
    for (const box of all(HTMLInputElement, '[name=effect]')) demo.call('set_effect', box.value, box.checked);
    demo.call('set_look', setting('hour'), Number(setting('split')), reducedMotion.matches);
    demo.call('set_weather', Number(setting('wind')), Number(setting('direction')),
      this.scene === 'village' ? Number(setting('rain')) : 0);
  }

  /** @param {string} scene that has just been built */
  enter(scene) {
    this.scene = scene;
    const choice = one(HTMLInputElement, `[name=scene][value=${scene}]`);
    choice.checked = true;
    one(HTMLInputElement, '[name=wind]').value = String(choice.dataset.wind);
    for (const element of all(HTMLElement, '[data-scenes]'))
      element.hidden = !String(element.dataset.scenes).split(' ').includes(scene);
    notify(this.demo.takeMessage());
    this.applySettings();
    this.player.wake(HEAD_START);
  }

  /** Building a scene blocks the page, so the notice is first given a frame to appear in. */
  showChosenScene() {
    if (this.canCall()) notify('Loading…');
    requestAnimationFrame(() => setTimeout(() => {
      if (!this.canCall()) return;
      if (setting('scene') === this.scene) return notify('');
      this.demo.call('show', setting('scene'));
      this.enter(setting('scene'));
    }));
  }

  /**
   * @param {string} name
   * @param {Map<string, Uint8Array>} files
   */
  showStrip(name, files) {
    if (!this.canCall()) return;
    if (this.demo.showStrip(name, files)) this.enter('strip');
    else notify(this.demo.takeMessage());
  }

  /**
   * Gives the scene an input, and draws its effect.
   * @template {keyof DemoCalls} Name
   * @param {number} skip seconds that a paused scene jumps on by
   * @param {Name} name
   * @param {DemoCalls[Name]} values
   */
  act(skip, name, ...values) {
    if (!this.isReady()) return;
    notify('');
    this.demo.call(name, ...values);
    this.player.wake(this.player.playing ? 0 : skip);
  }

  /** @param {boolean} playing */
  play(playing) {
    this.player.playing = playing;
    one(HTMLElement, '#pause').textContent = playing ? 'Pause' : 'Play';
    this.player.wake();
  }

  /** @param {string} name of the control that has changed */
  follow(name) {
    const split = Number(setting('split'));
    const divider = one(HTMLElement, '#divider');
    divider.hidden = split === 0;
    divider.style.left = `${100 * split}%`;
    this.player.resolution = setting('half') ? 0.5 : 1;
    this.applySettings();
    if (name === 'scene') this.showChosenScene();
    else if (this.isReady()) notify('');
    this.player.wake(!this.player.playing && ['wind', 'direction', 'rain'].includes(name) ? STILL_STEP : 0);
  }

  watchControls() {
    document.addEventListener('input', event => this.follow(/** @type {HTMLInputElement} */ (event.target).name));
    one(HTMLElement, '#pause').addEventListener('click', () => this.play(!this.player.playing));
    reducedMotion.addEventListener('change', () => {
      this.applySettings();
      this.play(!reducedMotion.matches);
    });
    for (const button of all(HTMLElement, '[data-key]'))
      button.addEventListener('click', () => this.act(STILL_STEP, 'press', String(button.dataset.key)));
    watchGestures(canvas, ({yaw = 0, pitch = 0, zoom = 1, right = 0, forward = 0}) => {
      this.act(0, 'move_camera', yaw, pitch, zoom, right, forward);
    }, (across, down, rightButton) => {
      this.act(STILL_STEP, 'click', across, down, rightButton || setting('tool') === 'second');
    });
    watchFiles((name, files) => this.showStrip(name, files));
  }

  watchContext() {
    canvas.addEventListener('webglcontextlost', event => {
      event.preventDefault(); // or it is never restored
      this.isLost = true;
      notify('The browser has taken the graphics context away. The fire goes on when it is given back.');
      if (!this.demo.hasEnded) this.demo.call('lose_context');
    });
    canvas.addEventListener('webglcontextrestored', () => {
      // A loss in the middle of a call fails that call, which ends the program.
      if (this.demo.hasEnded || !this.demo.call('regain_context')) return location.reload();
      this.isLost = false;
      this.follow('scene');
    });
  }
}

async function start() {
  const demo = await Demo.load(cause => notify(`The demo has stopped: ${cause}`));
  if (!demo.call('start')) return notify(NO_WEBGL);
  const page = new Page(demo);
  page.watchControls();
  page.watchContext();
  page.play(!reducedMotion.matches);
  page.follow('scene');
}

start().catch(error => notify(`The demo cannot start: ${error.message}`));
