// Games, scores, edits and discs outlast a tab that is closed with no warning; and edits travel.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { crcOfWord, demoWord, Rig, ROM, until } from "./rig.js";

const rig = new Rig();
before(() => rig.start());
after(() => rig.stop());

const FOUNTAIN = String(readFileSync("docs/examples/fountain.arm"));
const GRAVITY_LINE = FOUNTAIN.split("\n").findIndex((text) => /^ *GRAVITY =/.test(text)) + 1;
const NEEDS_ROM = { skip: !ROM && "needs RISC OS 3" };

/** @typedef {import("./rig.js").Visit} Visit */

/** Closes a tab, which can store nothing more, and opens another. @param {Visit} visit */
async function kill(visit, address = "?demo") {
  await visit.page.evaluate(() => {
    IDBDatabase.prototype.transaction = () => {
      throw new Error("The tab has been killed");
    };
    Event.prototype.preventDefault = () => {}; // nor can it ask to stay
  });
  const next = await visit.visitor.open("window");
  await visit.page.close();
  await next.go(address);
  return next;
}

rig.test("a game and its score are kept in flight", async (visit) => {
  await visit.go(`?demo&digest=${demoWord("score")}`);
  await visit.page.keyboard.down("c");
  await until("a hit", async () => (await visit.frames(5))[1] !== crcOfWord(0));
  await visit.page.keyboard.up("c");
  await visit.key("F2");
  await visit.press("Files");
  await visit.press("Open", "slot 1");
  await visit.page.keyboard.down("z");
  await visit.kept(/scores.*\.flight[^]*unfinished.*\.state/);
  const next = await kill(visit);
  await next.press("Files");
  await next.shows("li", /^Afterglow, unfinished game/);
  const score = await next.download(() => next.press("Download", "Afterglow, score of"));
  await next.press("Delete", "score of");
  await next.press("Delete");
  await next.kept(/^(?![^]*scores)/);
  await next.add({ [score.name]: score.bytes });
  await next.titled(/watching/);
  await next.kept(/scores.*-start\.state/);
});

rig.test("an assisted score is listed under its program", async (visit) => {
  await visit.go(`?demo&assist=yes&digest=${demoWord("score")}`);
  await visit.page.keyboard.down("c");
  await until("a hit", async () => (await visit.frames(5))[1] !== crcOfWord(0));
  await visit.page.keyboard.down("z");
  await visit.frames(20);
  await visit.press("Files");
  await visit.shows("li", /^Afterglow, assisted, score of/);
});

rig.test("an edit is kept, and opens from Files", async (visit) => {
  await visit.go("?demo&debug");
  await visit.add({ "fountain.arm": FOUNTAIN });
  await visit.titled(/^fountain/);
  await visit.command(`change-line ${GRAVITY_LINE} GRAVITY = 8192`);
  await visit.kept(/\.edits/);
  const next = await kill(visit, "?demo&debug");
  await next.press("Files");
  await next.press("Open", "Unsaved edits to fountain.arm");
  await next.titled(/^fountain/);
  await next.command("constants GRAVITY");
  await next.view(/GRAVITY +8192/);
});

rig.test("a constant and a patch are kept", async (visit) => {
  await visit.go("?demo&debug");
  await visit.add({ "fountain.arm": FOUNTAIN });
  await visit.titled(/^fountain/);
  await visit.command("define RATE = 9");
  await visit.view(/Reloaded/);
  await visit.command("asm Splash MOV R5, #77");
  await until("the patch to be stored", async () =>
    (await visit.stored()).some(([, text]) => /#77|E3A0504D/i.test(text)),
  );
  const next = await kill(visit, "?demo&debug");
  await next.press("Files");
  await next.press("Open", "Unsaved edits to fountain.arm");
  await next.titled(/^fountain/);
  await next.command("constants RATE");
  await next.view(/RATE +9/);
  await next.command("patches");
  await next.view(/MOV +R5, #77/);
});

rig.test("source with an error can be opened, mended and downloaded", async (visit) => {
  await visit.go();
  await visit.add({ "broken.arm": FOUNTAIN.replace(/GRAVITY = .*/, "GRAVITY = nonsense") });
  await visit.view(/nonsense/);
  await visit.kept(/broken/);
  await visit.go();
  await visit.press("Files");
  await visit.press("Open", "broken.arm");
  await visit.view(/nonsense/);
  await visit.command(`change-line ${GRAVITY_LINE} GRAVITY = 4096`);
  await visit.view(/Reloaded/);
  const { bytes } = await visit.download(() => visit.command("save-source"));
  assert.match(String(bytes), /GRAVITY = 4096/);
});

rig.test("what a program writes to a disc is kept", NEEDS_ROM, async (visit) => {
  assert(ROM);
  // ADD R0, PC, #4; SWI OS_CLI; B to itself.
  const code = Buffer.from(new Uint32Array([0xe28f0004, 0xef000005, 0xeafffffe]).buffer);
  await visit.go();
  await visit.add({
    "riscos.rom": ROM,
    "Writer,ff8": Buffer.concat([code, Buffer.from("CDir ADFS::0.$.MyWork\0\0\0")]),
  });
  await visit.kept(/unsaved-discs/);
  const next = await kill(visit);
  await next.press("Files");
  const { bytes } = await next.download(() => next.press("Download", "with unsaved writes"));
  assert.equal(bytes.length, 819200);
  assert.match(bytes.toString("latin1", 0x800, 0x1000), /MyWork/); // the root directory
});

/** Changes a line of some source, and shares the second frame. @param {string} source @param {string} change */
async function linkTo(source, change) {
  let link = "";
  await rig.visit(async (visit) => {
    await visit.go("?demo&debug");
    await visit.add({ "mine.arm": source });
    await visit.titled(/^mine/);
    await visit.command(`change-line ${change}`);
    await visit.view(/Reloaded/);
    await visit.command("step-frame 2");
    await visit.view(/frame 2\b/);
    await visit.command("share");
    link = (await visit.shows("#question-detail", /#moment=/)).slice(rig.address.length);
  });
  return link;
}

test("a link carries a change of source to someone who has only the original binary", async () => {
  // It is too large to go whole. The binary is what these lines make.
  const source =
    ".again MOV R5, #7\nMOV R0, #19\nSWI OS_Byte\nB again\nFOR i = 1 TO 5000: EQUD i: NEXT\n";
  const table = Array.from({ length: 5000 }, (_, i) => i + 1);
  const binary = new Uint32Array([0xe3a05007, 0xe3a00013, 0xef000006, 0xeafffffb, ...table]);
  const link = await linkTo(source, "1 .again MOV R5, #7: ADD R5, R5, #35");
  assert(link.length < 1000, `The link has ${link.length} characters`);
  await rig.visit(async (visit) => {
    await visit.go(link);
    await visit.shows("dialog", /could not be opened/);
    await visit.press("Close");
    await visit.add({ "original,ff8": Buffer.from(binary.buffer) });
    await visit.titled(/^mine-mod/);
    await visit.view(/This is the moment/);
    await visit.view(/R5 +0000002A/);
    await visit.kept(/received-mods.mine-mod.bps/);
    await visit.go();
    await visit.press("Files");
    await visit.press("Open", "mine-mod");
    await visit.titled(/^mine-mod/);
  });
});

test("a link holds all of a small program", async () => {
  const link = await linkTo(FOUNTAIN, `${GRAVITY_LINE} GRAVITY = 77`);
  await rig.visit(async (visit) => {
    await visit.go(link);
    await visit.view(/This is the moment/);
    await visit.command("print GRAVITY");
    await visit.view(/0x0000004D 77/);
  });
});
