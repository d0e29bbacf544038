// Where files come from: a picker, a drop, an address, or a zip that stands for its files.

import { causeOf } from "./dom.js";
import { leafOf, plain, SOURCE } from "./paths.js";
import { listZip } from "./zip.js";

const MOST_MEGABYTES = 64;
const MOST_FILES = 2000;
const FETCH_SECONDS = 60;

/** The comments of the page's own zips: files that go together, and a part of its storage. */
export const [OF_FILES, OF_STORAGE] = ["arclander: files", "arclander: storage"];
/** All the storage may be more than one addition. */
const STORAGE_ALLOWANCE = 16;

/** @typedef {{name: string, bytes: Uint8Array<ArrayBuffer>}} Incoming `name` may start with folders. */
/** @typedef {{name: string, file: Blob}} Found */

/** @param {number} size */
function checkSize(size, most = MOST_MEGABYTES) {
  if (size > most * 2 ** 20) throw new Error(`It is too big: the limit is ${most} MB.`);
}

/** @param {unknown[]} files */
function checkCount(files, most = MOST_FILES) {
  if (files.length > most) throw new Error(`It has too many files: the limit is ${most}.`);
}

/** @param {Found[]} found @returns {Promise<Incoming[]>} */
async function readAll(found) {
  if (found.length === 0) throw new Error("It holds no files.");
  checkCount(found);
  const isStorage = (await found[0].file.slice(-OF_STORAGE.length).text()) === OF_STORAGE;
  const size = found.reduce((sum, { file }) => sum + file.size, 0);
  checkSize(size, MOST_MEGABYTES * (isStorage ? STORAGE_ALLOWANCE : 1));
  return Promise.all(
    found.map(async ({ name, file }) => ({
      name,
      bytes: new Uint8Array(await file.arrayBuffer()),
    })),
  );
}

/** What is hidden inside a folder, such as .git, is left out. @param {File[]} files */
export async function fromPicker(files) {
  return readAll(
    files
      .filter((file) => !file.webkitRelativePath.includes("/."))
      .map((file) => ({
        name: (file.webkitRelativePath || file.name).split("/").map(plain).join("/"),
        file,
      })),
  );
}

/** @param {FileSystemEntry} entry @param {string} above @param {Found[]} found */
async function walk(entry, above, found) {
  const name = above + plain(entry.name);
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    found.push({ name, file: await new Promise((resolve, reject) => file.file(resolve, reject)) });
    return checkCount(found);
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @returns {Promise<FileSystemEntry[]>} */
  const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let some = await next(); some.length > 0; some = await next()) {
    for (const child of some.filter((each) => !each.name.startsWith(".")))
      await walk(child, `${name}/`, found);
  }
}

/** Call this during the event. @param {DataTransfer} transfer */
export async function fromDrop(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return fromPicker([...transfer.files]);
  /** @type {Found[]} */
  const found = [];
  for (const entry of entries) await walk(entry, "", found);
  return readAll(found);
}

/** Null unless it is an http or https address, which may be relative. @param {string} text */
export function webAddress(text) {
  try {
    const address = new URL(text, location.href);
    return /^https?:$/.test(address.protocol) ? address : null;
  } catch {
    return null;
  }
}

/** @param {URL} address */
export function nameIn(address) {
  const leaf = leafOf(address.pathname);
  try {
    return plain(decodeURIComponent(leaf));
  } catch {
    return plain(leaf);
  }
}

/** @param {URL} address */
export async function fromAddress(address) {
  const signal = AbortSignal.timeout(FETCH_SECONDS * 1000);
  try {
    const response = await fetch(address, { signal, credentials: "omit" });
    if (!response.ok)
      throw new Error(`The server answered ${response.status} ${response.statusText}`.trim() + ".");
    const reader = response.body?.getReader();
    const parts = [];
    for (let size = 0, part; (part = (await reader?.read())?.value);) {
      checkSize((size += part.length));
      parts.push(part);
    }
    return new Uint8Array(await new Blob(parts).arrayBuffer());
  } catch (error) {
    if (signal.aborted)
      throw new Error(`It did not arrive within ${FETCH_SECONDS} seconds.`, { cause: error });
    if (!(error instanceof TypeError)) throw error;
    // A browser does not tell a page which it was.
    throw new Error(
      `The server cannot be reached, or does not let other sites read this file (${causeOf(error)}). ` +
        "You can download it yourself, and add it here.",
      { cause: error },
    );
  }
}

/**
 * Unpacks one of the page's own zips, or one of the game's checkout, whose source must be a file by
 * itself to be read beside the game. All else is left as it is, for the program to open.
 * @param {Incoming[]} files
 */
export async function unpacked(files) {
  const { comment, entries = [] } = (files.length === 1 && listZip(files[0].bytes)) || {};
  const isStorage = comment === OF_STORAGE;
  if (
    !isStorage &&
    comment !== OF_FILES &&
    !entries.some(({ name }) => name.endsWith(`/${SOURCE}`))
  )
    return { files, isStorage };
  const wanted = entries.filter(({ name }) => !/(^|\/)(\.|__MACOSX\/)/.test(name));
  const allowance = isStorage ? STORAGE_ALLOWANCE : 1;
  if (wanted.length === 0) throw new Error("It holds no files.");
  checkCount(wanted, MOST_FILES * allowance);
  checkSize(
    wanted.reduce((sum, { size }) => sum + size, 0),
    MOST_MEGABYTES * allowance,
  );
  const inside = [];
  for (const { name, unpack } of wanted) {
    const bytes = await unpack().catch((cause) => {
      throw new Error(`${files[0].name} is damaged: ${name} cannot be unpacked.`, { cause });
    });
    inside.push({ name: name.split("/").map(plain).join("/"), bytes });
  }
  return { files: inside, isStorage };
}
