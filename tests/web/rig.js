// A plain file server on the loopback address, and visits to it by a headless browser.

import assert from "node:assert/strict";
import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { homedir, tmpdir } from "node:os";
import { extname, join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { IS_FIREFOX, launch } from "./browsers.js";

export const SITE = "../site";
export const DESKTOP = { width: 1000, height: 700 };
export const PHONE = {
  width: 390,
  height: 750,
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};
/** MOV R0, #19; SWI OS_Byte; and round again. */
export const PROGRAM = Buffer.from(new Uint32Array([0xe3a00013, 0xef000006, 0xeafffffc]).buffer);
const PATIENCE_MILLISECONDS = 1000 * Number(process.env.ARCLANDER_PATIENCE ?? 60);

/** The site is not at the top of the server, and nothing says what its .wasm is. */
const FOLDER = "/some/folder/";
/** @type {Record<string, string>} */
export const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** In place of core.js, so that a test can read what the program prints, and the text of its view. */
const WATCHED_CORE = `import create from "./core.js?itself";
  export default async (settings) => {
    settings.preRun.push(({ ENV }) => { ENV.ARCLANDER_VIEW_TEXT = "/tmp/view"; });
    globalThis.lines = [];
    settings.print = (line) => lines.push(line);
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

/** For a test's `skip`. @param {string} what Firefox cannot be made to do */
export const notInFirefox = (what) => IS_FIREFOX && `WebDriver BiDi cannot ${what}`;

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
    port,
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
    await sleep(60)
  ) {
    const value = await look();
    if (value) return /** @type {Exclude<Awaited<T>, false | 0 | "" | null | undefined>} */ (value);
  }
  return assert.fail(`Never happened: ${what}`);
}

/** @typedef {import("puppeteer-core").Viewport} Device */

/** One tab. */
export class Visit {
  /** @type {string[]} */
  complaints = [];

  /** @param {import("puppeteer-core").Page} page @param {Visitor} visitor */
  constructor(page, visitor) {
    this.page = page;
    this.visitor = visitor;
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    page.on("console", (line) => this.complaints.push(line.text()));
    page.on("pageerror", (error) => {
      // Firefox reports a refused fetch so, even when the page has caught it.
      if (!/Cross-Origin Request Blocked/.test(String(error))) visitor.errors.push(error);
    });
    page.on("dialog", (dialog) => {
      this.complaints.push(`The browser asked: ${dialog.type()}`);
      dialog.accept().catch(() => {}); // Firefox has answered it already
    });
  }

  async go(rest = "?demo") {
    await this.page.goto(this.visitor.address + rest);
    await this.holds("!document.body.matches('.loading')");
    await this.value("new Promise(requestAnimationFrame)");
  }

  /** @param {string} expression @returns {Promise<any>} */
  value(expression) {
    return this.page.evaluate(expression);
  }

  /** @param {string} expression in the page */
  holds(expression) {
    return until(expression, () => this.value(`Boolean(${expression})`));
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

  /** The text of each element that can be seen. @param {string} selector */
  texts(selector) {
    return this.page.$$eval(selector, (all) =>
      all.flatMap((each) =>
        each instanceof HTMLElement && each.checkVisibility() ? each.innerText : [],
      ),
    );
  }

  /** @param {string} selector @param {RegExp} pattern */
  shows(selector, pattern) {
    return until(`${selector} with ${pattern}`, async () =>
      (await this.texts(selector)).find((text) => pattern.test(text)),
    );
  }

  /** Clicks the last button of this name, or the one in the first row of Files with some words. @param {string} name */
  async press(name, row = "") {
    const { x, y } = await until(`a button named ${name} ${row}`, () =>
      this.page.evaluate(
        (label, words) => {
          const rows = [...document.querySelectorAll("li")];
          const within = words ? rows.find((each) => each.innerText.includes(words)) : document;
          const button = [...(within?.querySelectorAll("button") ?? [])].findLast(
            (each) => each.innerText === label && each.checkVisibility(),
          );
          button?.scrollIntoView({ block: "nearest" });
          const box = button?.getBoundingClientRect();
          return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
        },
        name,
        row,
      ),
    );
    await (this.visitor.device.hasTouch
      ? this.page.touchscreen.tap(x, y)
      : this.page.mouse.click(x, y));
  }

  /** @param {string} chord such as Shift+F10 */
  async key(chord) {
    const keys = /** @type {import("puppeteer-core").KeyInput[]} */ (chord.split("+"));
    for (const key of keys) await this.page.keyboard.down(key);
    for (const key of keys.reverse()) await this.page.keyboard.up(key);
  }

  /** @param {string} selector @returns {Promise<DOMRect>} */
  box(selector) {
    return this.page.$eval(selector, (each) => each.getBoundingClientRect().toJSON());
  }

  /** Picks files. @param {Record<string, Buffer | string>} files by name */
  async add(files) {
    const folder = mkdtempSync(`${this.visitor.scratch}/picked-`);
    for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
    await this.pick("file", ...Object.keys(files).map((name) => join(folder, name)));
  }

  /** @param {"file" | "folder"} picker @param {string[]} paths */
  async pick(picker, ...paths) {
    const input = await this.page.$(`input#${picker}-picker`);
    await /** @type {import("puppeteer-core").ElementHandle<HTMLInputElement>} */ (
      input
    ).uploadFile(...paths);
  }

  /** @param {() => Promise<unknown>} act */
  async download(act) {
    const { downloads } = this.visitor;
    await act();
    const name = await until("a download", () => {
      const [first, ...others] = readdirSync(downloads);
      const isWhole = first && others.length === 0 && !/^\.|\.(crdownload|part)$/.test(first);
      return isWhole && statSync(join(downloads, first), { throwIfNoEntry: false })?.size && first;
    });
    const bytes = readFileSync(join(downloads, name));
    rmSync(join(downloads, name));
    return { name, bytes };
  }

  /** The browser's own storage, as a new visit would find it: each version's path and text. @returns {Promise<string[][]>} */
  stored() {
    return this.page.evaluate(
      () =>
        new Promise((resolve) => {
          const opening = indexedDB.open("arclander");
          opening.onsuccess = () => {
            const files = opening.result.transaction("files").objectStore("files");
            const [keys, all] = [files.getAllKeys(), files.getAll()];
            all.onsuccess = () =>
              resolve(
                all.result.map(({ bytes }, i) => [
                  String(keys.result[i]).split("\0")[0],
                  /\.(conf|arm|edits)$/.test(String(keys.result[i]).split("\0")[0])
                    ? new TextDecoder().decode(bytes)
                    : "",
                ]),
              );
          };
        }),
    );
  }

  /** Waits until the list of stored paths is like this. @param {RegExp} pattern */
  kept(pattern) {
    return until(`a stored file like ${pattern}`, async () =>
      pattern.test((await this.stored()).map(([path]) => path).join("\n")),
    );
  }

  /** What the program has printed, a line at a time. @returns {Promise<string[]>} */
  lines() {
    return this.value("lines");
  }

  /** Gives them, and forgets them. @returns {Promise<string[]>} */
  takeLines() {
    return this.value("lines.splice(0)");
  }

  /** With ?digest=, lets frames go by, and gives the last one's number and sums. @param {number} count */
  async frames(count) {
    const last = (await this.value("lines.length")) + count - 1;
    return String(await until(`${count} more frames`, () => this.value(`lines[${last}]`))).split(
      " ",
    );
  }

  /** Waits for the debugger's view to show something. @param {RegExp} pattern */
  async view(pattern) {
    const read =
      "core.FS.analyzePath('/tmp/view').exists && core.FS.readFile('/tmp/view', { encoding: 'utf8' })";
    return until(`a view with ${pattern}`, async () =>
      pattern.exec(String(await this.value(read))),
    );
  }

  /** Types a line into the debugger's view. @param {string} line */
  async command(line) {
    await this.view(/^status /m);
    await this.page.keyboard.type(`${line}\n`);
  }

  /** Where the view shows some words, in the page's pixels. @param {string} section @param {string} words */
  async place(section, words) {
    const [, x, y, width, before] = await this.view(
      new RegExp(`^${section} (\\d+) (\\d+) (\\d+) (.*?)${words}`, "m"),
    );
    const box = await this.box("canvas");
    const ratio = (await this.value("canvas.width")) / box.width;
    return {
      x: box.x + (Number(x) + (before.length + 1) * Number(width)) / ratio,
      y: box.y + Number(y) / ratio,
    };
  }
}

