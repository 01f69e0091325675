// All that a window does, in Chromium. `fuse` is a project from `ressort new` that panics at Down.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { after, test } from 'node:test';
import { Tab, addressOf, keysOf, launch, native, scratch, sleep } from './browser.mjs';

const browser = await launch('chrome');
after(() => browser.close());

/** @type {(tab: Tab) => Promise<number>} */
const framesOf = async tab => +(await tab.download()).match(/end frames=(\d+)/)[1];

/** Has the test refresh the page, with `advance`. */
function ownDisplay() {
  let now = 0, waiting = [];
  window.requestAnimationFrame = call => waiting.push(call);
  window.advance = (hertz, count) => {
    // A browser rounds its clock.
    while (count-- > 0) {
      now += 1000 / hertz;
      waiting.splice(0).forEach(call => call(Math.round(now)));
    }
  };
}

test('five seconds are 300 steps at 60, 120 and 144 Hz', async () => {
  for (const hertz of [60, 120, 144]) {
    const page = await browser.newPage(), tab = Object.assign(new Tab(), { page, errors: [] });
    await page.evaluateOnNewDocument(ownDisplay);
    await page.goto(addressOf('soldier'));
    await page.waitForFunction(() => document.activeElement.id === 'screen', { polling: 50 });
    await page.evaluate(hertz => advance(hertz, 5 * hertz + 1), hertz);
    await page.evaluate(() => (URL.createObjectURL = blob => ((window.offered = blob), '#')));
    const text = await page.evaluate(() => (document.getElementById('download-run').click(), window.offered.text()));
    assert.match(text, /end frames=300 /);
    await tab.close();
  }
});

