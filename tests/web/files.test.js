// Adding, fetching, keeping and downloading files.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, before } from "node:test";
import { demoWord, GAME, Rig, serve, until } from "./rig.js";

const rig = new Rig();
const scratch = mkdtempSync(`${tmpdir()}/arclander-`);
before(() => rig.start());
after(() => rig.stop().finally(() => rmSync(scratch, { recursive: true })));

/** MOV R0, #19; SWI OS_Byte; and round again. */
const PROGRAM = Buffer.from(new Uint32Array([0xe3a00013, 0xef000006, 0xeafffffc]).buffer);
const MARKUP = "<img src=x onerror=alert(1)>";
const WATCH = `?digest=${demoWord("fuel")}`;

/** @typedef {import("./rig.js").Visit} Visit */

/** Waits until the browser has a file for good. @param {Visit} visit @param {RegExp} pattern */
function kept(visit, pattern) {
  const list = () =>
    new Promise((resolve) => {
      const opening = indexedDB.open("arclander");
      opening.onsuccess = () => {
        const request = opening.result.transaction("files").objectStore("files").getAllKeys();
        request.onsuccess = () => resolve(request.result.join("\n"));
      };
    });
  return until(`a file like ${pattern}`, async () => pattern.test(await visit.page.evaluate(list)));
}

/** Burns some fuel, so that the run is like no other, and pauses. Gives its last line. @param {Visit} visit */
async function burnAndPause(visit) {
  await visit.page.keyboard.down("z");
  await visit.frames(40);
  await visit.page.keyboard.up("z");
  await visit.frames(10);
  await visit.page.keyboard.press("F6");
  await visit.titled(/paused/i);
  const [frame, fuel] = visit.lines[visit.lines.length - 1].split(" ");
  assert.notEqual(fuel, visit.lines[1].split(" ")[1]);
  return `${Number(frame) + 1} ${fuel}`;
}

/** @param {Visit} visit @param {string} name @param {string} button */
function pressInRow(visit, name, button) {
  return visit.page
    .locator("#kept li", { hasText: name })
    .getByRole("button", { name: button })
    .click();
}

rig.test("a slot and the settings are there on the next visit", async (visit) => {
  await visit.go(WATCH);
  const next = await burnAndPause(visit);
  await visit.page.keyboard.press("F2");
  await kept(visit, /-1\.state/);
  await kept(visit, /settings\.conf/);
  await visit.go(`${WATCH}&demo`);
  visit.lines.length = 0;
  await visit.press("Files");
  await pressInRow(visit, "-1.state", "Open");
  await until("the frame after the slot's", () => visit.lines.includes(next));
});

rig.test("a game that is left by reloading can be resumed", async (visit) => {
  await visit.go(WATCH);
  const [, full] = await visit.frames(5);
  await visit.page.keyboard.down("z");
  await until("less fuel", async () => (await visit.frames(20))[1] !== full);
  await visit.go(WATCH);
  await visit.page.keyboard.up("z");
  await kept(visit, /unfinished/);
  assert.equal((await visit.frames(5))[1], full);
  await visit.page.keyboard.press("Enter");
  await until("the old fuel", async () => (await visit.frames(1))[1] !== full);
});

rig.test("a state from Linux opens", async (visit) => {
  await visit.go("?ticks");
  await visit.press("Menu");
  await visit.titled(/paused/i);
  visit.lines.length = 0;
  await visit.add("demo.state", readFileSync("tests/states/demo-1.state"));
  await visit.frames(1);
  assert.equal(
    parseInt(visit.lines[0]),
    parseInt(readFileSync("tests/states/demo-1.digest", "utf8")),
  );
});

rig.test("a screenshot and a state are downloaded", async (visit) => {
  await visit.go(WATCH);
  await visit.frames(3);
  const { name, bytes } = await visit.download(() => visit.page.keyboard.press("F12"));
  assert.match(name, /\.png$/);
  assert.deepEqual(
    [bytes.toString("latin1", 1, 4), bytes.readUInt32BE(16), bytes.readUInt32BE(20)],
    ["PNG", 320, 256],
  );
  await visit.press("Files");
  const state = await visit.download(() => visit.press("State"));
  assert.equal(state.bytes.toString("latin1", 0, 8), "ARCSTATE");
});

rig.test("a dropped folder is kept until it is deleted, and its name stays text", async (visit) => {
  const folder = `${scratch}/${MARKUP}`;
  mkdirSync(`${folder}/.git`, { recursive: true });
  writeFileSync(`${folder}/.git/Hidden,ff8`, PROGRAM);
  writeFileSync(`${folder}/Полёт,ff8`, PROGRAM);
  await visit.go();
  const desktop = await visit.page.context().newCDPSession(visit.page);
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    await desktop.send("Input.dispatchDragEvent", { type, x: 300, y: 600, data });
  }
  await visit.titled(/^Полёт/);
  await kept(visit, /Полёт/);

  await visit.go();
  await visit.page.setInputFiles("#folder-picker", folder);
  await visit.titled(/^Полёт/);
  await visit.press("Files");
  assert.equal(await visit.page.locator("#kept li", { hasText: MARKUP }).count(), 1);
  await pressInRow(visit, MARKUP, "Delete");
  await visit.shows("#question", new RegExp(MARKUP.replace(/[()]/g, ".")));
  assert.equal(await visit.page.locator("img").count(), 0);
  await visit.press("Delete");
  await kept(visit, /^(?![^]*Полёт)/);
});

