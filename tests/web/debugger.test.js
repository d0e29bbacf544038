// The debugger's view in the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { GAME, notInFirefox, PHONE, Rig, until } from "./rig.js";

const rig = new Rig();
before(() => rig.start());
after(() => rig.stop());

/** @typedef {import("./rig.js").Visit} Visit */

/** @param {Visit} visit @param {number} number */
const isAt = (visit, number) =>
  visit.view(new RegExp(`^status .*instruction ${number.toLocaleString("en")}$`, "m"));

/** @param {Visit} visit */
async function registers(visit) {
  const [all] = await visit.view(/(^Registers .*\n)+/m);
  return all.match(/\b[0-9A-F]{8}\b/g);
}

rig.test("it steps forwards and backwards, by key and by click", async (visit) => {
  await visit.go("?demo&at=200000");
  await isAt(visit, 200000);
  const earlier = await registers(visit);
  for (let i = 0; i < 3; i++) await visit.key("F11");
  await isAt(visit, 200003);
  assert.notDeepEqual(await registers(visit), earlier);
  await visit.key("Shift+F10");
  await visit.command("reverse-stepi");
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
    await visit.page.setViewport({ width: 1500, height: 1000 }); // for all of the help
    await visit.key("F1");
    const { input: help } = await visit.view(/^Help .*Alt\+N +Birth/m);
    assert.match(help, /Ctrl\+` +Next pane/);
    assert.doesNotMatch(help, /Ctrl\+(Shift\+)?([NTWQ]|Tab) /);
    await visit.key("Escape");
    await visit.key("Control+7");
    await visit.key("Alt+w");
    await visit.view(/^(Console|hint) .*watchpoint/im);
  },
);

rig.test(
  "it copies and pastes with the system's clipboard",
  { skip: notInFirefox("grant the clipboard") },
  async (visit) => {
    await visit.visitor.context?.overridePermissions(new URL(rig.address).origin, [
      "clipboard-read",
      "clipboard-sanitized-write",
    ]);
    await visit.go("?demo&debug");
    await visit.view(/Stopped/);
    await visit.value("navigator.clipboard.writeText('print 6 * 7000')");
    await visit.key("Control+v");

    await visit.command("");
    await visit.view(/42000/);
    await visit.key("Control+c");
    await visit.shows("#message", /Copied/);
    assert.match(await visit.value("navigator.clipboard.readText()"), /42000/);
  },
);

rig.test("a phone can step, and type a command", { device: PHONE }, async (visit) => {
  await visit.go("?demo&at=5000");
  await isAt(visit, 5000);
  const { x, y } = await visit.place("toolbar", "Step");
  await visit.page.touchscreen.tap(x, y);
  await isAt(visit, 5001);
  await visit.page.type("#line", "goto 1234\n");
  await isAt(visit, 1234);
});

rig.test("a long wait shows its progress, and a tap stops it", { device: PHONE }, async (visit) => {
  await visit.go("?demo&at=5000");
  await visit.page.type("#line", "goto-frame 9000000\n");
  await visit.view(/^status .*until that frame ends \(0%\)/m);
  const { x, y } = await visit.place("toolbar", "Pause");
  await visit.page.touchscreen.tap(x, y);
  await visit.view(/^status .*Stopped/m);
});

rig.test("source is edited in the view, and downloaded", async (visit) => {
  const source = readFileSync("docs/examples/fountain.arm");
  const line =
    String(source)
      .split("\n")
      .findIndex((text) => /^ *GRAVITY =/.test(text)) + 1;
  await visit.go();
  await visit.add({ "fountain.arm": source });
  await visit.titled(/^fountain/);
  await visit.press("Debugger");
  await visit.view(/Stopped/);
  await visit.command(`change-line ${line} GRAVITY = 8192`);
  await visit.view(/Stopped/);
  const { bytes } = await visit.download(() => visit.command("save-source"));
  assert.match(String(bytes).split("\n")[line - 1], /GRAVITY = 8192/);
});

rig.test("quit leaves the view working, and Menu does not resume the game", async (visit) => {
  await visit.go("?demo&ticks&at=200000");
  await visit.command("quit");
  await visit.view(/nothing to quit to/);
  await visit.command("stepi");
  await isAt(visit, 200001);
  await visit.press("Menu");
  await visit.titled(/paused/);
  await visit.press("Debugger");
  await visit.command("stepi");
  await isAt(visit, 200002);
});

rig.test("the view is drawn after a resize, and has the demo's commentary", async (visit) => {
  /** Whether the canvas has anything on it. */
  const isDrawn = "canvas.getContext('2d').getImageData(0, 0, canvas.width, 40).data.some(Boolean)";
  await visit.go("?demo&debug");
  await visit.holds(isDrawn);
  await visit.page.setViewport({ width: 900, height: 640 });
  await visit.holds(`canvas.width === 900 && ${isDrawn}`);
  await visit.value("dispatchEvent(new Event('resize'))"); // as a phone does when it is turned
  await visit.holds(isDrawn);
  const [, comment, label] =
    /^@ (.{20}).*\n(\w+):/m.exec(readFileSync("roms/demo/ship.s", "utf8")) ?? [];
  await visit.command(`about ${label}`);
  await until("its comment", async () => (await visit.view(/^/)).input.includes(comment));
});

rig.test("what a command writes is in Files", async (visit) => {
  await visit.go("?demo&at=5000");
  for (const line of ["trace steps", "stepi 20", "trace off"]) await visit.command(line);
  await visit.kept(/outputs\/steps/);
  await visit.press("Files");
  const { name, bytes } = await visit.download(() => visit.press("Download", "steps"));
  assert.equal(name, "steps.txt");
  assert(String(bytes).split("\n").length > 20);
  await visit.press("Open", "steps");
  await visit.shows("#question-detail", /5019/);
});

/** Shares instruction 300,000, and gives the link. @param {Visit} visit */
async function share(visit) {
  await visit.press("Debugger");
  await visit.view(/Stopped/);
  await visit.command("note <b>Look</b> here");
  await visit.command("goto 300000");
  await isAt(visit, 300000);
  await visit.command("share");
  const link = await visit.shows("#question-detail", /#moment=/);
  assert.match((await visit.download(() => visit.press("Download"))).bytes.toString(), /Look/);
  return link.slice(rig.address.length);
}

test("a moment's link lands another visitor on its instruction", async () => {
  let link = "";
  await rig.visit(async (visit) => {
    await visit.go("?demo&speed=0.5");
    link = await share(visit);
    assert.match(link, /^#moment=/);
  });
  await rig.visit(async (visit) => {
    await visit.go(link);
    await isAt(visit, 300000);
    await visit.view(/<b>Look<\/b> here/);
    await visit.key("Shift+F10");
    await isAt(visit, 299999);
  });
});

test("a moment of Lander waits for the game", { skip: !GAME && "needs Lander" }, async () => {
  const game = GAME ?? assert.fail();
  let link = "";
  await rig.visit(async (visit) => {
    await visit.go();
    await visit.add({ GameCode: game });
    await visit.titled(/^Lander/);
    link = await share(visit);
  });
  await rig.visit(async (visit) => {
    await visit.go(link);
    await visit.shows("#question", /moment.*Get Lander/s);
    await visit.press("Close");
    await visit.add({ GameCode: game });
    await isAt(visit, 300000);
    await visit.titled(/^Lander/);
  });
  rig.elsewhere.set("/4-reference-binaries/GameCode.bin", game);
  await rig.visit(async (visit) => {
    await visit.go(link);
    await visit.shows("#question", /needs Lander/);
    await visit.press("Get Lander");
    await visit.press("Fetch");
    await isAt(visit, 300000);
  });
});
