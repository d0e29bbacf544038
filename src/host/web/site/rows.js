// What the stored files are to a person: the rows of Files.

import { ADDED, DATA, folderOf, GAME, leafOf, OUTPUTS, SOURCE } from "./paths.js";

/**
 * @typedef {object} Row
 * @property {string} group
 * @property {string} title
 * @property {string} path what to open
 * @property {string[]} files all that belong to it
 * @property {string} [owner] the number of the program that it is of
 * @property {boolean} [isInPlace] it means something only where it is stored
 * @property {boolean} [isAlone] `path` is enough to download
 * @property {string} [source] the fetched source, of which a copy may be edited
 */

export const GROUPS = [
  "Added",
  "Mods",
  "Saved games",
  "High scores",
  "Discs",
  "Source",
  "Moments and captures",
  "Written by the debugger",
  "Earlier copies",
  "Settings",
];
const [ADDITIONS, MODS, GAMES, SCORES, DISCS, SOURCES, CAPTURES, WRITTEN, COPIES, PREFERENCES] =
  GROUPS;

/** @type {Record<string, string>} */
const NOUNS = {
  adf: "Floppy disc",
  arm: "Source",
  conf: "Settings",
  diff: "Changes to the source",
  flight: "Flight",
  hdf: "Hard disc",
  moment: "Moment",
  png: "Screenshot",
  state: "State",
};

const DATE = /^\d{4}-\d\d-\d\d-\d{6}(-\d+)?[.-]/;

/** @typedef {(owner: string) => string} Namer */

/** For a file that the keeper has named, by the date and then its old name or its kind. @param {string} path @param {Namer} nameOf */
function titleOf(path, nameOf) {
  const name = leafOf(path).replace(DATE, "");
  const [, owner, slot] = /^(\w{8})-(\d)\.state$/.exec(name) ?? [];
  if (owner) return { title: `${nameOf(owner)}, slot ${slot}`, owner };
  return { title: Object.hasOwn(NOUNS, name) ? NOUNS[name] : name };
}

/** @param {import("./store.js").Store} store @param {string} path */
const startOf = (store, path) => new TextDecoder().decode(store.read(path).subarray(0, 2000));

/** Kept edits name the file that they are of. @param {import("./store.js").Store} store @param {string} path */
function editedName(store, path) {
  return leafOf(/\/home\/[^\p{Cc}]+/u.exec(startOf(store, path))?.[0] ?? "the game or the demo");
}

/** The files beside a flight that it cannot be replayed without. @param {import("./store.js").Store} store @param {string} path */
export function companionsOf(store, path) {
  if (!path.endsWith(".flight")) return [];
  const lines = new TextDecoder().decode(store.read(path)).matchAll(/\bdisc \d ([^/\r\n]+)$/gm);
  const discs = [...lines].map(([, name]) => `${folderOf(path)}/${name}`);
  return [...new Set([...discs, path.replace(/\.flight$/, "-start.state")])].filter((each) =>
    store.has(each),
  );
}

/** Its one file or folder, not counting a .inf or what a flight needs; or all of it. @param {import("./store.js").Store} store @param {string} folder */
export function chiefOf(store, folder) {
  const all = store.children(folder).filter((path) => store.files(path).length > 0);
  const needed = all.flatMap((path) => (store.isFolder(path) ? [] : companionsOf(store, path)));
  const children = all.filter((path) => !/\.inf$/i.test(path) && !needed.includes(path));
  return children.length === 1 ? children[0] : folder;
}

/** @param {import("./store.js").Store} store @param {string} folder @returns {Row} */
export function rowOfAddition(store, folder) {
  const [files, path] = [store.files(folder), chiefOf(store, folder)];
  const [game, source] = [`${folder}/Lander/${GAME}`, `${folder}/Lander/${SOURCE}`];
  if (files.includes(game) && files.every((each) => each === game || each === source)) {
    const whole = files.includes(source);
    const title = whole ? "Lander, with its annotated source" : "Lander, without its source";
    return { group: ADDITIONS, title, path: game, files, source: whole ? source : undefined };
  }
  const names = (path === folder ? store.children(folder) : [path]).map(leafOf);
  const more = names.length > 3 ? ` and ${names.length - 3} more` : "";
  return { group: ADDITIONS, title: names.slice(0, 3).join(", ") + more, path, files };
}

