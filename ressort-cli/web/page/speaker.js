// The mixer's sound, queued a little ahead in pieces that meet at exact samples. An AudioWorklet would not load in every
// frame and from every disk.

const RATE = 44100;
/** The frames in one piece, which is one step of the game. */
const PIECE = RATE / 60;

class Speaker {
  /** @type {AudioContext | null} */
  context = null;
  /** The frame of the context at which the next piece starts. */
  next = 0;
  /** How far ahead it keeps, in frames. It grows whenever a refresh comes too late. */
  lead = 4 * PIECE;
  /** The frames that are due while there is nothing to hear them. */
  owed = 0;

  /** A browser allows sound only from a key, a click or a touch. */
  wake() {
    if (navigator.userActivation?.hasBeenActive === false) return;
    this.context ??= new AudioContext({ sampleRate: RATE });
    if (this.context.state !== 'running') this.context.resume();
  }

  /** @param {Engine} engine @param {number} seconds Since the last call. */
  feed(engine, seconds) {
    const { context } = this;
    if (context?.state !== 'running') {
      for (this.owed += Math.min(seconds, 0.1) * RATE; this.owed >= PIECE; this.owed -= PIECE) engine.call('ressort_mix');
      return;
    }
    const now = Math.ceil(context.currentTime * RATE);
    if (this.next < now) {
      if (this.next > 0 && seconds < 0.25) this.lead = Math.min(this.lead + PIECE, 12 * PIECE);
      this.next = now + PIECE;
    }
    for (let at; this.next < now + this.lead && (at = engine.call('ressort_mix')); this.next += PIECE) {
      const samples = new Int16Array(engine.memory, at, 2 * PIECE), buffer = context.createBuffer(2, PIECE, RATE);
      for (const side of [0, 1]) {
        const channel = buffer.getChannelData(side);
        for (let frame = 0; frame < PIECE; frame++) channel[frame] = samples[2 * frame + side] / 32768;
      }
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(this.next / RATE);
    }
  }
}
