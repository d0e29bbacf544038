// Keeps a folder of the program's files in IndexedDB, from one visit to the next.
//
// Only what this tab has changed is written or deleted, so two tabs do not undo each other's work.

import { causeOf, say } from "./dom.js";

export const HOME = "/home";

/** @typedef {{bytes: Uint8Array, time: number}} Kept */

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

/** @param {unknown} error */
function complain(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  say(
    `${isFull ? "The browser’s storage is full" : `The browser’s storage cannot be used (${causeOf(error)})`}. ` +
      "You can play on, but what you add or save now lasts only until you leave, unless you download it from Files.",
  );
}

export class Store {
  /** @type {IDBDatabase | undefined} */
  #database;
  /** The version of each file that the database has. @type {Map<string, string>} */
  #kept = new Map();
  #fs;

  /** @param {import("./core.js").FileSystem} fs */
  constructor(fs) {
    this.#fs = fs;
    fs.mkdirTree(HOME);
  }

  /** Restores the files. */
  async open() {
    try {
      const opening = indexedDB.open("arclander", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("files");
      const database = await resultOf(opening);
      const files = database.transaction("files").objectStore("files");
      /** @type {[IDBValidKey[], Kept[]]} */
      const [paths, contents] = await Promise.all([
        resultOf(files.getAllKeys()),
        resultOf(files.getAll()),
      ]);
      paths.map(String).forEach((path, i) => {
        this.write(path, contents[i].bytes);
        this.#fs.utime(path, contents[i].time, contents[i].time);
        this.#kept.set(path, this.#version(path));
      });
      this.#database = database;
    } catch (error) {
      complain(error);
    }
  }

  /** @param {string} path @param {Uint8Array | string} bytes */
  write(path, bytes) {
    this.#fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.#fs.writeFile(path, bytes);
  }

  /** @param {string} path */
  read(path) {
    return this.#fs.readFile(path);
  }

  /** @param {string} path */
  isFolder(path) {
    return this.#fs.analyzePath(path).exists && this.#fs.isDir(this.#fs.stat(path).mode);
  }

  /** The paths of a folder's files and folders, but for hidden ones. @param {string} folder */
  children(folder) {
    const names = this.isFolder(folder) ? this.#fs.readdir(folder) : [];
    return names.filter((name) => !name.startsWith(".")).map((name) => `${folder}/${name}`);
  }

  /** Every file at or below a path. @param {string} path @returns {string[]} */
  files(path) {
    return this.isFolder(path) ? this.children(path).flatMap((child) => this.files(child)) : [path];
  }

  /** @param {string} path */
  remove(path) {
    if (this.isFolder(path)) {
      this.children(path).forEach((child) => this.remove(child));
      this.#fs.rmdir(path);
    } else {
      this.#fs.unlink(path);
    }
  }

  /** @param {string} path */
  #version(path) {
    const { ino, size, mtime } = this.#fs.stat(path);
    return `${ino} ${size} ${mtime.getTime()}`;
  }

  /** Brings the database up to date. Each file goes alone, so that a large one cannot stop a small. */
  keep() {
    const present = new Set(this.files(HOME));
    for (const path of [...this.#kept.keys()].filter((old) => !present.has(old))) {
      this.#kept.delete(path);
      this.#change(path, (files) => files.delete(path));
    }
    for (const path of present) {
      if (this.#kept.get(path) === this.#version(path)) continue;
      this.#kept.set(path, this.#version(path));
      const time = this.#fs.stat(path).mtime.getTime();
      this.#change(path, (files) => files.put({ bytes: this.read(path), time }, path));
    }
  }

  /** @param {string} path @param {(files: IDBObjectStore) => void} change */
  #change(path, change) {
    /** @param {unknown} error */
    const fail = (error) => {
      this.#kept.set(path, "unknown"); // so it is tried again
      complain(error);
    };
    try {
      const transaction = this.#database?.transaction("files", "readwrite");
      if (!transaction) return;
      transaction.onabort = () => fail(transaction.error);
      change(transaction.objectStore("files"));
      transaction.commit(); // even if the page is closing
    } catch (error) {
      fail(error);
    }
  }
}
