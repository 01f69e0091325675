// The loop, the bar of buttons, links, files and storage. What comes from a link or a file is only ever set as text.

const LINK = '#run=';
/** As for any file of the engine's. */
const MOST_BYTES = 64 << 20;

/** @type {Engine} */
let engine;
/** @type {Picture} */
let view;
let gameId = '';
/** @type {{name: string, bytes: Uint8Array} | null} The run that the engine last sent. */
let run = null;
/** @type {Uint8Array | null} The same run, packed. */
let packed = null;
/** @type {{name: string, bytes: Uint8Array} | null} The last save that could not be stored. */
let unsaved = null;
let hasBegun = false, hasToldOfStorage = false, noticeTimer = 0, barTimer = 0;
const speaker = new Speaker(), devices = new Devices(words => engine.tell(words));

/** Good news goes away by itself. @param {string} words @param {{isBad?: boolean, link?: string, offersSave?: boolean}} [more] */
function say(words, { isBad = false, link = '', offersSave = false } = {}) {
  element('words').textContent = words;
  Object.assign(element('link'), { value: link, hidden: !link });
  element('download-save').hidden = !offersSave;
  Object.assign(element('notice'), { hidden: false, className: isBad ? 'bad' : '' });
  clearTimeout(noticeTimer);
  if (!isBad) noticeTimer = setTimeout(dismiss, 6000);
}

function dismiss() {
  const hadFocus = element('notice').contains(document.activeElement);
  element('notice').hidden = true;
  if (hadFocus) element('screen').focus();
}

/** @type {(name: string) => string} */
const storageKey = name => `ressort/${encodeURIComponent(gameId)}/${name}`;

/** @param {string | null} key @param {string | null} text */
function takeStored(key, text) {
  if (key?.startsWith(storageKey('')) && text !== null) engine.tell(`file ${key.slice(storageKey('').length)}`, new TextEncoder().encode(text));
}

/** @param {string} name @param {Uint8Array} bytes */
function store(name, bytes) {
  const isSave = name.endsWith('.save');
  try {
    localStorage.setItem(storageKey(name), utf8.decode(bytes));
    if (isSave && unsaved?.name === name) {
      unsaved = null;
      engine.tell('saved');
    }
  } catch {
    if (isSave) {
      unsaved = { name, bytes };
      engine.tell('unsaved');
      say('This browser would not store your save: its storage is full or turned off. Download it, and use Open to go on from it.', { isBad: true, offersSave: true });
    } else if (!hasToldOfStorage) {
      say('This browser would not store your settings: its storage is full or turned off.', { isBad: true });
    }
    hasToldOfStorage = true;
  }
}

/** @param {string} name @param {Uint8Array} bytes */
function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** Has the engine send its latest run. After a crash, it has already. @returns {boolean} Whether there is one. */
function fetchRun() {
  engine.tell('run');
  if (!run) say('There is no run yet. Play a little first.');
  return !!run;
}

async function copyLink() {
  if (!fetchRun()) return;
  const link = location.href.split('#')[0] + LINK + toBase64Url(packed);
  try {
    await navigator.clipboard.writeText(link);
    say('The link is copied. It plays this run.', { link });
  } catch {
    say('Copy this link. It plays this run.', { link, isBad: true });
    element('link').select();
  }
}

function openLink() {
  if (!location.hash.startsWith(LINK)) return;
  let bytes;
  try {
    bytes = fromBase64(decodeURIComponent(location.hash.slice(LINK.length)));
  } catch {
    return say('This link is damaged or cut off. Ask for the whole of it again.', { isBad: true });
  }
  engine.tell('watch', bytes);
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file) return;
  if (file.size > MOST_BYTES) return say(`${file.name} is over 64 MiB, so it is no replay and no save.`, { isBad: true });
  dismiss();
  engine.tell(/\.save$/i.test(file.name) ? 'load' : 'watch', new Uint8Array(await file.arrayBuffer()));
  element('screen').focus();
}

/** A browser may refuse, as it does before the first gesture. @param {boolean} isOn */
function setFullscreen(isOn) {
  (isOn ? document.documentElement.requestFullscreen?.() : document.exitFullscreen())?.catch(() => {});
}

function wakeBar() {
  document.body.classList.add('awake');
  clearTimeout(barTimer);
  barTimer = setTimeout(() => document.body.classList.toggle('awake', engine.hasCrashed), 3000);
}

