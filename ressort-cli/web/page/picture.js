// The picture, with the same whole number of the screen's own pixels for each of the game's.

/** The room that the bar of buttons needs above the picture, in CSS pixels. */
const BAR_HEIGHT = 44;

class Picture {
  /** @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
  constructor(canvas, width, height) {
    this.canvas = Object.assign(canvas, { width, height });
    this.context = canvas.getContext('2d', { alpha: false });
    this.fitted = '';
  }

  /** No event tells of every change of density, so this is called at each refresh. */
  fit() {
    const density = devicePixelRatio, isTouched = !element('touch').hidden;
    const wanted = [innerWidth, innerHeight, density, isTouched].join();
    if (wanted === this.fitted) return;
    this.fitted = wanted;
    const { width, height } = this.canvas, across = Math.round(innerWidth * density), down = Math.round(innerHeight * density);
    const most = Math.min(across / width, down / height), scale = most < 1 ? most : Math.floor(most);
    // Held upright, a phone has the thumbs below the picture.
    const above = isTouched && down > across ? 0.3 : 0.5;
    const [left, top] = [(across - width * scale) / 2, (down - height * scale) * above].map(Math.floor);
    /** @type {(pixels: number) => string} */
    const css = pixels => `${pixels / density}px`;
    Object.assign(this.canvas.style, {
      // Layout may be rounded to CSS pixels, and a transform is not.
      width: `${width}px`, transform: `translate(${css(left)}, ${css(top)}) scale(${scale / density})`,
      imageRendering: most < 1 ? 'auto' : 'pixelated',
    });
    document.body.classList.toggle('crowded', top / density < BAR_HEIGHT);
  }

  /** @param {ArrayBuffer} memory @param {number} at Where the RGBA is. */
  show(memory, at) {
    const { width, height } = this.canvas;
    this.context.putImageData(new ImageData(new Uint8ClampedArray(memory, at, width * height * 4), width), 0, 0);
  }

  /** The game's pixel that is nearest to a pointer. @param {MouseEvent} event @returns {number[]} */
  pixelAt({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    /** @type {(share: number, side: number) => number} */
    const along = (share, side) => Math.max(0, Math.min(side - 1, Math.floor(share * side)));
    return [along((clientX - box.left) / box.width, this.canvas.width), along((clientY - box.top) / box.height, this.canvas.height)];
  }
}
