// Flying in the page, with a mouse, a controller and fingers.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { IS_FIREFOX } from "./browsers.js";
import { crcOfWord, demoWord, GAME, PHONE, Rig, ROM, SITE, until } from "./rig.js";

const rig = new Rig();
before(() => rig.start());
after(() => rig.stop());

const WATCH_SHIP = `?demo&digest=${["burnRate", "shipY", "shipVX"].map(demoWord).join(",")}`;
const SCREEN = "0x1FD8000:0x28000";

/** @typedef {import("./rig.js").Visit} Visit */

/** @param {Visit} visit @param {string} what @param {(ship: Record<string, string>) => boolean} check */
function ship(visit, what, check) {
  return until(what, async () => {
    const [, burnRate, y, speedAcross] = await visit.frames(1);
    return check({ burnRate, y, speedAcross });
  });
}

/**
 * Takes off, tilts, and shuts the engine off.
 * @param {Visit} visit
 * @param {Record<"thrust" | "tilt" | "letGo", () => Promise<unknown>>} hands
 */
async function fly(visit, hands) {
  const [, , ground] = await visit.frames(5);
  await ship(
    visit,
    "rest",
    ({ burnRate, speedAcross }) => burnRate === crcOfWord(0) && speedAcross === crcOfWord(0),
  );
  await hands.thrust();
  await ship(visit, "take-off", ({ burnRate, y }) => burnRate !== crcOfWord(0) && y !== ground);
  await hands.tilt();
  await ship(visit, "a drift", ({ speedAcross }) => speedAcross !== crcOfWord(0));
  await hands.letGo();
  await ship(visit, "a cold engine", ({ burnRate }) => burnRate === crcOfWord(0));
}

/** @param {Visit} visit */
async function staysPaused(visit) {
  await visit.titled(/paused/i);
  await sleep(100);
  await visit.takeLines();
  await sleep(300);
  assert.deepEqual(await visit.lines(), []);
}

/** @param {Visit} visit */
async function lock(visit) {
  await visit.page.mouse.click(500, 560);
  await visit.holds("document.pointerLockElement");
}

/** The demo's sunset, in the middle of the page. @param {Visit} visit */
function showsPicture(visit) {
  return until("a picture", async () => {
    const png = await visit.page.screenshot({ clip: { x: 400, y: 360, width: 200, height: 200 } });
    return png.length > 1200; // one colour takes under 700 bytes
  });
}

/** The lines of a digest, as a replay prints them. @param {Visit} visit @param {string} expected */
async function matches(visit, expected) {
  const lines = expected.trimEnd().split("\n");
  const start =
    (await until("its start", async () => (await visit.lines()).indexOf(lines[0]) + 1)) - 1;
  for (let count = 0; count < start + lines.length;) {
    const old = count;
    count = await until("more frames", () => visit.value(`lines.length > ${old} && lines.length`));
  }
  const printed = await visit.lines();
  // A - stands for a screen that holds text, whose font is each OS's own.
  lines.forEach((line, i) =>
    assert.match(printed[start + i], new RegExp(`^${line.replaceAll("-", "\\w+")}$`)),
  );
}

/** @param {Visit} visit @param {string} flight @param {string} digest */
async function replay(visit, flight, digest) {
  await visit.press("Menu");
  await staysPaused(visit);
  await visit.add({ "replay.flight": readFileSync(flight) });
  await matches(visit, readFileSync(digest, "utf8"));
}

test("the site is small, and holds none of the game", () => {
  const files = readdirSync(SITE).map((name) => readFileSync(`${SITE}/${name}`));
  const size = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
  assert(size < 1.5e6, `${size} bytes`);
  const piece = GAME?.subarray(0x2000, 0x2040);
  assert(!piece || files.every((file) => !file.includes(piece)));
});

rig.test("it opens on the demo, fills the window, and asks no other site", async (visit) => {
  /** @type {string[]} */
  const requests = [];
  visit.page.on("request", (request) => requests.push(request.url()));
  await visit.go(WATCH_SHIP);
  await visit.titled(/^Afterglow/);
  await visit.key("Shift");
  await showsPicture(visit);
  await visit.page.setViewport({ width: 700, height: 900 });
  await visit.holds("canvas.width === 700 && canvas.height > 840");
  assert.deepEqual(
    requests.filter((address) => !address.startsWith(rig.address) && !address.startsWith("data:")),
    [],
  );
});

rig.test("the mouse flies, and losing it pauses", async (visit) => {
  const { mouse } = visit.page;
  await visit.go(WATCH_SHIP);
  await lock(visit);
  await fly(visit, {
    thrust: () => mouse.down(),
    tilt: () => mouse.move(560, 560),
    letGo: () => mouse.up(),
  });
  await visit.value("document.exitPointerLock()"); // all that the page sees of a real Escape
  await staysPaused(visit);
  await sleep(1500); // a browser refuses it any sooner
  await visit.key("F6");
  await visit.frames(5);
  await visit.holds("document.pointerLockElement");
  await visit.key("F10");
  await visit.holds("!document.pointerLockElement");
  await visit.frames(30);
  await visit.key("Escape");
  await staysPaused(visit);
});

