// The Files dialogue: the list of what the browser keeps, and downloads.

import { ask, canvas, element, find, onClick } from "./dom.js";
import { folderOf, HOME, leafOf, OUTPUTS } from "./paths.js";
import { companionsOf, listRows } from "./rows.js";
import { OF_FILES, OF_STORAGE } from "./sources.js";
import { zip } from "./zip.js";

/** @typedef {ReturnType<typeof listRows>[number]} Row */

/** @param {number} bytes */
function sizeText(bytes) {
  if (bytes < 1024) return `${bytes} bytes`;
  return bytes < 2 ** 20 ? `${Math.round(bytes / 1024)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} tag @param {object} properties @param {(Node | string)[]} children */
function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} name @param {Blob} contents */
function save(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export class Files {
  #dialog = find("files", HTMLDialogElement);
  #store;
  #opener;
  #adding;
  #program;

  /**
   * @param {import("./store.js").Store} store
   * @param {import("./opener.js").Opener} opener
   * @param {import("./adding.js").Adding} adding
   * @param {import("./main.js").Program} program
   */
  constructor(store, opener, adding, program) {
    this.#store = store;
    this.#opener = opener;
    this.#adding = adding;
    this.#program = program;
    store.addEventListener("change", () => this.#dialog.open && this.#fill());
    onClick("#show-files", () => this.show());
    onClick("#files [data-action], #files [data-call]", () => this.#dialog.close());
    onClick("#download-all", () =>
      this.#downloadZip("arclander storage", HOME, store.files(HOME), OF_STORAGE),
    );
  }

  // ---- Downloads ----

  /** @param {string} name @param {string} top @param {string[]} paths @param {string} comment */
  async #downloadZip(name, top, paths, comment) {
    const files = paths.map((path) => ({
      name: path.slice(top.length + 1),
      bytes: this.#store.read(path),
    }));
    save(`${name}.zip`, await zip(files, comment));
  }

  /** A flight comes with the files that it needs. @param {string} path */
  download(path, name = leafOf(path)) {
    const others = companionsOf(this.#store, path);
    if (others.length > 0) this.#downloadZip(name, folderOf(path), [path, ...others], OF_FILES);
    else save(name, new Blob([this.#store.read(path)]));
  }

  /** In a form that can be added again. @param {Row} row */
  #downloadRow({ title, path, files, isInPlace, isAlone, owner }) {
    const [addition] = /^\/home\/added\/\d+/.exec(path) ?? [];
    const isNameless =
      path.startsWith(OUTPUTS) && !/\.(txt|csv|diff|png|gif|bps|moment|state)$/.test(path);
    if (isInPlace && !isAlone) this.#downloadZip(title, HOME, files, OF_STORAGE);
    else if (addition && (files.length > 1 || folderOf(files[0]) !== addition))
      this.#downloadZip(title, addition, files, OF_FILES);
    else if (isNameless) this.download(path, `${title}.txt`);
    else this.download(path, owner ? `${title}.state` : undefined);
  }

  // ---- The list ----

  show() {
    this.#program.call("pause");
    this.#store.keep(true).then(() => this.#fill());
    this.#fill();
    if (this.#dialog.open) return;
    canvas.focus(); // which closing then restores at once, so that no key is missed
    this.#dialog.showModal();
  }

  #fill() {
    const rows = listRows(this.#store, this.#opener.nameOf);
    const key = JSON.stringify(rows.map((row) => [row, this.#isSafe(row)]));
    const list = element("kept");
    if (list.dataset.key === key) return; // a button must not be replaced while it is being pressed
    list.dataset.key = key;
    list.replaceChildren(
      ...[...new Set(rows.map(({ group }) => group))].flatMap((group) => [
        make("h2", {}, group),
        make("ul", {}, ...rows.filter((row) => row.group === group).map((row) => this.#item(row))),
      ]),
    );
  }

  /** @param {Row} row */
  #isSafe(row) {
    return row.files.every((path) => this.#store.isSafe(path));
  }

  /** @param {Row} row */
  #item(row) {
    const { title, source } = row;
    const facts = make("small", {}, `${dates.format(row.time)} · ${sizeText(row.size)}`);
    if (!this.#isSafe(row)) facts.append(make("em", {}, " · not stored: download it"));
    /** @param {string} label @param {() => unknown} onclick */
    const button = (label, onclick) => make("button", { onclick }, label);
    const open = () => {
      this.#dialog.close();
      this.#opener.open(row);
    };
    return make(
      "li",
      {},
      make("span", {}, make("b", {}, title), facts),
      make(
        "div",
        { role: "group", ariaLabel: title },
        source ? button("Edit a copy", () => this.#adding.editCopy(source)) : "",
        button("Open", open),
        button("Download", () => this.#downloadRow(row)),
        button("Delete", () => this.#delete(row)),
      ),
    );
  }

  /** @param {Row} row */
  async #delete({ title, path, files }) {
    const text = this.#program.call("uses", path)
      ? "It is in use now. Once it is deleted, this run cannot be opened again, nor can any edits to it. Download it first if you may want it."
      : "";
    if (await ask({ title: "Delete this from the browser?", text, detail: title, yes: "Delete" })) {
      const done = this.#store.discard(files);
      this.#fill();
      await done;
      this.#fill();
    }
  }
}
