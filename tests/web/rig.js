// A plain file server on the loopback address, and a headless Chromium that can reach nothing else.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { homedir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

export const SITE = "../site";
export const PHONE = {
  viewport: { width: 390, height: 750 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};
const PATIENCE_MILLISECONDS = 60000;

/** The site is not at the top of the server, and nothing says what its .wasm is. */
const FOLDER = "/some/folder/";
/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** In place of core.js, for the debugger's view to write its text where a test can read it. */
const WATCHED_CORE = `import create from "./core.js?itself";
  export default async (settings) => {
    settings.preRun.push(({ ENV }) => { ENV.ARCLANDER_VIEW_TEXT = "/tmp/view"; });
    return (globalThis.core = await create(settings));
  };`;

/** A file of the user's, known by its size. @param {number} size */
function usersFile(size) {
  const data = join(process.env.XDG_DATA_HOME ?? join(homedir(), ".local/share"), "arclander");
  const paths = [process.env.ARCLANDER_ROMS ?? "roms", data]
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  const path = paths.find((each) => statSync(each, { throwIfNoEntry: false })?.size === size);
  return path ? readFileSync(path) : undefined;
}

export const GAME = usersFile(39440);
export const ROM = usersFile(2 * 2 ** 20);

/** One of the demo's variables, as a range for ?digest=. @param {string} name */
export function demoWord(name) {
  return `0x${new RegExp(`^(\\w+) . ${name}$`, "m").exec(readFileSync("roms/demo/demo.sym", "utf8"))?.[1]}:4`;
}

/** Its digest, which is near the end of a gzip file. @param {number} word */
export function crcOfWord(word) {
  return gzipSync(new Uint32Array([word]))
    .subarray(-8)
    .readUInt32LE()
    .toString(16)
    .padStart(8, "0");
}

/** @param {import("node:http").RequestListener} answer */
export async function serve(answer) {
  const server = createServer(answer);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    address: `http://127.0.0.1:${port}/`,
    close: () => server.close().closeAllConnections(),
  };
}

/**
 * Waits for a value that is not false, empty or missing.
 * @template T
 * @param {string} what
 * @param {() => T | Promise<T>} look
 */
export async function until(what, look) {
  for (
    const deadline = Date.now() + PATIENCE_MILLISECONDS;
    Date.now() < deadline;
    await sleep(40)
  ) {
    const value = await look();
    if (value) return value;
  }
  return assert.fail(`Never happened: ${what}`);
}

export class Visit {
  /** What the program has printed, a line at a time. @type {string[]} */
  lines = [];
  /** @type {string[]} */
  complaints = [];
  /** @type {Error[]} */
  errors = [];

  /** @param {import("playwright-core").Page} page @param {string} address */
  constructor(page, address) {
    this.page = page;
    this.address = address;
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    page.on("console", (line) =>
      (line.type() === "log" ? this.lines : this.complaints).push(line.text()),
    );
    page.on("pageerror", (error) => this.errors.push(error));
  }

  async go(rest = "") {
    await this.page.goto(this.address + rest);
    await this.titled(/ - arclander/);
  }

  /** @param {string} expression in the page */
  holds(expression) {
    return until(expression, () => this.page.evaluate(`Boolean(${expression})`));
  }

  /** @param {RegExp} pattern */
  titled(pattern) {
    return until(`a title like ${pattern}`, async () => pattern.test(await this.page.title()));
  }

  /** @param {RegExp} pattern */
  complains(pattern) {
    return until(`a message like ${pattern}`, () =>
      this.complaints.some((line) => pattern.test(line)),
    );
  }

  /** @param {string} selector @param {RegExp} pattern */
  shows(selector, pattern) {
    return this.page.locator(selector).filter({ hasText: pattern }).first().waitFor();
  }

  /** @param {string} name of a button */
  press(name) {
    return this.page
      .getByRole("button", { name, exact: true })
      .filter({ visible: true })
      .last()
      .click();
  }

  /** @param {string} name @param {Buffer} buffer */
  add(name, buffer) {
    return this.page.setInputFiles("#file-picker", {
      name,
      mimeType: "application/octet-stream",
      buffer,
    });
  }

  /** @param {() => Promise<unknown>} act */
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** With ?digest=, lets frames go by, and gives the last one's number and sums. @param {number} count */
  async frames(count) {
    const wanted = this.lines.length + count;
    await until(`${count} more frames`, () => this.lines.length >= wanted);
    return this.lines[wanted - 1].split(" ");
  }

