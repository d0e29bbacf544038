// Keeps the program's folder in IndexedDB, from one visit to the next and in step with other tabs.
//
// Each version of a file has a key of its own. A write adds its version, and deletes only those that
// this tab has read, in one transaction that needs no answer and so outlasts a closing page. If two
// tabs write at once, both versions are there, and whichever tab sees that first settles it.

import { causeOf, say } from "./dom.js";
import { isMergeable, merge, timeLines } from "./merge.js";
import { DATA, datedName, folderOf, HOME, leafOf } from "./paths.js";

/** A key is the path, this, and a stamp. Those of 0.2.0 are the path alone. */
const BEFORE_STAMP = "\0";

/** Layouts and the like, of which the later version will do. */
const CONVENIENCE = /^\/home\/(page\/.*|arclander\/[^/]*)$/;
/** Firefox asks the user about lasting storage, so the page waits until it has one of these. */
const PRECIOUS = /^\/home\/(added|arclander\/(states|scores|discs|sources))\//;

/** @typedef {{bytes: Uint8Array, time: number, lineTimes?: Map<string, number>}} Kept */
/**
 * What this tab knows of a file.
 * @typedef {object} Entry
 * @property {string} version as last read or sent; "" once it is deleted
 * @property {string[]} keys that the next write replaces
 * @property {Kept} [lines] the record itself, if it is one that can be merged
 */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransaction} transaction @returns {Promise<unknown>} */
