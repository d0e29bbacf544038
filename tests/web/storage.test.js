// What the browser keeps: across visits, between tabs, and when it is full or forbidden.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { after, before } from "node:test";
import { demoWord, notInFirefox, PROGRAM, Rig, until } from "./rig.js";

const rig = new Rig();
before(() => rig.start());
after(() => rig.stop());

const WATCH = `?demo&digest=${demoWord("fuel")}`;

/** @typedef {import("./rig.js").Visit} Visit */

/** Burns some fuel, so that the run is like no other, and pauses. Gives the line that comes next. @param {Visit} visit */
async function burnAndPause(visit, frames = 20) {
  const [, full] = await visit.frames(3);
  await visit.page.keyboard.down("z");
  await until("less fuel", async () => (await visit.frames(frames))[1] !== full);
  await visit.page.keyboard.up("z");
  await visit.frames(10);
  await visit.key("F6");
  await visit.titled(/paused/i);
  const [frame, fuel] = (await visit.takeLines()).at(-1)?.split(" ") ?? [];
  return `${Number(frame) + 1} ${fuel}`;
}

/** @param {Visit} visit @param {string} row @param {string} line */
async function opensAt(visit, row, line) {
  await visit.press("Files");
  await visit.takeLines();
  await visit.press("Open", row);
  await until(`the frame after that of ${row}`, async () => (await visit.lines()).includes(line));
}

/** Two windows. With `areDeaf`, news from the other is late, as when both save at the same instant. @param {Visit} first */
async function twoWindows(first, areDeaf = false) {
  const both = [first, await first.visitor.open("window")];
  for (const visit of both) {
    await visit.go(WATCH);
    await visit.kept(/settings\.conf/);
  }
  for (const visit of areDeaf ? both : [])
    await visit.value("void (BroadcastChannel.prototype.postMessage = () => {})");
  return both;
}

rig.test("a slot is there on the next visit, and lasting storage is asked for", async (visit) => {
  await visit.go(WATCH);
  await visit.value("void (navigator.storage.persist = async () => (window.asked = true))");
  const next = await burnAndPause(visit);
  await visit.key("F2");
  await visit.holds("window.asked");
  await visit.kept(/-1\.state/);
  await visit.go(WATCH);
  await opensAt(visit, "Afterglow, slot 1", next);
});

rig.test("a game that is left by reloading is kept", async (visit) => {
  await visit.go(WATCH);
  const [, full] = await visit.frames(5);
  await visit.page.keyboard.down("z");
  await until("less fuel", async () => (await visit.frames(20))[1] !== full);
  await visit.frames(40);
  await visit.go(WATCH);
  await visit.page.keyboard.up("z");
  assert.equal((await visit.frames(5))[1], full);
  await visit.press("Files");
  await visit.press("Open", "unfinished game");
  await until("the old fuel", async () => (await visit.frames(1))[1] !== full);
});

rig.test("a tab that is hidden pauses, and keeps its game", async (visit) => {
  await visit.go(WATCH);
  await visit.page.keyboard.down("z");
  await visit.frames(60);
  const other = await visit.visitor.open();
  await other.page.bringToFront();
  await visit.holds("document.hidden");
  await other.go();
  await other.kept(/unfinished/);
  await visit.page.bringToFront();
  await visit.titled(/paused/);
});

rig.test(
  "a second window sees the first's slot, and saving over it loses nothing",
  async (visit) => {
    const [first, second] = await twoWindows(visit);
    await second.press("Files");
    await first.page.bringToFront();
    const older = await burnAndPause(first);
    await first.key("F2");
    await second.shows("li", /Afterglow, slot 1/);
    await second.page.bringToFront();
    await second.press("Close");
    await second.key("F2");
    await first.kept(/replaced/);
    await first.page.bringToFront();
    await opensAt(first, "slot 1, before it was saved over", older);
  },
);

rig.test(
  "a file that was saved over can be replaced by another window, and deleted",
  async (visit) => {
    const [first, second] = await twoWindows(visit);
    for (const each of [first, first, second]) {
      await each.page.bringToFront();
      await each.frames(3);
      await each.key("F2");
      await each.frames(3);
    }
    await first.kept(/replaced[^]*replaced/);
    await first.page.bringToFront();
    await first.press("Files");
    await first.holds("core.FS.readdir('/home/arclander/replaced').length === 4");
    await first.press("Delete", "slot 1\n");
    await first.press("Delete");
    await first.kept(/^(?![^]*states\/)/);
  },
);

rig.test("two saves of a slot at once are both kept, and the user is told", async (visit) => {
  const [first, second] = await twoWindows(visit, true);
  const newer = await burnAndPause(second, 40);
  await first.page.bringToFront();
  const older = await burnAndPause(first);
  await first.key("F2");
  await first.kept(/-1\.state/);
  await second.value("core.ccall('web_perform', null, ['string', 'number'], ['save-state', 1])");
  await first.kept(/-1\.state\n.*-1\.state/);
  await first.go(WATCH);
  await first.shows("#message", /Both are kept/);
  await opensAt(first, "slot 1, set aside", older);
  await opensAt(first, "slot 1\n", newer);
});