  /** Waits for the debugger's view to show something. @param {RegExp} pattern */
  async view(pattern) {
    const read =
      "core.FS.analyzePath('/tmp/view').exists && core.FS.readFile('/tmp/view', { encoding: 'utf8' })";
    return until(`a view with ${pattern}`, async () =>
      pattern.exec(String(await this.page.evaluate(read))),
    );
  }

  /** Where the view shows some words, in the page's pixels. @param {string} section @param {string} words */
  async place(section, words) {
    const [, x, y, width, before] = await this.view(
      new RegExp(`^${section} (\\d+) (\\d+) (\\d+) (.*?)${words}`, "m"),
    );
    const box = await this.page.locator("canvas").boundingBox();
    assert(box);
    const ratio = Number(await this.page.evaluate("canvas.width")) / box.width;
    return {
      x: box.x + (Number(x) + (before.length + 1) * Number(width)) / ratio,
      y: box.y + Number(y) / ratio,
    };
  }
}

/** @typedef {(visit: Visit) => Promise<unknown>} Act */
/** @typedef {import("playwright-core").BrowserContextOptions} Device */

export class Rig {
  /** What "Mark Moxon's repository", and any other site, holds. @type {Map<string, Buffer>} */
  elsewhere = new Map();
  /** The paths that it was asked for. @type {string[]} */
  asked = [];
  address = "";
  otherAddress = "";
  /** @type {import("playwright-core").Browser | undefined} */
  browser;
  /** @type {(() => unknown)[]} */
  #closers = [];

  /** @param {{watches?: boolean, flags?: string[]}} how */
  async start({ watches = true, flags = [] } = {}) {
    const other = await serve(({ url = "" }, response) => {
      const body = this.elsewhere.get(url);
      this.asked.push(url);
      response.writeHead(
        body ? 200 : 404,
        url.startsWith("/private") ? {} : { "Access-Control-Allow-Origin": "*" },
      );
      response.end(body);
    });
    const site = await serve(({ url = "" }, response) => {
      const name = url.slice(FOLDER.length).split("?")[0] || "index.html";
      if (!url.startsWith(FOLDER) || !readdirSync(SITE).includes(name))
        return response.writeHead(404).end();
      response.writeHead(200, {
        "Content-Type": TYPES[extname(name)] ?? "application/octet-stream",
      });
      if (watches && url.endsWith("/core.js")) return response.end(WATCHED_CORE);
      const body = readFileSync(join(SITE, name));
      return response.end(
        name === "index.html" ? String(body).replace(/https:[^"]*\/main\//, other.address) : body,
      );
    });
    [this.address, this.otherAddress] = [new URL(FOLDER, site.address).href, other.address];
    const executablePath =
      process.env.CHROMIUM ??
      process.env.PATH?.split(delimiter)
        .map((folder) => join(folder, "chromium"))
        .find(existsSync);
    const args = [
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      "--no-proxy-server",
      "--disable-quic",
    ];
    const browser = (this.browser = await chromium.launch({
      executablePath,
      args: [...args, ...flags],
      // In the C locale Chromium cannot open a file whose name is not ASCII.
      env: { ...process.env, LC_ALL: "C.UTF-8" },
    }));
    this.#closers = [() => browser.close(), site.close, other.close];
  }

  async stop() {
    for (const close of this.#closers) await close();
  }

  /**
   * A test that is one visit.
   * @param {string} name
   * @param {[Act] | [{skip?: string | false, device?: Device}, Act]} rest
   */
  test(name, ...rest) {
    const [{ skip, device }, act] = rest.length === 1 ? [{}, ...rest] : rest;
    test(name, { skip }, () => this.visit(act, device));
  }

  /**
   * A visitor who has never been here. An error that the page did not catch fails the test.
   * @param {Act} act
   * @param {Device} device
   */
  async visit(act, device = { viewport: { width: 1280, height: 800 } }) {
    assert(this.browser);
    const context = await this.browser.newContext(device);
    const visit = new Visit(await context.newPage(), this.address);
    this.asked = [];
    try {
      await act(visit);
      assert.deepEqual(visit.errors, []);
    } catch (error) {
      console.error(visit.errors, visit.complaints.slice(-5));
      throw error;
    } finally {
      await context.close();
    }
  }
}