/** Someone who has never been here: a browser's storage, downloads and tabs. */
class Visitor {
  /** @type {unknown[]} */
  errors = [];
  /** @type {Visit[]} */
  visits = [];
  scratch = mkdtempSync(`${tmpdir()}/arclander-`);
  downloads = mkdtempSync(`${this.scratch}/downloads-`);
  /** @type {import("puppeteer-core").BrowserContext | undefined} */
  context;

  /** @param {string} address @param {Device} device */
  constructor(address, device) {
    this.address = address;
    this.device = device;
  }

  /** A new tab hides the last; in a new window, both run. @param {"tab" | "window"} type */
  async open(type = "tab") {
    assert(this.context);
    const page = await this.context.newPage({ type });
    await page.setViewport(this.device);
    this.visits.push(new Visit(page, this));
    return this.visits[this.visits.length - 1];
  }
}

/** @typedef {(visit: Visit) => Promise<unknown>} Act */

export class Rig {
  /** What "Mark Moxon's repository", and any other site, holds. @type {Map<string, Buffer>} */
  elsewhere = new Map();
  /** The paths that it was asked for. @type {string[]} */
  asked = [];
  /** The site does not send its program until this is done. */
  delay = Promise.resolve();
  address = "";
  otherAddress = "";
  /** @type {import("puppeteer-core").Browser | undefined} */
  browser;
  /** @type {(() => unknown)[]} */
  #closers = [];