rig.test(
  "if the browser refuses the mouse after Escape, the ship does not fly on",
  async (visit) => {
    await visit.go(WATCH_SHIP);
    await lock(visit);
    await visit.key("Escape");
    await staysPaused(visit);
    // A headless browser never refuses.
    await visit.value(`void (canvas.requestPointerLock = () => {
    setTimeout(() => document.dispatchEvent(new Event("pointerlockerror")));
  })`);
    await visit.key("Escape");
    await visit.shows("#message", /did not hand back the mouse/);
    await staysPaused(visit);
  },
);

rig.test("Tab leaves the picture, and Help pauses", async (visit) => {
  await visit.go(WATCH_SHIP);
  await visit.key("Shift+Tab");
  await visit.holds("document.activeElement.textContent === 'Help'");
  await visit.key("Enter");
  await visit.holds("document.activeElement === canvas && !document.body.matches('.flying')");
  await visit.takeLines();
  await sleep(300);
  assert.deepEqual(await visit.lines(), []);
});

rig.test("something shows while it loads", async (visit) => {
  let arrive = () => {};
  rig.delay = new Promise((resolve) => (arrive = resolve));
  const going = visit.go();
  await until("the notice", () =>
    visit.texts("#loading").then(
      ([text]) => /Loading/.test(text),
      () => false,
    ),
  ).finally(arrive);
  await going;
  assert.deepEqual(await visit.texts("#loading"), []);
});

rig.test(
  "it draws through WebGL where there is a graphics device",
  { skip: IS_FIREFOX && "a headless Firefox has no WebGL" },
  async (visit) => {
    await visit.page.evaluateOnNewDocument(`{
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, how) {
      return getContext.call(this, kind, { ...how, failIfMajorPerformanceCaveat: false });
    };
    const { getParameter } = WebGLRenderingContext.prototype;
    WebGLRenderingContext.prototype.getParameter = function (name) {
      return name === 0x9246 ? "A real card" : getParameter.call(this, name);
    };
  }`);
    await visit.go();
    await visit.key("Shift");
    await showsPicture(visit);
    await visit.press("Files");
    await visit.press("Play the demo");
    await showsPicture(visit);
    assert(await visit.value("canvas.getContext('webgl') !== null"));
  },
);

rig.test("the full screen comes and goes, and is not asked for without a click", async (visit) => {
  await visit.go("?demo&ticks&fullscreen");
  await visit.frames(5);
  assert.deepEqual(
    [await visit.texts("#message"), await visit.value("document.fullscreenElement")],
    [[], null],
  );
  await visit.press("Full screen");
  await visit.holds("document.fullscreenElement && canvas.height === innerHeight");
  await visit.key("F11");
  await visit.holds("!document.fullscreenElement && canvas.height < innerHeight");
});

rig.test("a controller flies", async (visit) => {
  await visit.page.evaluateOnNewDocument(`{
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    window.pad = { id: "Pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [{ ...pad, timestamp: performance.now() }];
  }`);
  await visit.go(WATCH_SHIP);
  await fly(visit, {
    thrust: () => visit.value("pad.buttons[0] = { pressed: true, value: 1 }"),
    tilt: () =>
      visit.page.evaluate(
        "void setInterval(() => (pad.axes[0] = Math.min(0.7, pad.axes[0] + 0.1)), 30)",
      ),
    letGo: () => visit.value("pad.buttons[0] = { pressed: false, value: 0 }"),
  });
});

/** Puts a finger down near the right of an element. @param {Visit} visit @param {string} selector */
async function hold(visit, selector) {
  const { x, y, width, height } = await visit.box(selector);
  return visit.page.touchscreen.touchStart(x + 0.8 * width, y + height / 2);
}

/** Opens on a touch screen. Firefox cannot be told that it has one, so a finger shows it. @param {Visit} visit */
async function goByTouch(visit, address = WATCH_SHIP) {
  await visit.go(address);
  if (IS_FIREFOX) await visit.page.touchscreen.tap(2, 2);
  await visit.shows("#pads", /Thrust/);
}

rig.test(
  "two fingers fly on a phone, and a second opens the menu",
  { device: PHONE },
  async (visit) => {
    await goByTouch(visit);
    /** @type {import("puppeteer-core").TouchHandle[]} */
    const fingers = [];
    await fly(visit, {
      thrust: async () => fingers.push(await hold(visit, "[data-button='4']")),
      tilt: async () => fingers.push(await hold(visit, "#stick")),
      letGo: () => fingers[0].end(),
    });
    await visit.press("Menu");
    await staysPaused(visit);
  },
);

