// Has real Phaser, in headless Chromium, load an export, and compares what it got with the .spr of the same frames.
// usage: node phaser.mjs BROWSER FOLDER, where FOLDER has hero.png, hero.json and hero.spr
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { chromium } from "playwright-core";

const [executablePath, folder] = process.argv.slice(2);

const lines = readFileSync(`${folder}/hero.spr`, "utf8").trim().split("\n");
const [width, height, x, y] = lines[0].match(/ (\d+)x(\d+) .*anchor=(\d+),(\d+)/).slice(1).map(Number);
const all = (pattern) => lines.flatMap((line, at) => (pattern.test(line) ? [[...line.match(pattern).slice(1), at]] : []));
const colors = Object.fromEntries(all(/^color (.) (.*)/).map(([slot, rgb]) => [slot, `${rgb},255`]));
const frames = all(/^frame duration=(\d+)/).map(([duration, at]) => ({
  duration: Number(duration),
  size: [width, height],
  origin: [x, y],
  pixels: [...lines.slice(at + 1, at + 1 + height).join("")].map((slot) => colors[slot] ?? "0,0,0,0").join(" "),
}));
const expected = Object.fromEntries(all(/^tag (\S+) from=(\d+) to=(\d+)/).map(([name, from, to]) => [name, frames.slice(from, Number(to) + 1)]));
assert.ok(Object.keys(expected).length > 1, "the export has several tags");

const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-component-update"] });
try {
  const page = await browser.newPage();
  // The page's files are answered from the folder, so nothing listens and nothing goes out.
  await page.route("**/*", (route) => {
    const name = new URL(route.request().url()).pathname.slice(1);
    return name.startsWith("hero.") ? route.fulfill({ path: `${folder}/${name}` }) : route.fulfill({ contentType: "text/html", body: "<body>" });
  });
  await page.goto("http://localhost/");
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve("phaser/package.json").replace("package.json", "dist/phaser.js") });
  const { version, loaded } = await page.evaluate(
    () =>
      new Promise((resolve) => {
        const scene = {
          preload() {
            this.load.aseprite("hero", "hero.png", "hero.json");
          },
          create() {
            const sprite = this.add.sprite(0, 0, "hero");
            const shown = (step) => {
              sprite.anims.setCurrentFrame(step);
              const { source, cutX, cutY, cutWidth, cutHeight } = sprite.frame;
              const context = new OffscreenCanvas(cutWidth, cutHeight).getContext("2d");
              context.drawImage(source.image, -cutX, -cutY);
              const pixels = context.getImageData(0, 0, cutWidth, cutHeight).data.join().match(/\d+,\d+,\d+,\d+/g).join(" ");
              const origin = [sprite.displayOriginX, sprite.displayOriginY].map((pixels) => Number(pixels.toFixed(6)));
              return { duration: step.duration, size: [sprite.width, sprite.height], origin, pixels };
            };
            const animations = this.anims.createFromAseprite("hero");
            resolve({ version: Phaser.VERSION, loaded: Object.fromEntries(animations.map(({ key, frames }) => [key, (sprite.play(key), frames.map(shown))])) });
          },
        };
        new Phaser.Game({ type: Phaser.CANVAS, audio: { noAudio: true }, scene });
      }),
  );
  assert.deepEqual(loaded, expected);
  console.log(JSON.stringify({ ok: true, phaser: version, animations: Object.keys(loaded), frames: frames.length, origin: `${x},${y}` }));
} finally {
  await browser.close();
}
