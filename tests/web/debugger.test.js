// The debugger's view in the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { GAME, PHONE, Rig } from "./rig.js";

const rig = new Rig();
before(() => rig.start());
after(() => rig.stop());

/** @typedef {import("./rig.js").Visit} Visit */

/** @param {Visit} visit @param {string} line */
async function command(visit, line) {
  await visit.page.keyboard.type(`${line}\n`);
}

/** @param {Visit} visit @param {number} number */
const isAt = (visit, number) =>
  visit.view(new RegExp(`^status .*instruction ${number.toLocaleString("en")}$`, "m"));

/** @param {Visit} visit */
async function registers(visit) {
  const [all] = await visit.view(/(^Registers .*\n)+/m);
  return all.match(/\b[0-9A-F]{8}\b/g);
}

rig.test("it steps forwards and backwards, by key and by click", async (visit) => {
  await visit.go("?at=200000");
  await isAt(visit, 200000);
  const earlier = await registers(visit);
  for (let i = 0; i < 3; i++) await visit.page.keyboard.press("F11");
  await isAt(visit, 200003);
  assert.notDeepEqual(await registers(visit), earlier);
  await visit.page.keyboard.press("Shift+F10");
  await command(visit, "reverse-stepi");
  const { x, y } = await visit.place("toolbar", "Step back");
  await visit.page.mouse.click(x, y);
  await isAt(visit, 200000);
  assert.deepEqual(await registers(visit), earlier);
});

rig.test(
  "no action needs a key that the browser keeps",

  async (visit) => {
    await visit.go();
    await visit.press("Debugger");
    await visit.view(/Stopped/);
    await visit.page.keyboard.press("F1");
    const { input: help } = await visit.view(/^Help .*Alt\+N +Birth/m);
    assert.match(help, /Ctrl\+` +Next pane/);
    assert.doesNotMatch(help, /Ctrl\+(Shift\+)?([NTWQ]|Tab) /);
    await visit.page.keyboard.press("Escape");
    await visit.page.keyboard.press("Control+7");
    await visit.page.keyboard.press("Alt+w");
    await visit.view(/^Console .*watchpoint/im);
  },
);

rig.test(
  "it copies and pastes with the system's clipboard",
  { device: { permissions: ["clipboard-read", "clipboard-write"] } },
  async (visit) => {
    await visit.go("?debug");
    await visit.view(/Stopped/);
    await visit.page.evaluate("navigator.clipboard.writeText('print 6 * 7000')");
    await visit.page.keyboard.press("Control+v");

    await command(visit, "");
    await visit.view(/42000/);
    await visit.page.keyboard.press("Control+c");
    await visit.shows("#message", /Copied/);
    assert.match(await visit.page.evaluate("navigator.clipboard.readText()"), /42000/);
  },
);

rig.test("a phone can step, type a command, and scroll", { device: PHONE }, async (visit) => {
  await visit.go("?at=5000");
  await isAt(visit, 5000);
  const { x, y } = await visit.place("toolbar", "Step back");
  await visit.page.touchscreen.tap(x, y);
  await isAt(visit, 4999);
  await visit.page.fill("#line", "goto 1234");
  await visit.page.press("#line", "Enter");
  await isAt(visit, 1234);
  const screen = await visit.page.context().newCDPSession(visit.page);
  await screen.send("Input.dispatchTouchEvent", {
    type: "touchStart",
    touchPoints: [{ x: 300, y: 300 }],
  });
  for (const along of [250, 200, 100]) {
    await screen.send("Input.dispatchTouchEvent", {
      type: "touchMove",
      touchPoints: [{ x: along, y: 300 }],
    });
  }
  await visit.holds("canvas.getBoundingClientRect().x < -100");
});

rig.test("source is edited in the view, and downloaded", async (visit) => {
  const source = readFileSync("docs/examples/fountain.arm");
  const line =
    String(source)
      .split("\n")
      .findIndex((text) => /^ *GRAVITY =/.test(text)) + 1;
  await visit.go();
  await visit.add("fountain.arm", source);
  await visit.titled(/^fountain/);
  await visit.press("Debugger");
  await visit.view(/Stopped/);
  await command(visit, `change-line ${line} GRAVITY = 31337`);
  await visit.holds("document.body.classList.contains('unsaved')");
  await visit.view(/Stopped/);
  const { bytes } = await visit.download(() => command(visit, "save-source"));
  assert.match(String(bytes).split("\n")[line - 1], /GRAVITY = 31337/);
  await visit.holds("!document.body.classList.contains('unsaved')");
});

/** Shares instruction 300,000, and gives the link. @param {Visit} visit */
async function share(visit) {
  await visit.press("Debugger");
  await visit.view(/Stopped/);
  await command(visit, "note <b>Look</b> here");
  await command(visit, "goto 300000");
  await isAt(visit, 300000);
  await command(visit, "share");
  await visit.shows("#question-detail", /#moment=/);
  const link = await visit.page.innerText("#question-detail");
  assert.match((await visit.download(() => visit.press("Download"))).bytes.toString(), /Look/);
  return link.slice(rig.address.length);
}

test("a moment's link lands another visitor on its instruction", async () => {
  let link = "";
  await rig.visit(async (visit) => {
    await visit.go();
    link = await share(visit);
  });
  await rig.visit(async (visit) => {
    await visit.go(link);
    await isAt(visit, 300000);
    await visit.view(/<b>Look<\/b> here/);
    await visit.page.keyboard.press("Shift+F10");
    await isAt(visit, 299999);
  });
});

test("a moment of Lander waits for the game", { skip: !GAME && "needs Lander" }, async () => {
  const game = GAME ?? assert.fail();
  let link = "";
  await rig.visit(async (visit) => {
    await visit.go();
    await visit.add("GameCode", game);
    await visit.titled(/^Lander/);
    link = await share(visit);
  });
  await rig.visit(async (visit) => {
    await visit.go(link);
    await visit.shows("#message", /moment/);
    await visit.add("GameCode", game);
    await isAt(visit, 300000);
    await visit.titled(/^Lander/);
  });
});