rig.test("two files of one name are both kept, by two tabs", async (visit) => {
  await visit.go();
  const other = await visit.page.context().newPage();
  await other.goto(rig.address);
  await until("the other tab", async () => /Afterglow/.test(await other.title()));
  await other.setInputFiles("#file-picker", {
    name: "Same,ff8",
    mimeType: "",
    buffer: Buffer.concat([PROGRAM, PROGRAM]),
  });
  await kept(visit, /Same/);
  await other.close();
  await visit.add("Same,ff8", PROGRAM);
  await kept(visit, /Same[^]*Same/);
});

rig.test("a bad file gets a message, and play goes on", async (visit) => {
  await visit.go(WATCH);
  await visit.add("broken.zip", Buffer.from("PK\x03\x04 and no more"));
  await visit.complains(/broken\.zip/);
  await visit.frames(3);
});

rig.test("?program= asks first, and then fetches", async (visit) => {
  rig.elsewhere.set("/My%20Game,ff8", PROGRAM);
  const link = `?program=${encodeURIComponent(`${rig.otherAddress}My%20Game,ff8`)}`;
  await visit.go(link);
  await visit.shows("#question", /Fetch this program.*127\.0\.0\.1/s);
  await visit.press("Cancel");
  await visit.go(link);
  await visit.shows("#question", /Fetch this program/);
  assert.deepEqual(rig.asked, []);
  await visit.press("Fetch");
  await visit.titled(/^My Game/);
});

rig.test("?program= says why it fails", async (visit) => {
  const gone = await serve(() => {});
  gone.close();
  const endless = await serve((_, response) => {
    response.writeHead(200, { "Access-Control-Allow-Origin": "*" }).end(Buffer.alloc(65 * 2 ** 20));
  });
  rig.elsewhere.set("/private", PROGRAM);
  /** @type {[string, RegExp][]} */
  const failures = [
    [`${rig.otherAddress}missing`, /answered 404/],
    [`${rig.otherAddress}private`, /does not let other sites/],
    [gone.address, /cannot be reached/],
    [endless.address, /limit is 64 MB/],
  ];
  try {
    for (const [address, cause] of failures) {
      await visit.go(`?program=${address}`);
      await visit.press("Fetch");
      await visit.shows("#question", cause);
    }
  } finally {
    endless.close();
  }
  await visit.go(`?program=${encodeURIComponent(`data:text/html,${MARKUP}`)}`);
  await visit.shows("#question", /no http or https address.*<img/s);
  assert.equal(await visit.page.locator("img").count(), 0);
});

rig.test("the address can change a setting, but cannot write a file", async (visit) => {
  await visit.go(`${WATCH}&record=/home/planted&headless&utm_source=x`);
  await visit.frames(3);
  assert(await visit.page.evaluate("!core.FS.analyzePath('/home/planted').exists"));
  await visit.go("?speed=fast");
  await visit.complains(/address is wrong: --speed/);
});

rig.test("the button asks first, and says why it fails", async (visit) => {
  await visit.go();
  await visit.press("Get Lander…");
  await visit.shows("#question", /Mark Moxon.*127\.0\.0\.1/s);
  assert.deepEqual(rig.asked, []);
  await visit.press("Fetch");
  await visit.shows("#question", /Lander could not be fetched.*404/s);
});

rig.test(
  "the button gets Lander, which stays",
  { skip: !GAME && "needs Lander" },
  async (visit) => {
    assert(GAME);
    rig.elsewhere.set("/4-reference-binaries/GameCode.bin", GAME);
    await visit.go();
    await visit.press("Get Lander…");
    await visit.press("Fetch");
    await visit.titled(/^Lander/);
    await visit.shows("#message", /no commentary/);
    await kept(visit, /GameCode/);
    rig.asked = [];
    await visit.go();
    await visit.titled(/^Lander/);
    assert.deepEqual(rig.asked, []);
  },
);

rig.test("forbidden storage gets a message, and play goes on", async (visit) => {
  await visit.page.addInitScript(() =>
    Object.defineProperty(window, "indexedDB", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    }),
  );
  await visit.go("?ticks");
  await visit.shows("#message", /cannot be used \(Access is denied\)/);
  await visit.add("Mine,ff8", PROGRAM);
  await visit.titled(/^Mine/);
});

rig.test("full storage gets a message, and play goes on", async (visit) => {
  const browser = await visit.page.context().newCDPSession(visit.page);
  await browser.send("Storage.overrideQuotaForOrigin", {
    origin: new URL(rig.address).origin,
    quotaSize: 40000,
  });
  await visit.go();
  await visit.add("Large,ff8", Buffer.concat([PROGRAM, randomBytes(300000)]));
  await visit.shows("#message", /storage is full/);
  await visit.titled(/^Large/);
});