rig.test("settings that two windows change at once both survive", async (visit) => {
  const [first, second] = await twoWindows(visit, true);
  await first.page.bringToFront();
  await first.key("Shift+F11");
  await second.page.evaluate(`{
    const path = "/home/arclander/settings.conf";
    core.FS.writeFile(path, core.FS.readFile(path, { encoding: "utf8" }) + "sensitivity = 1.75\\n");
  }`);
  const settings = async () =>
    (await first.stored()).filter(([path]) => path.endsWith("settings.conf"));
  await until("two versions", async () => {
    const texts = (await settings()).map(([, text]) => text);
    return (
      texts.length === 2 &&
      [/^picture = sharp/m, /^sensitivity/m].every((line) => line.test(texts.join("")))
    );
  });
  await first.go();
  const [[, text], ...others] = await settings();
  assert.deepEqual(others, []);
  assert.match(text, /^picture = sharp$/m);
  assert.match(text, /^sensitivity = 1.75$/m);
});

rig.test("a file that one window deletes and the other adds again stays", async (visit) => {
  const [first, second] = await twoWindows(visit);
  await second.add({ "Mine,ff8": PROGRAM });
  await first.page.bringToFront();
  await first.press("Files");
  await first.press("Delete", "Mine");
  await first.press("Delete");
  await second.holds("core.FS.readdir('/home/added').length === 2");
  await second.add({ "Mine,ff8": PROGRAM });
  await first.shows("li", /Mine/);
  await first.add({ "Mine,ff8": Buffer.concat([PROGRAM, PROGRAM]) });
  await first.kept(/Mine.*\n.*Mine/);
  await first.go();
  await first.press("Files");
  assert.equal((await first.texts("li")).filter((text) => text.startsWith("Mine")).length, 2);
});

rig.test("all that 0.2.0 stored opens", async (visit) => {
  const state = readFileSync("tests/states/demo-1.state");
  const old = {
    "/home/added/1700000000000/Old,ff8": PROGRAM,
    "/home/arclander/states/b5806bcf-3.state": state,
    "/home/arclander/settings.conf": Buffer.from("key pause = F7\nkey fast-forward = F6\n"),
  };
  await visit.page.goto(`${rig.address}style.css`);
  await visit.page.evaluate(
    (files) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("arclander", 1);
        opening.onupgradeneeded = () => {
          const store = opening.result.createObjectStore("files");
          for (const { path, bytes } of files)
            store.put({ bytes: new Uint8Array(bytes), time: 1.7e12 }, path);
        };
        opening.onsuccess = () => resolve(null);
      }),
    Object.entries(old).map(([path, bytes]) => ({ path, bytes: [...bytes] })),
  );
  await visit.go("?demo&ticks");
  await visit.key("F7");
  await visit.titled(/paused/);
  await visit.press("Files");
  await visit.shows("li", /^Old,ff8\n.*2023.* 12 bytes/);
  await visit.press("Open", "Old");
  await visit.titled(/^Old/);
  await visit.press("Files");
  await visit.takeLines();
  await visit.press("Open", "Afterglow, slot 3");
  await visit.titled(/^Afterglow/);
  const frame = parseInt(readFileSync("tests/states/demo-1.digest", "utf8"));
  assert.equal(parseInt(await until("a frame", async () => (await visit.lines())[0])), frame);
  await visit.press("Files");
  await visit.press("Delete", "Old");
  await visit.press("Delete");
  await visit.kept(/^(?![^]*Old)[^]*-3\.state/);
});

rig.test("forbidden storage gets a message, and play goes on", async (visit) => {
  await visit.page.evaluateOnNewDocument(() => {
    Object.defineProperty(window, "indexedDB", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  });
  await visit.go();
  await visit.shows("#message", /cannot be used \(Access is denied\)/);
  await visit.add({ "Mine,ff8": PROGRAM });
  await visit.titled(/^Mine/);
});

rig.test(
  "full storage gets a message, drops nothing, and catches up when there is room",
  { skip: notInFirefox("set a quota") },
  async (visit) => {
    const browser = await visit.page.createCDPSession();
    const origin = new URL(rig.address).origin;
    await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 200000 });
    await visit.go();
    await visit.add({ "Small,ff8": PROGRAM });
    await visit.kept(/Small/);
    await visit.add({ "Large,ff8": Buffer.concat([PROGRAM, randomBytes(300000)]) });
    await visit.shows("#message", /storage is full/);
    await visit.titled(/^Large/);
    await visit.press("Files");
    await visit.shows("li", /^Large.*not stored/s);
    await visit.kept(/Small/);
    await browser.send("Storage.overrideQuotaForOrigin", { origin });
    await visit.press("Delete", "Small");
    await visit.press("Delete");
    await visit.kept(/^(?![^]*Small)[^]*Large/);
  },
);
