// Every game in both browsers. It leaves a picture of each in PAGES, on a desk and on a phone.

import assert from 'node:assert/strict';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { Tab, addressOf, launch, native, scratch } from './browser.mjs';

/** The keys that leave each game's title. */
const GAMES = { demoman: 'Enter', depot: 'Enter', dusty: 'Space', roam: 'KeyW', soldier: 'KeyW', warren: 'Enter' };
const PHONE = { width: 844, height: 390, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

for (const name of ['chrome', 'firefox']) {
  test(name, async t => {
    const browser = await launch(name);
    // Puppeteer cannot send Firefox a touch, so there a mouse presses the controls of a screen that says it is touched.
    const phone = name === 'chrome' ? browser : await launch(name, { 'ui.primaryPointerCapabilities': 1 });
    t.after(() => Promise.all([...new Set([browser, phone])].map(it => it.close())));
    for (const [game, start] of Object.entries(GAMES)) {
      await t.test(`${game} is played by real keys, and runs go both ways between it and the native program`, async () => {
        assert.ok(statSync(new URL(addressOf(game))).size <= 1_500_000);
        const tab = await Tab.open(browser, addressOf(game)), [played, recorded] = ['a.rr', 'b.rr'].map(scratch);
        await tab.press(start);
        await tab.press('KeyD Space KeyA', 25);
        await tab.page.screenshot({ path: `${process.env.PAGES}/${game}-${name}.png` });
        writeFileSync(played, await tab.download());
        assert.match(readFileSync(played, 'utf8'), /\d:R.*\d:L/s);
        assert.equal(native(game, 'verify', played).verified, true);

        const { checksum } = native(game, 'sim', '--input', 'random', '--frames', '3000', '--record', recorded);
        await tab.drop('b.rr', readFileSync(recorded));
        await tab.says(new RegExp(`verifies.*${checksum}`));
        await tab.close();
      });
      await t.test(`${game} is played by touch`, async () => {
        const viewport = name === 'chrome' ? PHONE : { width: PHONE.width, height: PHONE.height, deviceScaleFactor: 3 };
        const tab = await Tab.open(phone, addressOf(game), { viewport }), { mouse, touchscreen } = tab.page;
        const hold = (x, y) => (name === 'chrome' ? touchscreen.touchStart(x, y) : mouse.move(x, y).then(() => mouse.down()));
        const letGo = () => (name === 'chrome' ? touchscreen.touchEnd() : mouse.up());
        await hold(420, 380).then(letGo);
        for (const button of await tab.page.$$('#edge span')) {
          const { x, y } = await button.boundingBox();
          if (/^(start|choose)$/.test(await button.evaluate(it => it.textContent))) await hold(x + 30, y + 15).then(letGo);
        }
        const stick = await (await tab.page.$('#stick')).boundingBox();
        await hold(stick.x + stick.width - 9, stick.y + stick.height / 2);
        await tab.refreshes(30);
        await tab.page.screenshot({ path: `${process.env.PAGES}/${game}-${name}-phone.png` });
        await letGo();
        assert.match(await tab.download(), /\d:R/);
        await tab.close();
      });
    }
  });
}