rig.test(
  "at 320 pixels the stick is round, and the controls clear of the picture",
  { device: { ...PHONE, width: 320, height: 568 } },
  async (visit) => {
    await goByTouch(visit);
    const [stick, pads, picture, help] = await Promise.all(
      ["#stick", "#pads", "canvas", "#help"].map((each) => visit.box(each)),
    );
    assert.equal(stick.width, stick.height);
    assert(stick.width > 120 && stick.right < pads.left && Math.max(pads.right, help.right) <= 320);
    assert(picture.height >= 256 && picture.bottom <= Math.min(stick.top, pads.top));
  },
);

rig.test("after a rewind the ship is as level as the stick", { device: PHONE }, async (visit) => {
  await goByTouch(visit, `?demo&digest=${demoWord("nozzleX")}`);
  const isLevel = async () => (await visit.frames(1))[1] === crcOfWord(0);
  await hold(visit, "[data-button='2']");
  const thumb = await hold(visit, "#stick");
  await until("a tilt", async () => !(await isLevel()));
  const [tilted] = await visit.frames(40);
  await thumb.end();
  await until("the ship to level", isLevel);
  await until("a rewind into the tilt", async () => {
    const finger = await hold(visit, "#rewind");
    await sleep(200);
    await visit.takeLines();
    await finger.end();
    return parseInt(await until("a frame", () => visit.value("lines[0]"))) < Number(tilted);
  });
  await until("the ship to level again", isLevel);
});

/** Where the menu's highlighted button is, in the page's pixels. @param {Visit} visit */
function highlight(visit) {
  return visit.value(`{
    const { width, height } = canvas;
    const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, width, height).data.buffer);
    const blue = 0xffa8622f;
    const [first, last] = [pixels.indexOf(blue), pixels.lastIndexOf(blue)];
    const box = canvas.getBoundingClientRect();
    const scale = box.width / width / 2;
    first >= 0 && {
      x: box.x + ((first % width) + (last % width)) * scale,
      y: box.y + ((first + last) / width) * scale,
    };
  }`);
}

rig.test(
  "a phone's first tap on the menu lands where it is aimed",
  { device: PHONE },
  async (visit) => {
    await goByTouch(visit);
    await visit.frames(5);
    await visit.press("Menu");
    await visit.titled(/paused/i);
    await sleep(200); // the picture makes way for the controls, and back
    const resume = await until("Resume", () => highlight(visit));
    await visit.takeLines();
    await visit.page.touchscreen.tap(resume.x, resume.y);
    await visit.frames(15);
    // The row below would have started the pilot.
    assert((await visit.lines()).every((line) => line.split(" ")[1] === crcOfWord(0)));
  },
);

rig.test("a finger hands over to the pilot", { device: PHONE }, async (visit) => {
  await goByTouch(visit);
  await visit.press("Pilot");
  await ship(visit, "the pilot's thrust", ({ burnRate }) => burnRate !== crcOfWord(0));
});

// demo.digest is from Linux: arclander --demo --headless --input FLIGHT --frames 330 --digest SCREEN
rig.test("the demo's flight draws what it does on Linux", async (visit) => {
  await visit.go(`?demo&speed=100&digest=${SCREEN}`);
  await replay(visit, "tests/flights/demo.flight", "tests/web/demo.digest");
});

rig.test("a downloaded flight replays as it was flown", async (visit) => {
  const { keyboard } = visit.page;
  await visit.go(WATCH_SHIP);
  await fly(visit, {
    thrust: () => keyboard.down("z"),
    tilt: () => keyboard.down("ArrowLeft"),
    letGo: () => keyboard.up("z"),
  });
  await visit.press("Files");
  const flight = await visit.download(() => visit.press("Flight"));
  const flown = (await visit.takeLines()).join("\n");
  await visit.add({ [flight.name]: flight.bytes });
  await matches(visit, flown);
});

rig.test(
  "Lander's sortie matches its digests",
  { skip: !GAME && "needs Lander" },
  async (visit) => {
    assert(GAME);
    await visit.go(
      "?demo&speed=100&digest=0x1FD9400:0x12C00,0x1FED400:0x12C00,0x12200:0x14400,0x9A38:8",
    );
    await visit.add({ GameCode: GAME });
    await visit.titled(/^Lander/);
    await replay(visit, "tests/flights/sortie.flight", "tests/flights/sortie.digest");
  },
);

const CANNOT_HEAR = (!ROM && "needs RISC OS 3") || (IS_FIREFOX && "Firefox needs a sound device");

rig.test("a ROM boots, and is heard", { skip: CANNOT_HEAR }, async (visit) => {
  assert(ROM);
  await visit.page.evaluateOnNewDocument(`{
    const make = AudioContext.prototype.createScriptProcessor;
    AudioContext.prototype.createScriptProcessor = function (...sizes) {
      const node = make.apply(this, sizes);
      const listen = ({ outputBuffer }) => (window.heard ||= outputBuffer.getChannelData(0).some((x) => x > 0.01));
      queueMicrotask(() => node.addEventListener("audioprocess", listen));
      return node;
    };
  }`);
  await visit.go();
  await visit.page.mouse.click(500, 560);
  await visit.add({ "riscos.rom": ROM });
  await visit.titled(/^riscos.rom/);
  await visit.holds("window.heard");
});
