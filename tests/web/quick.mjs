// depot in Chromium: play, links and saves.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { Tab, addressOf, keysOf, launch, native, scratch } from './browser.mjs';

const browser = await launch('chrome'), address = addressOf('depot');
after(() => browser.close());

/** What the native program makes of a run's text. @param {string} text */
function verify(text) {
  const file = scratch('run.rr');
  writeFileSync(file, text);
  return native('depot', 'verify', file);
}

test('a run that real keys play verifies natively, its link plays it, and a visitor takes over', async () => {
  const tab = await Tab.open(browser, address);
  await tab.press('Enter ArrowRight F5 ArrowUp KeyP');
  const text = await tab.download(), link = await tab.link(), saves = await tab.stored();
  assert.deepEqual(keysOf(text), ['R', 'U']);
  assert.deepEqual([verify(text).verified, Object.keys(saves)], [true, ['ressort/depot/quick.save']]);
  await tab.close();

  const visitor = await Tab.open(browser, link);
  await visitor.says(new RegExp(`verifies.*${verify(text).checksum}`));
  await visitor.press('End');
  await visitor.click('take-over');
  await visitor.press('ArrowLeft F5');
  const more = await visitor.download();
  assert.deepEqual(keysOf(more), ['R', 'U', 'L']);
  assert.deepEqual([verify(more).verified, await visitor.stored()], [true, saves]);

  await visitor.page.reload();
  await visitor.started();
  await visitor.press('F9');
  assert.match(await visitor.download(), /attach save/);
  await visitor.close();
});

test('a native run plays, and a damaged or foreign one is refused in plain text', async () => {
  const [file, packed] = ['run.rr', 'run.rrz'].map(scratch);
  const { checksum } = native('depot', 'sim', '--input', 'random', '--frames', '200', '--record', file);
  native('depot', 'pack', file, '--out', packed);
  const link = `${address}#run=${readFileSync(packed).toString('base64url')}`;

  const tab = await Tab.open(browser, link.slice(0, -4)), saves = await tab.stored();
  await tab.says(/damaged or cut off/);
  await tab.page.goto(link);
  await tab.says(new RegExp(`verifies: 200 frames, checksum ${checksum}`));
  await tab.drop('other.rr', readFileSync(file, 'utf8').replace('game=depot', 'game="<b id=bold>x"'));
  await tab.says(/a replay of `<b id=bold>x`, not of `depot`/);
  await tab.drop('edited.rr', readFileSync(file, 'utf8').replace(/\n120 \w+/, '\n120 00000000'));
  await tab.says(/between frames 60 and 120/);
  assert.deepEqual([await tab.page.$('#bold'), await tab.stored()], [null, saves]);
  await tab.close();
});

test('where storage is full the player is told, and the save that they download loads', async () => {
  const tab = await Tab.open(browser, address, { before: () => (Storage.prototype.setItem = () => { throw new Error('full'); }) });
  await tab.press('Enter ArrowRight F5');
  await tab.says(/would not store your save/);
  const save = await tab.download('download-save'), file = scratch('run.save');
  writeFileSync(file, save);
  assert.ok(native('depot', 'sim', '--frames', '1', '--load', file).loaded_at > 0);
  await tab.drop('run.save', save);
  await tab.press('ArrowLeft');
  assert.match(await tab.download(), /attach save/);
  await tab.close();
});
