// The user's files: adding, fetching, listing and downloading them.

import { ask, causeOf, element, find, onClick, say } from "./dom.js";
import { fromAddress, fromDrop, fromPicker, leafOf, webAddress } from "./sources.js";
import { HOME } from "./store.js";

/** Each addition has a numbered folder here, so that none replaces another of the same name. */
const ADDED = `${HOME}/added`;
const DATA = `${HOME}/arclander`;

/** In Mark Moxon's repository. With the source in its place, the debugger finds the commentary. */
const GAME = "4-reference-binaries/GameCode.bin";
const SOURCE = "1-source-files/main-sources/Lander.arm";

/** @typedef {import("./sources.js").Incoming} Incoming */

/** @param {string} path */
const leaf = (path) => path.slice(path.lastIndexOf("/") + 1);

export class Files {
  #store;
  #open;
  #dialog = find("files", HTMLDialogElement);

  /** @param {import("./store.js").Store} store @param {(path: string) => void} open */
  constructor(store, open) {
    this.#store = store;
    this.#open = open;
    onClick(".get-lander", () => this.#getLander());
    onClick(".add-file", () => element("file-picker").click());
    onClick("#add-folder", () => element("folder-picker").click());
    for (const picker of ["file-picker", "folder-picker"].map((id) => find(id, HTMLInputElement))) {
      picker.addEventListener("change", () => {
        this.#take(fromPicker([...(picker.files ?? [])]), "That could not be added");
        picker.value = "";
      });
    }
    for (const name of /** @type {const} */ (["dragenter", "dragover", "dragleave", "drop"])) {
      addEventListener(name, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        document.body.classList.toggle("dropping", name === "dragover");
        if (name === "drop") this.#take(fromDrop(event.dataTransfer), "That could not be added");
      });
    }
  }

  // ---- In ----

  /** @param {string} folder @param {Incoming[]} files */
  #holds(folder, files) {
    const paths = this.#store.files(folder);
    return (
      paths.length === files.length &&
      files.every(({ name, bytes }) => {
        const old = paths.includes(`${folder}/${name}`) && this.#store.read(`${folder}/${name}`);
        return old && old.length === bytes.length && old.every((byte, i) => byte === bytes[i]);
      })
    );
  }

  /** What to open of an addition: its one file or folder, not counting a .inf; or all of it. @param {string} folder */
  #chief(folder) {
    const children = this.#store.children(folder).filter((path) => !/\.inf$/i.test(path));
    return children.length === 1 ? children[0] : folder;
  }

  /**
   * @param {Promise<Incoming[]>} arrival
   * @param {string} title of a failure
   * @param {string} [detail]
   * @param {string} [toOpen] the name of one of the files, if not the chief
   */
  async #take(arrival, title, detail, toOpen) {
    let folder;
    try {
      const files = await arrival;
      const folders = this.#store.children(ADDED);
      folder = folders.find((old) => this.#holds(old, files));
      if (!folder) {
        // The time is a number that no other tab will choose.
        folder = `${ADDED}/${Date.now()}`;
        for (const { name, bytes } of files) this.#store.write(`${folder}/${name}`, bytes);
        this.#store.keep();
      }
    } catch (error) {
      say("");
      return ask({ title, text: causeOf(error), detail });
    }
    return this.#open(toOpen ? `${folder}/${toOpen}` : this.#chief(folder));
  }

  /** @param {URL} address @param {string} name */
  async #fetch(address, name) {
    say(`Fetching ${leaf(name)}…`);
    const bytes = await fromAddress(address);
    say("");
    return { name, bytes };
  }

  async #getLander() {
    const home = find("lander-home", HTMLAnchorElement).href;
    const text =
      "Lander is David Braben’s, and is not part of this site. This fetches the game, and its " +
      "annotated source for the debugger, from Mark Moxon’s public repository. They stay in this browser.";
    if (!(await ask({ title: "Get Lander?", text, detail: home, yes: "Fetch" }))) return;
    const both = async () => {
      const game = await this.#fetch(new URL(GAME, home), `Lander/${GAME}`);
      try {
        return [game, await this.#fetch(new URL(SOURCE, home), `Lander/${SOURCE}`)];
      } catch (error) {
        say(
          `The debugger will have no commentary, since the source could not be fetched. ${causeOf(error)}`,
        );
        return [game];
      }
    };
    await this.#take(both(), "Lander could not be fetched", home + GAME, `Lander/${GAME}`);
  }

  /** For ?program=. @param {string} given */
  async offerToFetch(given) {
    const address = webAddress(given);
    if (!address) {
      await ask({
        title: "This link cannot be followed",
        text: "It names no http or https address.",
        detail: given,
      });
      return;
    }
    const detail = address.href;
    const text = `This link asks for a program from ${address.host}. It would run in the emulator, and stay in this browser.`;
    if (await ask({ title: "Fetch this program?", text, detail, yes: "Fetch" })) {
      const arrival = this.#fetch(address, leafOf(address)).then((file) => [file]);
      await this.#take(arrival, "The program could not be fetched", detail);
    }
  }

  // ---- Out ----

  /** @param {string} path */
  download(path) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(
      new Blob([this.#store.read(path)], { type: "application/octet-stream" }),
    );
    link.download = leaf(path);
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  }

  // ---- The list ----

  show() {
    const added = this.#store
      .children(ADDED)
      .reverse()
      .map((folder) => {
        const name = this.#store.children(folder).map(leaf).join(", ");
        return this.#row(name, this.#chief(folder), folder, true);
      });
    const saved = this.#store
      .children(DATA)
      .flatMap((path) => this.#store.files(path))
      .filter((path) => !path.endsWith(".txt"))
      .sort()
      .map((path) =>
        this.#row(
          path.slice(DATA.length + 1),
          path,
          path,
          /\.(state|flight|moment|adf)$/.test(path),
        ),
      );
    element("kept").replaceChildren(...added, ...saved);
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  /** @param {string} name @param {string} path @param {string} whole what to delete @param {boolean} opens */
  #row(name, path, whole, opens) {
    const row = document.createElement("li");
    row.appendChild(document.createElement("span")).textContent = name;
    /** @param {string} label @param {() => unknown} act */
    const offer = (label, act) =>
      Object.assign(row.appendChild(document.createElement("button")), {
        textContent: label,
        onclick: act,
      });
    if (opens) offer("Open", () => this.#open(path));
    if (!this.#store.isFolder(path)) offer("Download", () => this.download(path));
    offer("Delete", async () => {
      if (!(await ask({ title: "Delete this from the browser?", detail: name, yes: "Delete" })))
        return;
      this.#store.remove(whole);
      this.#store.keep();
      this.show();
    });
    return row;
  }
}