function endOf(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {string} path */
const newKey = (path) =>
  path + BEFORE_STAMP + crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** The keys of each path. @param {IDBObjectStore} files */
async function listVersions(files) {
  /** @type {Map<string, string[]>} */
  const versions = new Map();
  for (const key of (await resultOf(files.getAllKeys())).map(String)) {
    const [path] = key.split(BEFORE_STAMP);
    versions.set(path, [...(versions.get(path) ?? []), key]);
  }
  return versions;
}

/** @param {Uint8Array} first @param {Uint8Array} second */
export const areSame = (first, second) =>
  first.length === second.length && first.every((byte, i) => byte === second[i]);

/** @param {unknown} error */
function complain(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  say(
    `${isFull ? "The browser’s storage is full" : `The browser’s storage cannot be used (${causeOf(error)})`}. ` +
      "You can play on, but what you add or save now lasts only until you leave, unless you download it from Files.",
  );
}

/** It has a "change" event when another tab's work has come in. */
export class Store extends EventTarget {
  /** @type {IDBDatabase | undefined} */
  #database;
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  /** Paths whose changes the database lacks. @type {Set<string>} */
  #refused = new Set();
  #tabs = new BroadcastChannel("arclander");
  #writeCount = 0;
  #writing = Promise.resolve();
  #reading = Promise.resolve();
  #hasAskedToLast = false;
  #fs;

  /** @param {import("./core.js").FileSystem} fs */
  constructor(fs) {
    super();
    this.#fs = fs;
    fs.mkdirTree(HOME);
    // Emscripten still finds a file that a rename has replaced, once the new one is deleted.
    const rename = fs.rename;
    fs.rename = (from, to) => {
      const replaced = from === to ? null : fs.analyzePath(to).object;
      rename(from, to);
      if (replaced) fs.destroyNode(replaced);
    };
  }

  /** Restores the files. */
  async open() {
    try {
      const opening = indexedDB.open("arclander", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("files");
      this.#database = await resultOf(opening);
    } catch (error) {
      return complain(error);
    }
    this.#tabs.onmessage = ({ data }) => {
      if (data) say(data);
      this.refresh();
    };
    return this.refresh();
  }

  // ---- The files, as the program sees them ----

  /** @param {string} path @param {Uint8Array | string} bytes */
  write(path, bytes) {
    this.#fs.mkdirTree(folderOf(path));
    if (this.has(path)) this.#fs.unlink(path); // so that its version is new, however soon this is
    this.#fs.writeFile(path, bytes);
  }

  /** @param {string} path */
  read(path) {
    return this.#fs.readFile(path);
  }

  /** @param {string} path */
  has(path) {
    return this.#fs.analyzePath(path).exists;
  }

  /** @param {string} path */
  stat(path) {
    const { size, mtime } = this.#fs.stat(path);
    return { size, time: mtime.getTime() };
  }

  /** @param {string} path */
  isFolder(path) {
    return this.has(path) && this.#fs.isDir(this.#fs.stat(path).mode);
  }

  /** The paths of a folder's files and folders, but for hidden ones. @param {string} folder */
  children(folder) {
    const names = this.isFolder(folder) ? this.#fs.readdir(folder) : [];
    return names.filter((name) => !name.startsWith(".")).map((name) => `${folder}/${name}`);
  }

  /** Every file at or below a path. @param {string} path @returns {string[]} */
  files(path) {
    if (this.isFolder(path)) return this.children(path).flatMap((child) => this.files(child));
    return this.has(path) ? [path] : [];
  }

  /** Deletes files, with the folders that this empties. @param {string[]} paths */
  remove(paths) {
    for (const path of paths.filter((each) => this.has(each))) {
      this.#fs.unlink(path);
      let folder = folderOf(path);
      for (; folder.split("/").length > 3 && folder !== this.#fs.cwd(); folder = folderOf(folder)) {
        if (this.#fs.readdir(folder).length > 2) break;
        this.#fs.rmdir(folder);
      }
    }
  }

  /** @param {string} path */
  #version(path) {
    if (!this.has(path)) return "";
    const { ino, size, mtime } = this.#fs.stat(path);
    return `${ino} ${size} ${mtime.getTime()}`;
  }

  // ---- Writing ----

  /** Whether a file will be there on the next visit. @param {string} path */
  isSafe(path) {
    return Boolean(this.#database) && !this.#refused.has(path);
  }

  /** Whether the storage has refused something that leaving would lose. */
  get isBehind() {
    return [...this.#refused].some((path) => this.has(path) && !CONVENIENCE.test(path));
  }

  /**
   * Sends what has changed, all together or not at all.
   * @param {boolean} [isFinal] takes files that are still being written too, and tries again with
   *   whatever was refused
   * @returns {Promise<void>} when all that has been sent is safe, or has been refused
   */
  keep(isFinal = false) {
    const growing = isFinal ? [] : this.#fs.streams.map((stream) => stream?.path);
    const changed = [...new Set([...this.#entries.keys(), ...this.files(HOME)])].filter(
      (path) => this.#version(path) !== this.#entries.get(path)?.version && !growing.includes(path),
    );
    // The program drops an old game when it has written the new, which may have been refused.
    const waiting = this.isBehind ? changed.filter((path) => !this.has(path)) : [];
    for (const path of waiting) {
      this.#entry(path).version = "";
      this.#refused.add(path);
    }
    this.#send(changed.filter((path) => !waiting.includes(path)));
    if (isFinal) this.#send([...this.#refused]);
    return this.#writing;
  }

  /** Deletes files at the user's wish, which may make room. @param {string[]} paths */
  discard(paths) {
    this.remove(paths);
    paths.forEach((path) => this.#refused.delete(path));
    this.#send(paths);
    return this.keep(true);
  }

  /** @param {string} path */
  #entry(path) {
    const entry = this.#entries.get(path) ?? { version: "", keys: [] };
    this.#entries.set(path, entry);
    return entry;
  }

  /** @param {string[]} paths */
  #send(paths) {
    for (const path of paths) this.#entry(path).version = this.#version(path);
    if (!this.#database || paths.length === 0) return;
    this.#writeCount++;
    const written = this.#transact(this.#database, paths).then(
      () => this.#tabs.postMessage(""),
      (error) => {
        if (paths.some((path) => !this.#refused.has(path))) complain(error);
        paths.forEach((path) => this.#refused.add(path));
      },
    );
    this.#writing = this.#writing.then(() => written);
    if (!this.#hasAskedToLast && paths.some((path) => PRECIOUS.test(path))) {
      this.#hasAskedToLast = true;
      navigator.storage?.persist?.().catch(() => {}); // without it, all is kept as before
    }
  }

  /** @param {IDBDatabase} database @param {string[]} paths */
  async #transact(database, paths) {
    const transaction = database.transaction("files", "readwrite");
    const files = transaction.objectStore("files");
    const replaced = new Set(paths.flatMap((path) => this.#entry(path).keys));
    for (const path of paths.filter((each) => this.has(each))) {
      const [entry, key] = [this.#entry(path), newKey(path)];
      /** @type {Kept} */
      const kept = { bytes: this.read(path), time: this.stat(path).time };
      if (isMergeable(path)) {
        kept.lineTimes = timeLines(kept, entry.lines);
        entry.lines = kept;
      }
      files.put(kept, key);
      entry.keys.push(key);
    }
    replaced.forEach((key) => files.delete(key));
    transaction.commit(); // even if the page is closing
    await endOf(transaction);
    for (const path of paths) {
      const entry = this.#entry(path);
      entry.keys = entry.keys.filter((key) => !replaced.has(key));
      this.#refused.delete(path);
    }
  }

  // ---- Reading ----

  /** Takes in what other tabs have done. */
  refresh() {
    const database = this.#database;
    this.#reading = this.#reading
      .then(async () => {
        while (database && !(await this.#takeIn(database)));
      })
      .catch(complain);
    return this.#reading;
  }

  /** False if this tab wrote meanwhile, so that what was read is stale. @param {IDBDatabase} database */
  async #takeIn(database) {
    const list = () => listVersions(database.transaction("files").objectStore("files"));
    if ([...(await list()).values()].some((keys) => keys.length > 1))
      await this.#settle(database).catch(complain);

    this.keep();
    const writeCount = this.#writeCount;
    const files = database.transaction("files").objectStore("files");
    const versions = await listVersions(files);
    const news = await Promise.all(
      [...versions]
        .filter(([path, keys]) => !keys.some((key) => this.#entries.get(path)?.keys.includes(key)))
        .map(async ([path, [key]]) => ({
          path,
          key,
          kept: /** @type {Kept} */ (await resultOf(files.get(key))),
        })),
    );
    this.keep();
    if (writeCount !== this.#writeCount) return false;

    /** @param {string} path */
    const isAsSent = (path) =>
      !this.#refused.has(path) && this.#version(path) === (this.#entries.get(path)?.version ?? "");
    const gone = [...this.#entries.keys()].filter((path) => !versions.has(path) && isAsSent(path));
    this.remove(gone);
    gone.forEach((path) => this.#entries.delete(path));
    for (const { path, key, kept } of news.filter((each) => isAsSent(each.path))) {
      this.write(path, kept.bytes);
      this.#fs.utime(path, kept.time, kept.time);
      const lines = isMergeable(path) ? kept : undefined;
      this.#entries.set(path, { version: this.#version(path), keys: [key], lines });
    }
    if (gone.length + news.length > 0) this.dispatchEvent(new Event("change"));
    return true;
  }

  /** Leaves one version of each file: the latest. No other's work is dropped. @param {IDBDatabase} database */
  async #settle(database) {
    const transaction = database.transaction("files", "readwrite");
    const files = transaction.objectStore("files");
    const versions = await listVersions(files);
    let message = "";
    for (const [path, keys] of [...versions].filter(([, each]) => each.length > 1)) {
      /** @type {Kept[]} */
      const all = await Promise.all(keys.map((key) => resultOf(files.get(key))));
      const [latest, ...earlier] = all.sort((a, b) => b.time - a.time);
      keys.forEach((key) => files.delete(key));
      files.put(isMergeable(path) ? earlier.reduce(merge, latest) : latest, newKey(path));
      for (const kept of CONVENIENCE.test(path) ? [] : earlier) {
        if (areSame(kept.bytes, latest.bytes)) continue;
        const copy = datedName(`${DATA}/rescued`, leafOf(path), (name) => versions.has(name));
        versions.set(copy, []);
        files.put(kept, newKey(copy));
        message =
          "Two tabs saved the same thing at once. Both are kept: the earlier is in Files, under “Earlier copies”.";
      }
    }
    await endOf(transaction);
    this.#tabs.postMessage(message);
    if (message) say(message);
  }
}
