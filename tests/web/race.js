// Races two builds of the page by turns: node tests/web/race.js OLD_SITE NEW_SITE [ROUNDS], in
// build-web/checks. Each runs the demo, and Lander if there is a copy, to one instruction.

import { readFileSync, writeFileSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { launch } from "./browsers.js";
import { GAME, serve, TYPES } from "./rig.js";

const INSTRUCTION = 600_000_000;
const [sites, rounds] = [process.argv.slice(2, 4), Number(process.argv[4] ?? 3)];

const refusing = await serve((_, response) => response.writeHead(403).end());
const browser = await launch(refusing.port, 600_000);
const chromium = await browser.target().createCDPSession();

async function cpuSeconds() {
  const { processInfo } = await chromium.send("SystemInfo.getProcessInfo");
  return processInfo.reduce(
    (sum, { type, cpuTime }) => sum + (type === "renderer" ? cpuTime : 0),
    0,
  );
}

/** @param {string} site @param {boolean} isLander */
async function time(site, isLander) {
  const server = await serve(({ url = "" }, response) => {
    const name = url.slice(1).split("?")[0] || "index.html";
    const type = TYPES[name.replace(/.*\./, ".")] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type }).end(readFileSync(`${site}/${name}`));
  });
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  page.setDefaultTimeout(0);
  await page.goto(`${server.address}?demo`);
  await page.waitForFunction(() => / - arclander/.test(document.title));
  if (isLander && GAME) {
    const path = `${mkdtempSync(`${tmpdir()}/arclander-`)}/GameCode`;
    writeFileSync(path, GAME);
    await (await page.$("input[type=file]"))?.uploadFile(path);
    await page.waitForFunction(() => document.title.startsWith("Lander"));
  }
  await new Promise((resolve) => setTimeout(resolve, 2000));
  const before = await cpuSeconds();
  await page.goto(`${server.address}?${isLander ? "" : "demo&"}at=${INSTRUCTION}`);
  await page.waitForFunction(() => / - arclander/.test(document.title));
  const seconds = (await cpuSeconds()) - before;
  if ((await page.title()).startsWith("Lander") !== isLander)
    throw new Error("the wrong program ran");
  await context.close();
  server.close();
  return seconds;
}

for (const isLander of GAME ? [false, true] : [false]) {
  const best = [Infinity, Infinity];
  for (let turn = 0; turn < 2 * rounds; turn++)
    best[turn % 2] = Math.min(best[turn % 2], await time(sites[turn % 2], isLander));
  const [old, latest] = best.map((seconds) => seconds.toFixed(2));
  console.log(
    `${isLander ? "Lander" : "The demo"}: ${old} and ${latest} CPU s, so ${(best[0] / best[1]).toFixed(2)} times`,
  );
}
await browser.close();
refusing.close();
