// What the page costs: node tests/web/bench.js, in build-web/checks. It needs Lander.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { GAME, Rig } from "./rig.js";

const FRAMES = 150;
const TICKS_A_SECOND = 8e6;

const game = GAME ?? assert.fail("Lander was not found");
const rig = new Rig();
await rig.start();
const chromium = await rig.browser?.target().createCDPSession();

/** Of all Chromium's processes. */
async function cpuSeconds() {
  const { processInfo } = (await chromium?.send("SystemInfo.getProcessInfo")) ?? assert.fail();
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

for (const picture of process.argv.length > 2
  ? process.argv.slice(2)
  : ["original", "sharp", "smooth"]) {
  await rig.visit(
    async (visit) => {
      const cold = await cpuSeconds();
      await visit.go(`?demo&ticks&picture=${picture}`);
      const opening = `opens in ${Math.round(await visit.value("performance.now()"))} ms`;
      const openingCpu = (await cpuSeconds()) - cold;
      await visit.add({ GameCode: game });
      await visit.titled(/^Lander/);
      await visit.add({ "sortie.flight": readFileSync("tests/flights/sortie.flight") });
      await visit.titled(/watching/);
      await visit.frames(10);
      const [cpu, wall, first] = [
        await cpuSeconds(),
        performance.now(),
        (await visit.lines()).length,
      ];
      await visit.frames(FRAMES);
      const used = (await cpuSeconds()) - cpu;
      const passed = (performance.now() - wall) / 1000;
      const ticks = (await visit.lines())
        .slice(first)
        .reduce((sum, line) => sum + Number(line.split(" ")[1]), 0);
      const played = ticks / TICKS_A_SECOND;
      console.log(
        `${picture}: ${opening} (${openingCpu.toFixed(2)} CPU s); plays at ${(played / passed).toFixed(2)} of its pace, ` +
          `for ${(used / played).toFixed(2)} CPU s a second of play`,
      );
    },
    { width: 1280, height: 800 },
  );
}
await rig.stop();
