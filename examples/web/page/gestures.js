// Turns the mouse, fingers and keys on the canvas into camera moves and taps.

/**
 * @typedef {object} Move as demo_move_camera takes it
 * @property {number} [yaw]
 * @property {number} [pitch]
 * @property {number} [zoom]
 * @property {number} [right]
 * @property {number} [forward]
 */

const RADIANS_A_PIXEL = 0.005;
const TAP_PIXELS = 8; // further is a drag

/** @type {Record<string, Move | undefined>} */
const KEYS = {
  ArrowLeft: {yaw: -0.1}, ArrowRight: {yaw: 0.1}, ArrowUp: {pitch: 0.1}, ArrowDown: {pitch: -0.1},
  '+': {zoom: 0.88}, '=': {zoom: 0.88}, '-': {zoom: 1 / 0.88},
};

/**
 * @param {PointerEvent} a
 * @param {PointerEvent} b
 * @returns {number} pixels
 */
function distance(a, b) {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}

/**
 * @param {PointerEvent} from
 * @param {PointerEvent} to
 * @param {PointerEvent | undefined} other a second finger
 * @param {number} height of the picture, in pixels
 * @returns {Move}
 */
function moveOf(from, to, other, height) {
  const across = to.clientX - from.clientX;
  const down = to.clientY - from.clientY;
  if (other) {
    const zoom = Math.max(distance(from, other), 1) / Math.max(distance(to, other), 1);
    return {zoom, right: -across / height / 2, forward: down / height / 2};
  }
  if (to.buttons > 1) return {right: -across / height, forward: down / height};
  return {yaw: across * RADIANS_A_PIXEL, pitch: -down * RADIANS_A_PIXEL};
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(move: Move) => void} onMove
 * @param {(across: number, down: number, rightButton: boolean) => void} onTap at 0 to 1
 */
export function watchGestures(canvas, onMove, onTap) {
  /** @type {Map<number, PointerEvent>} the latest event of each pointer that is down */
  const held = new Map();
  /** @type {PointerEvent | null} the press, while it may still be a tap */
  let press = null;

  canvas.addEventListener('pointerdown', event => {
    canvas.setPointerCapture(event.pointerId);
    press = held.size === 0 ? event : null;
    held.set(event.pointerId, event);
  });
  canvas.addEventListener('pointermove', event => {
    const before = held.get(event.pointerId);
    if (!before || (press && distance(press, event) <= TAP_PIXELS)) return;
    press = null;
    held.set(event.pointerId, event);
    onMove(moveOf(before, event, [...held.values()].find(other => other !== event), canvas.clientHeight));
  });
  canvas.addEventListener('pointerup', event => {
    held.delete(event.pointerId);
    if (press) onTap(event.offsetX / canvas.clientWidth, event.offsetY / canvas.clientHeight, press.button === 2);
    press = null;
  });
  canvas.addEventListener('pointercancel', event => held.delete(event.pointerId));
  canvas.addEventListener('contextmenu', event => event.preventDefault());
  canvas.addEventListener('wheel', event => {
    event.preventDefault();
    onMove({zoom: Math.exp(Math.max(-100, Math.min(event.deltaY, 100)) / 800)});
  }, {passive: false});
  canvas.addEventListener('keydown', event => {
    const move = KEYS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (move) {
      event.preventDefault();
      onMove(move);
    } else if (event.key === 'Enter') {
      onTap(0.5, 0.5, false);
    }
  });
}