/**
 * Null for a file that is part of another's row, or only the program's business.
 * @param {import("./store.js").Store} store @param {string} path @param {Namer} nameOf
 * @returns {Row | null}
 */
function rowOfSaved(store, path, nameOf) {
  const [kind, name = "", inner = ""] = path.slice(DATA.length + 1).split("/");
  const owner = name.slice(0, 8);
  /** @param {string} group @returns {Row} */
  const dated = (group) => ({ group, path, files: [path], ...titleOf(path, nameOf) });
  /** @param {string} group @param {string} what @returns {Row} */
  const owned = (group, what) => {
    const stem = path.replace(/\.\w+$/, "");
    const files = store.children(folderOf(path)).filter((each) => each.startsWith(stem));
    return { group, title: `${nameOf(owner)}, ${what}`, path, files, owner, isInPlace: true };
  };
  switch (kind) {
    case "states":
      return dated(GAMES);
    case "unfinished":
      return /^\w+\.state$/.test(inner)
        ? { ...owned(GAMES, "unfinished game"), isAlone: true }
        : null;
    case "scores":
      return inner.endsWith(".flight") ? owned(SCORES, `score of ${parseInt(inner)}`) : null;
    case "discs":
      return dated(DISCS);
    case "unsaved-discs":
      return { ...dated(DISCS), title: `${dated(DISCS).title}, with unsaved writes` };
    case "sources":
      return dated(SOURCES);
    case "edits":
      return {
        group: SOURCES,
        title: `Unsaved edits to ${editedName(store, path)}`,
        path,
        files: [path],
      };
    case "mods":
    case "received-mods":
      if (kind !== "mods" && store.has(`${DATA}/mods/${name}`)) return null;
      return { group: MODS, title: name.replace(/\.bps$/, ""), path, files: [path] };
    case "moments": {
      const [, note] = /^note (.{1,60})/m.exec(startOf(store, path)) ?? [];
      return { ...dated(CAPTURES), ...(note && { title: `Moment: ${note}` }) };
    }
    case "captures":
      return name.startsWith("disc-") ? null : dated(CAPTURES);
    case "replaced":
      return { ...dated(COPIES), title: `${dated(COPIES).title}, before it was saved over` };
    case "rescued":
      return { ...dated(COPIES), title: `${dated(COPIES).title}, set aside` };
    case "cmos":
      return name.endsWith(".cmos") ? owned(PREFERENCES, "CMOS settings") : null;
    case "settings.conf":
      return { group: PREFERENCES, title: "Settings and keys", path, files: [path] };
    default:
      return null;
  }
}

/** By group, and then the latest first. @param {import("./store.js").Store} store @param {Namer} nameOf */
export function listRows(store, nameOf) {
  /** @type {Row[]} */
  const rows = [
    ...store.children(ADDED).map((folder) => rowOfAddition(store, folder)),
    ...store.files(DATA).flatMap((path) => rowOfSaved(store, path, nameOf) ?? []),
    ...store
      .files(OUTPUTS)
      .map((path) => ({ group: WRITTEN, title: leafOf(path), path, files: [path] })),
  ];
  return rows
    .filter(({ files }) => files.length > 0)
    .map((row) => {
      const stats = row.files.map((path) => store.stat(path));
      const size = stats.reduce((sum, each) => sum + each.size, 0);
      return { ...row, size, time: Math.max(...stats.map(({ time }) => time)) };
    })
    .sort((a, b) => GROUPS.indexOf(a.group) - GROUPS.indexOf(b.group) || b.time - a.time);
}
