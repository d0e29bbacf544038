// Tours: what one visitor can show another.

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { GAME, notInFirefox, Rig } from "./rig.js";

const rig = new Rig();
before(() => rig.start());
after(() => rig.stop());

/** @typedef {import("./rig.js").Visit} Visit */

const TABLET = { width: 820, height: 1100, hasTouch: true, isMobile: true };

/** @param {Visit} visit @param {(x: number, y: number) => Promise<void>} touch */
async function takeTour(visit, touch) {
  const [, count] = await visit.view(/^tour .*1 of (\d+)/m);
  for (let step = 1; step <= Number(count); step++) {
    await visit.view(new RegExp(`^status .*Stopped[^]*^tour .* ${step} of `, "m"));
    if (process.env.ARCLANDER_PICTURES)
      await visit.page.screenshot({ path: `${process.env.ARCLANDER_PICTURES}/${Date.now()}.png` });
    const { x, y } = await visit.place("tour", step < Number(count) ? "Next" : "Back");
    await touch(x, y);
  }
  await visit.view(new RegExp(`^tour .* ${Number(count) - 1} of `, "m"));
}

for (const name of ["plume", "destruction"]) {
  rig.test(
    `a link starts the ${name} tour, and a finger takes it`,
    { device: TABLET, skip: notInFirefox("touch") },
    async (visit) => {
      await visit.go(`?tour=${name}`);
      await takeTour(visit, (x, y) => visit.page.touchscreen.tap(x, y));
    },
  );
  rig.test(
    `the mouse takes the ${name} tour of Lander`,
    { device: { width: 1366, height: 680 }, skip: !GAME && "needs Lander" },
    async (visit) => {
      await visit.go();
      await visit.add({ GameCode: GAME ?? assert.fail() });
      await visit.titled(/^Lander/);
      await visit.kept(/GameCode/);
      await visit.go(`?tour=${name}`);
      await takeTour(visit, (x, y) => visit.page.mouse.click(x, y));
    },
  );
}