test("each of the game's pixels is a whole square of the screen's, at any density", async () => {
  for (const [width, height, deviceScaleFactor] of [[1280, 800, 1], [1111, 707, 1.25], [1001, 601, 1.5], [915, 412, 2.625]]) {
    const tab = await Tab.open(browser, addressOf('soldier'), { viewport: { width, height, deviceScaleFactor } });
    await tab.press('KeyP');
    await tab.page.addStyleTag({ content: '#bar { display: none }' });
    const wrong = await tab.page.evaluate(async shot => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${shot}`)).blob());
      const copy = new OffscreenCanvas(image.width, image.height).getContext('2d'), canvas = document.getElementById('screen');
      copy.drawImage(image, 0, 0);
      const { left, top, width } = canvas.getBoundingClientRect(), [x, y, side] = [left, top, width].map(it => Math.round(it * devicePixelRatio));
      const scale = side / 640, pixels = (context, ...box) => new Uint32Array(context.getImageData(...box).data.buffer);
      const [shown, own] = [pixels(copy, x, y, side, 360 * scale), pixels(canvas.getContext('2d'), 0, 0, 640, 360)];
      return shown.filter((it, at) => it !== own[Math.floor(at / side / scale) * 640 + Math.floor((at % side) / scale)]).length;
    }, await tab.page.screenshot({ encoding: 'base64' }));
    assert.equal(wrong, 0, `at ${deviceScaleFactor}`);
    await tab.close();
  }
});

test('losing the focus pauses and lets go of every key, and a controller plays', async () => {
  const before = () => {
    window.pad = { index: 3, connected: true, axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ value: 0 })) };
    navigator.getGamepads = () => [null, pad];
  };
  const tab = await Tab.open(browser, addressOf('soldier'), { before });
  await tab.page.keyboard.down('KeyD');
  await tab.refreshes(9);
  await tab.page.evaluate(() => dispatchEvent(new Event('blur')));
  await tab.refreshes(2);
  const frames = await framesOf(tab);
  await tab.refreshes(9);
  assert.equal(await framesOf(tab), frames);
  for (const change of ['pad.buttons[9].value = 1', 'pad.axes[0] = -1', 'pad.buttons[0].value = 1']) {
    await tab.page.evaluate(change);
    await tab.refreshes(9);
  }
  assert.match(await tab.download(), /:R@.*:-@.*:L@.*:LJ@/s);
  await tab.close();
});

test("it plays in another site's frame that has no storage, and no key scrolls that site", async t => {
  const game = readFileSync(new URL(addressOf('warren')));
  const portal = '<body style="height: 3000px"><iframe src="/game" sandbox="allow-scripts" width="768" height="432"></iframe>';
  const server = createServer((asked, answer) => answer.setHeader('Content-Type', 'text/html').end(asked.url === '/game' ? game : portal));
  await new Promise(listening => server.listen(0, '127.0.0.1', listening));
  t.after(() => server.close().closeAllConnections());
  const page = await browser.newPage(), tab = Object.assign(new Tab(), { page, errors: [] });
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const frame = page.frames()[1];
  await frame.waitForFunction(() => document.getElementById('screen').style.width);
  await page.mouse.click(300, 300);
  await tab.press('Enter ArrowDown Space Escape ArrowUp Enter', 9);
  assert.match(await frame.$eval('#words', it => it.textContent), /would not store your save/);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await tab.close();
});

test('settings and a slot outlast a reload, and a damaged slot is left alone', async () => {
  const tab = await Tab.open(browser, addressOf('warren'));
  await tab.page.evaluate(() => localStorage.setItem('ressort/warren/slot1.save', 'scratched'));
  const reload = () => tab.page.reload().then(() => tab.started());
  await reload();
  await tab.press('Enter Enter');
  await tab.press('ArrowRight', 30);
  await tab.press('Escape ArrowDown Enter ArrowLeft Escape ArrowDown ArrowDown Enter');
  await reload();
  await tab.press('Enter');
  const stored = await tab.stored();
  assert.match(await tab.download(), /attach save/);
  assert.match(stored['ressort/warren/player.settings'], /volume=7 .*slot=2/);
  assert.equal(stored['ressort/warren/slot1.save'], 'scratched');
  await tab.close();
});

test('a panic shows its message and offers the run that reaches it, whose link plays up to there', async () => {
  const tab = await Tab.open(browser, addressOf('fuse'));
  await tab.press('Enter ArrowRight ArrowDown');
  await tab.says(/has crashed.*the fuse is lit/s);
  await tab.page.screenshot({ path: `${process.env.PAGES}/fuse.png` });
  const crashed = await tab.download();
  assert.deepEqual(keysOf(crashed), ['R', 'D']);
  assert.match(crashed, / 1:D\n$/);
  const link = await tab.link();
  await tab.close();
  const visitor = await Tab.open(browser, link);
  await visitor.says(/cut off, or crashed, after frame \d+/);
  await visitor.close();
});

test('a finding of an audit is a link that plays it', async () => {
  const report = scratch('report.html'), level = `${process.env.REPOSITORY}/tests/levels/audit/demoman/shaft.rml`;
  native('demoman', 'audit', '--scene', level, '--out-dir', scratch('findings'), '--report', report, '--page', addressOf('demoman'));
  const tab = await Tab.open(browser, readFileSync(report, 'utf8').match(/href="([^"]*)">Play it/)[1]);
  await tab.says(/This run verifies/);
  await tab.close();
});

test('sound starts at the first key, and its pieces meet', async () => {
  const before = () => {
    const start = AudioBufferSourceNode.prototype.start;
    window.pieces = [];
    AudioBufferSourceNode.prototype.start = function (when) {
      pieces.push({ frame: when * 44100, isLate: when < this.context.currentTime, peak: Math.max(...this.buffer.getChannelData(0)) });
      start.call(this, when);
    };
  };
  const tab = await Tab.open(browser, addressOf('demoman'), { before });
  await tab.refreshes(9);
  assert.equal(await tab.page.evaluate(() => pieces.length), 0);
  await tab.press('Enter');
  await sleep(5000);
  const pieces = await tab.page.evaluate(() => pieces.slice(60));
  const gaps = pieces.filter((it, at) => at > 0 && Math.abs(it.frame - pieces[at - 1].frame - 735) > 0.001 || it.isLate);
  assert.ok(pieces.length > 200 && pieces.some(it => it.peak > 0.05));
  assert.deepEqual(gaps, []);
  await tab.close();
});

test("demoman plays a dropped run at each refresh, and the time of those is printed", async t => {
  const before = () => {
    const request = requestAnimationFrame;
    window.times = [];
    window.requestAnimationFrame = call => request(now => {
      const began = performance.now();
      call(now);
      if (!call.toString().includes('native')) times.push([now, performance.now() - began]);
    });
  };
  const file = scratch('bot.rr');
  native('demoman', 'sim', '--frames', '3000', '--record', file);
  const tab = await Tab.open(browser, addressOf('demoman'), { before });
  await tab.drop('bot.rr', readFileSync(file));
  await tab.says(/verifies/);
  await tab.press('ArrowRight ArrowRight');
  const picture = () => tab.page.$eval('#screen', it => it.toDataURL()), first = await picture();
  await tab.page.evaluate(() => (times.length = 0));
  await sleep(10000);
  const times = await tab.page.evaluate(() => times), spent = times.map(it => it[1]).sort((a, b) => a - b);
  const share = part => spent[Math.floor(spent.length * part)].toFixed(1);
  t.diagnostic(`${((times.length - 1) / (times.at(-1)[0] - times[0][0]) * 1000).toFixed(1)} frames a second; median ${share(0.5)} ms, 99th percentile ${share(0.99)} ms`);
  assert.notEqual(await picture(), first);
  await tab.close();
});
