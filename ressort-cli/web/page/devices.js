// The keyboard, the pointer, controllers and touch, as the messages that `browser.rs` reads.

/** @type {Record<string, string>} Where the engine's name for a key is not the browser's. */
const KEYS = {
  NumpadEnter: 'Enter', Equal: 'Equals', BracketLeft: 'LeftBracket', BracketRight: 'RightBracket', Quote: 'Apostrophe', Backquote: 'Grave',
  ShiftLeft: 'LeftShift', ShiftRight: 'RightShift', ControlLeft: 'LeftCtrl', ControlRight: 'RightCtrl', AltLeft: 'LeftAlt', AltRight: 'RightAlt',
};
/** A standard controller's buttons, and each axis's two ends, in the browser's order. */
const PAD_BUTTONS = `South East West North LeftShoulder RightShoulder LeftTrigger RightTrigger Back Start
  LeftStickClick RightStickClick Up Down Left Right`.split(/\s+/);
const PAD_AXES = ['LeftStick', 'RightStick'].flatMap(it => [[`${it}Left`, `${it}Right`], [`${it}Up`, `${it}Down`]]);
const MOUSE_BUTTONS = ['Left', 'Middle', 'Right'];

/** @type {(code: string) => string} */
const keyOf = code => KEYS[code] ?? code.replace(/^(Key|Arrow)/, '').replace('Digit', 'Num');

class Devices {
  /** The game uses Control, so the browser's short cuts with it are mistakes. */
  bindsControl = false;
  isControlDown = false;
  /** @type {Map<string, number>} How far each part of each controller was pressed when the engine was last told. */
  parts = new Map();
  /** @type {(number | null)[]} The browser's index of the controller in each seat. */
  seats = [];

  /** @param {(words: string) => void} tell */
  constructor(tell) {
    this.tell = tell;
  }

  /** @param {Picture} screen */
  listen(screen) {
    addEventListener('keydown', event => this.#key(event, true));
    addEventListener('keyup', event => this.#key(event, false));
    addEventListener('blur', () => this.#lookAway());
    document.addEventListener('visibilitychange', () => document.hidden && this.#lookAway());
    // No page can keep Control and W from closing it.
    addEventListener('beforeunload', event => this.bindsControl && this.isControlDown && event.preventDefault());
    // Elsewhere a key's label is learnt when it is first pressed.
    navigator.keyboard?.getLayoutMap?.().then(all => all.forEach((label, code) => this.tell(`label ${keyOf(code)} ${label}`)), () => {});

    const { canvas } = screen;
    let held = 0;
    for (const kind of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel']) {
      canvas.addEventListener(kind, (/** @type {PointerEvent} */ event) => {
        if (kind === 'pointerdown') canvas.setPointerCapture(event.pointerId);
        if (kind !== 'pointercancel') this.tell(`pointer ${screen.pixelAt(event).join(' ')}`);
        // A second button comes as a move.
        [1, 4, 2].forEach((bit, at) => (held ^ event.buttons) & bit && this.tell(`mouse ${MOUSE_BUTTONS[at]} ${!!(event.buttons & bit)}`));
        held = event.buttons;
      });
    }
    for (const it of [canvas, element('touch')]) it.addEventListener('contextmenu', (/** @type {Event} */ event) => event.preventDefault());
  }

  /** @param {KeyboardEvent} event @param {boolean} isDown */
  #key(event, isDown) {
    this.isControlDown = event.ctrlKey;
    const isTheBrowsers = event.metaKey || event.altKey && !event.code.startsWith('Alt') || event.ctrlKey && !this.bindsControl || /^F1[12]$/.test(event.code);
    const isOnTheBar = event.target instanceof HTMLInputElement || event.target instanceof HTMLButtonElement;
    if (isDown && (isTheBrowsers || isOnTheBar)) return;
    if (!isOnTheBar) event.preventDefault();
    const isPlain = !event.shiftKey && !event.getModifierState('AltGraph');
    if (isDown && isPlain && event.key.length === 1) this.tell(`label ${keyOf(event.code)} ${event.key}`);
    if (!event.repeat) this.tell(`key ${keyOf(event.code)} ${isDown}`);
  }

  #lookAway() {
    this.tell('blur');
    // What is still held when the focus comes back is then told again.
    for (const [part, percent] of this.parts) this.parts.set(part, percent ? -1 : 0);
  }

  pollPads() {
    let pads;
    try {
      pads = navigator.getGamepads().filter(it => it?.connected);
    } catch {
      return; // A portal's frame can forbid them.
    }
    this.seats.forEach((index, seat) => {
      if (index === null || pads.some(it => it.index === index)) return;
      this.seats[seat] = null;
      for (const part of this.parts.keys()) if (part.startsWith(`${seat} `)) this.parts.delete(part);
      this.tell(`unplugged ${seat}`);
    });
    for (const pad of document.hasFocus() ? pads : []) {
      if (!this.seats.includes(pad.index)) this.seats[[...this.seats, null].indexOf(null)] = pad.index;
      /** @type {(part: string, amount: number) => void} */
      const set = (part, amount) => {
        const name = `${this.seats.indexOf(pad.index)} ${part}`, percent = Math.round(100 * Math.max(0, amount));
        if ((this.parts.get(name) ?? 0) !== percent) this.tell(`pad ${name} ${percent}`);
        this.parts.set(name, percent);
      };
      PAD_BUTTONS.forEach((part, at) => set(part, pad.buttons[at]?.value ?? 0));
      PAD_AXES.forEach((ends, at) => ends.forEach((part, end) => set(part, (pad.axes[at] ?? 0) * (end ? 1 : -1))));
    }
  }

  /** Shows the stick, which holds these keys. @param {string[]} keys For left, right, up and down. */
  addStick(keys) {
    const stick = element('stick'), held = keys.map(() => false);
    stick.hidden = false;
    this.#follow(stick, finger => {
      const box = stick.getBoundingClientRect(), radius = box.width / 2;
      const [x, y] = finger ? [finger.clientX - box.left - radius, finger.clientY - box.top - radius] : [0, 0], far = Math.hypot(x, y);
      // A diagonal takes a narrower slice than a straight way, which is wanted more often.
      [-x, x, -y, y].forEach((lean, way) => {
        const isDown = far > radius / 4 && lean > far * 0.5;
        if (isDown !== held[way]) this.tell(`key ${keys[way]} ${(held[way] = isDown)}`);
      });
      const shown = Math.min(1, (0.6 * radius) / far);
      element('knob').style.translate = `${x * shown}px ${y * shown}px`;
    });
  }

  /** @param {string} key @param {string} place `thumb` or `edge`. @param {string} name */
  addButton(key, place, name) {
    const button = element(place).appendChild(Object.assign(document.createElement('span'), { textContent: name }));
    this.#follow(button, finger => {
      if (button.classList.contains('down') !== !!finger) this.tell(`key ${key} ${button.classList.toggle('down')}`);
    });
  }

  /** Tells `move` where the finger is that came down on `control`, and then that it is gone.
   * @param {HTMLElement} control @param {(finger: PointerEvent | null) => void} move */
  #follow(control, move) {
    control.onpointerdown = event => {
      event.preventDefault();
      control.setPointerCapture(event.pointerId);
      move(event);
    };
    control.onpointermove = event => control.hasPointerCapture(event.pointerId) && move(event);
    control.onpointerup = control.onpointercancel = () => move(null);
  }
}