  async start() {
    const other = await serve(({ url = "" }, response) => {
      const body = this.elsewhere.get(url);
      this.asked.push(url);
      response.writeHead(
        body ? 200 : 404,
        url.startsWith("/private") ? {} : { "Access-Control-Allow-Origin": "*" },
      );
      response.end(body);
    });
    const site = await serve(async ({ url = "" }, response) => {
      const name = url.slice(FOLDER.length).split("?")[0] || "index.html";
      if (!url.startsWith(FOLDER) || !readdirSync(SITE).includes(name))
        return response.writeHead(404).end();
      if (name === "core.wasm") await this.delay;
      response.writeHead(200, {
        "Content-Type": TYPES[extname(name)] ?? "application/octet-stream",
      });
      if (url.endsWith("/core.js")) return response.end(WATCHED_CORE);
      const body = readFileSync(join(SITE, name));
      return response.end(
        name === "index.html" ? String(body).replace(/https:[^"]*\/main\//, other.address) : body,
      );
    });
    const refusing = await serve((_, response) => response.writeHead(403).end());
    [this.address, this.otherAddress] = [new URL(FOLDER, site.address).href, other.address];
    this.#closers = [site.close, other.close, refusing.close];
    const browser = (this.browser = await launch(refusing.port, 2 * PATIENCE_MILLISECONDS));
    this.#closers.unshift(() => browser.close());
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
   * An error that the page did not catch fails the test.
   * @param {Act} act
   * @param {Device} device
   */
  async visit(act, device = DESKTOP) {
    assert(this.browser);
    const visitor = new Visitor(this.address, device);
    visitor.context = await this.browser.createBrowserContext({
      downloadBehavior: { policy: "allow", downloadPath: visitor.downloads },
    });
    this.asked = [];
    try {
      await act(await visitor.open());
      assert.deepEqual(visitor.errors, []);
    } catch (error) {
      for (const visit of visitor.visits.filter(({ page }) => !page.isClosed())) {
        const shown = await visit.texts("dialog, #message").catch(() => []);
        console.error(await visit.page.title().catch(String), shown, visit.complaints.slice(-2));
        const view = await visit
          .value("core.FS.readFile('/tmp/view', { encoding: 'utf8' })")
          .catch(() => "");
        console.error(view.match(/^(status|Console|hint) .*/gm)?.join("\n") ?? "");
      }
      console.error(visitor.errors);
      throw error;
    } finally {
      await visitor.context.close();
      rmSync(visitor.scratch, { recursive: true });
    }
  }
}
