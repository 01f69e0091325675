// What the tests of a page share. `./build.sh browsers` runs them, with the pages in PAGES and the native programs in PROGRAMS.

import { spawnSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import puppeteer from 'puppeteer-core';

export { sleep };

/** @type {(game: string) => string} */
export const addressOf = game => pathToFileURL(resolve(process.env.PAGES, `${game}.html`)).href;

/** @type {(name: string) => string} A new folder's file. */
export const scratch = name => join(mkdtempSync(join(tmpdir(), 'ressort-')), name);

/** The last line that a native program prints. @param {string} game @param {...string} words @returns {any} */
export function native(game, ...words) {
  const { stdout } = spawnSync(join(process.env.PROGRAMS, game), words, { encoding: 'utf8' });
  return JSON.parse(stdout.trim().split('\n').at(-1));
}

/**
 * The keys that a run holds, in order. How long each lasts, and so where a line ends, follows the machine's speed and is left out.
 * @param {string} run A replay's text. @returns {string[]}
 */
export function keysOf(run) {
  const spans = run.split('\n').filter(line => /^\d/.test(line)).join(' ').matchAll(/ \d+:([A-Z]+|-)/g);
  return [...spans].map(it => it[1]).filter((keys, at, all) => keys !== '-' && keys !== all[at - 1]);
}

/** @param {'chrome' | 'firefox'} browser @param {object} [extraPrefsFirefox] */
export function launch(browser, extraPrefsFirefox = {}) {
  const quiet = ['--disable-gpu', '--disable-quic', '--disable-component-update', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
  const executablePath = browser === 'chrome' ? process.env.CHROMIUM : process.env.FIREFOX;
  return puppeteer.launch({ browser, executablePath, args: browser === 'chrome' ? quiet : [], extraPrefsFirefox });
}

/** One tab, as a person uses it. Any error in its script fails the test. */
export class Tab {
  /** @param {any} browser @param {string} address @param {{viewport?: object, before?: () => void}} [how] */
  static async open(browser, address, { viewport = { width: 1280, height: 800 }, before } = {}) {
    const tab = Object.assign(new Tab(), { page: await browser.newPage(), errors: [] });
    tab.page.on('pageerror', error => tab.errors.push(error));
    await tab.page.setViewport(viewport);
    if (before) await tab.page.evaluateOnNewDocument(before);
    await tab.page.goto(address);
    await tab.started();
    return tab;
  }

  async started() {
    await this.page.waitForFunction(() => document.getElementById('screen').style.width, { timeout: 90000 });
  }

  /** Waits for so many refreshes. @param {number} count */
  refreshes(count) {
    return this.page.evaluate(async count => {
      while (count-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** Holds each key in turn. @param {string} keys @param {number} [refreshes] */
  async press(keys, refreshes = 4) {
    for (const key of keys.split(' ').map(it => (it === 'Space' ? ' ' : it))) {
      await this.page.keyboard.down(key);
      await this.refreshes(refreshes);
      await this.page.keyboard.up(key);
      await this.refreshes(4);
    }
  }

  /** @param {string} id A button's. */
  async click(id) {
    await this.page.mouse.move(9, 9 + Math.random());
    await this.page.click(`#${id}`);
  }

  /** Waits until the page says something that matches, and returns all of it. @param {RegExp} words @returns {Promise<string>} */
  async says(words) {
    let said;
    for (const end = Date.now() + 30000; Date.now() < end; await sleep(50)) {
      said = await this.page.$eval('#words', it => it.textContent);
      if (words.test(said)) return said;
    }
    throw new Error(`the page says "${said}", and not ${words}`);
  }

  /** The text of the file that a button offers. @param {string} id @returns {Promise<string>} */
  async download(id = 'download-run') {
    await this.page.evaluate(() => {
      URL.createObjectURL = blob => ((window.offered = blob), '#');
      HTMLAnchorElement.prototype.click = () => {};
    });
    await this.click(id);
    return this.page.evaluate(() => window.offered.text());
  }

  /** @returns {Promise<string>} */
  async link() {
    await this.click('copy-link');
    await this.says(/It plays this run/);
    return this.page.$eval('#link', it => it.value);
  }

  /** @param {string} name @param {string | Buffer} bytes */
  drop(name, bytes) {
    return this.page.evaluate((name, bytes) => {
      const files = [new File([new Uint8Array(bytes)], name)];
      dispatchEvent(Object.assign(new Event('drop', { cancelable: true }), { dataTransfer: { files } }));
    }, name, [...Buffer.from(bytes)]);
  }

  /** @returns {Promise<Record<string, string>>} */
  stored() {
    return this.page.evaluate(() => ({ ...localStorage }));
  }

  async close() {
    await this.page.close();
    if (this.errors.length) throw this.errors[0];
  }
}
