// What the page costs: node tests/web/bench.js, in build-web/checks. It needs Lander.
// Each argument is a picture, which may have more options after it: "smooth&distance=32".

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { GAME, Rig } from "./rig.js";

const FRAMES = 150;
const TICKS_A_SECOND = 8e6;

const game = GAME ?? assert.fail("Lander was not found");
const rig = new Rig();
await rig.start();
const chromium = await rig.browser?.target().createCDPSession();

/** Of all Chromium's processes, and of the pages' own. */
async function cpuSeconds() {
  const { processInfo } = (await chromium?.send("SystemInfo.getProcessInfo")) ?? assert.fail();
  const sum = (/** @type {typeof processInfo} */ some) =>
    some.reduce((total, { cpuTime }) => total + cpuTime, 0);
  return {
    all: sum(processInfo),
    page: sum(processInfo.filter(({ type }) => type === "renderer")),
  };
}

/** Counts the pictures that reach a canvas without WebGL. */
const COUNT = `{
  globalThis.pictures = 0;
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...values) {
    pictures++;
    putImageData.apply(this, values);
  };
}`;

/** Each turn seems to come on time and take none, so a busy host neither skips nor draws less far. */
const STEADY_CLOCK = `{
  let now = performance.now();
  performance.now = () => now;
  const { ccall } = core;
  core.ccall = (name, ...rest) => {
    if (name === "web_turn") now += 1000 / 60;
    return ccall(name, ...rest);
  };
}`;

/** @param {import("./rig.js").Visit} visit @param {string} picture @param {boolean} isSteady */
async function measure(visit, picture, isSteady) {
  const cold = await cpuSeconds();
  await visit.go(`?demo&ticks&picture=${picture}`);
  const opening = Math.round(await visit.value("performance.now()"));
  const openingCpu = (await cpuSeconds()).all - cold.all;
  if (isSteady) await visit.value(STEADY_CLOCK);
  await visit.add({ GameCode: game });
  await visit.titled(/^Lander/);
  await visit.add({ "sortie.flight": readFileSync("tests/flights/sortie.flight") });
  await visit.titled(/watching/);
  await visit.frames(10);
  await visit.value(COUNT);
  const [before, wall, first] = [
    await cpuSeconds(),
    performance.now(),
    (await visit.lines()).length,
  ];
  await visit.frames(FRAMES);
  const pictures = await visit.value("pictures");
  const after = await cpuSeconds();
  const passed = (performance.now() - wall) / 1000;
  const ticks = (await visit.lines())
    .slice(first)
    .reduce((sum, line) => sum + Number(line.split(" ")[1]), 0);
  const played = ticks / TICKS_A_SECOND;
  const each = (/** @type {number} */ seconds) => ((1000 * seconds) / pictures).toFixed(1);
  console.log(
    isSteady
      ? `  with none skipped, ${((after.all - before.all) / played).toFixed(2)} CPU s a second of play, ` +
          `or ${each(after.all - before.all)} ms a picture, of which the page takes ${each(after.page - before.page)}`
      : `${picture}: opens in ${opening} ms (${openingCpu.toFixed(2)} CPU s); plays at ` +
          `${(played / passed).toFixed(2)} of its pace, with ${(pictures / passed).toFixed(1)} pictures a second`,
  );
}

for (const picture of process.argv.length > 2
  ? process.argv.slice(2)
  : ["original", "sharp", "smooth", "smooth&distance=32"]) {
  for (const isSteady of [false, true])
    await rig.visit((visit) => measure(visit, picture, isSteady), { width: 1280, height: 800 });
}
await rig.stop();
