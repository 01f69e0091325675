// The game's WebAssembly module. These scripts are joined into one, in the order that `ressort web` lists them.

/** @typedef {(words: string[], body: Uint8Array) => void} Listener */

const utf8 = new TextDecoder();

/** @type {(id: string) => any} */
const element = id => document.getElementById(id);

/** @type {(text: string) => Uint8Array} */
const fromBase64 = text => Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), it => it.charCodeAt(0));

/** @type {(bytes: Uint8Array) => string} */
const toBase64Url = bytes =>
  btoa(Array.from(bytes, it => String.fromCharCode(it)).join('')).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');

class Engine {
  /** It runs no more, and has only its last messages to give. */
  hasCrashed = false;

  /** @param {any} exports @param {Record<string, Listener>} listeners Each gets the messages of its name. */
  constructor(exports, listeners) {
    this.exports = exports;
    this.listeners = listeners;
  }

  /** @param {string} deflated The module, in Base64. @param {Record<string, Listener>} listeners */
  static async load(deflated, listeners) {
    const stream = new Blob([fromBase64(deflated)]).stream().pipeThrough(new DecompressionStream('deflate'));
    const { instance } = await WebAssembly.instantiate(await new Response(stream).arrayBuffer());
    return new Engine(instance.exports, listeners);
  }

  /** Calls an export, and hands out what it has to say. @param {string} name @param {number} [argument] @returns {number} */
  call(name, argument) {
    if (this.hasCrashed) return 0;
    let result = 0, trap = null;
    try {
      result = this.exports[name](argument) >>> 0;
    } catch (error) {
      [this.hasCrashed, trap] = [true, error];
    }
    // A panic says more than its trap, and so comes after it.
    if (trap) this.listeners.crashed([], new TextEncoder().encode(String(trap)));
    for (let length; (length = this.exports.ressort_speak()); ) {
      const message = this.#buffer(length).slice(), end = message.indexOf(10);
      const [kind, ...words] = utf8.decode(message.subarray(0, end)).split(' ');
      this.listeners[kind](words, message.subarray(end + 1));
    }
    return result;
  }

  /** @param {string} words @param {Uint8Array} [body] */
  tell(words, body = new Uint8Array()) {
    if (this.hasCrashed) return;
    const line = new TextEncoder().encode(words + '\n'), buffer = this.#buffer(line.length + body.length);
    buffer.set(line);
    buffer.set(body, line.length);
    this.call('ressort_hear');
  }

  /** @returns {ArrayBuffer} It is replaced whenever it grows. */
  get memory() {
    return this.exports.memory.buffer;
  }

  /** @param {number} length */
  #buffer(length) {
    const at = this.exports.ressort_buffer(length) >>> 0;
    return new Uint8Array(this.memory, at, length);
  }
}