/** @type {Record<string, Listener>} Each kind of message that the module sends. */
const listeners = {
  id: (_, body) => (gameId = utf8.decode(body)),
  game([width, height], title) {
    document.title = utf8.decode(title);
    view = new Picture(element('screen'), +width, +height);
  },
  'binds-control': () => (devices.bindsControl = true),
  stick: keys => devices.addStick(keys),
  button: ([key, place], name) => devices.addButton(key, place, utf8.decode(name)),
  watching([is]) {
    hasBegun = true;
    element('take-over').hidden = element('play').hidden = !document.body.classList.toggle('watching', is === 'true');
    // A reload should not open the link again.
    if (is !== 'true' && location.hash.startsWith(LINK)) {
      dismissUnlessBad();
      location.replace('#');
    }
    wakeBar();
  },
  verdict: ([isGood], words) => say(utf8.decode(words), { isBad: isGood !== 'true' }),
  refused: (_, why) => say(`That cannot be played: ${utf8.decode(why)}.`, { isBad: true }),
  crashed(_, why) {
    say(`The game has crashed. Download run or Copy link gives the run that shows it. Reload the page to play again.\n\n${utf8.decode(why)}`, { isBad: true });
    wakeBar();
  },
  run: ([extension], bytes) => (run = { name: `${gameId}.${extension}`, bytes }),
  packed: (_, bytes) => (packed = bytes),
  store: ([name], bytes) => store(name, bytes),
  fullscreen: ([is]) => setFullscreen(is === 'true'),
};

function dismissUnlessBad() {
  if (element('notice').className !== 'bad') dismiss();
}

function listen() {
  const clicks = {
    'take-over': () => [true, false].forEach(isDown => engine.tell(`key T ${isDown}`)),
    play: () => engine.tell('play'),
    'copy-link': copyLink,
    'download-run': () => fetchRun() && download(run.name, run.bytes),
    open: () => element('file').click(),
    fullscreen: () => setFullscreen(!document.fullscreenElement),
    'download-save': () => download(`${gameId}-${unsaved.name}`, unsaved.bytes),
    dismiss,
  };
  for (const [id, act] of Object.entries(clicks)) {
    element(id).onclick = () => {
      // Else Space would press the button again.
      element('screen').focus();
      act();
    };
  }
  element('fullscreen').hidden = !document.fullscreenEnabled;
  element('file').onchange = async () => {
    await openFile(element('file').files[0]);
    element('file').value = '';
  };
  addEventListener('dragover', event => event.preventDefault());
  addEventListener('drop', event => {
    event.preventDefault();
    openFile(event.dataTransfer.files[0]);
  });
  addEventListener('hashchange', openLink);
  addEventListener('storage', event => takeStored(event.key, event.newValue));
  addEventListener('fullscreenchange', () => engine.tell(`fullscreen ${!!document.fullscreenElement}`));
  for (const kind of ['keydown', 'pointerdown', 'pointerup']) addEventListener(kind, () => speaker.wake());
  for (const kind of ['pointerdown', 'pointermove']) addEventListener(kind, event => element('touch').contains(event.target) || wakeBar());
  element('touch').hidden = !matchMedia('(pointer: coarse)').matches;
  addEventListener('pointerdown', event => event.pointerType === 'touch' && (element('touch').hidden = false));
  devices.listen(view);
}

/** @param {number} now In milliseconds. @param {number} last */
function refresh(now, last) {
  requestAnimationFrame(next => refresh(next, now));
  view.fit();
  devices.pollPads();
  // Each time is rounded before the two are subtracted, so that no error adds up.
  const picture = engine.call('ressort_refresh', Math.min(Math.round(now * 1000) - Math.round(last * 1000), 1e6));
  if (picture) view.show(engine.memory, picture);
  speaker.feed(engine, (now - last) / 1000);
}

try {
  engine = await Engine.load(element('module').textContent, listeners);
  engine.call('ressort_start');
  listen();
  try {
    Object.entries(localStorage).forEach(([key, text]) => takeStored(key, text));
  } catch {
    // The player is told when there is something to store.
  }
  openLink();
  if (!hasBegun) engine.tell('play');
  element('screen').focus();
  requestAnimationFrame(now => refresh(now, now));
} catch (error) {
  say(`This browser cannot run the game: ${error}`, { isBad: true });
}
