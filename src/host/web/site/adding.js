// Takes files in: from a picker, a drop or another site.

import { ask, canvas, causeOf, element, find, onClick, say } from "./dom.js";
import { FLIGHT, FLOPPY, MOMENT, ROM, STATE } from "./opener.js";
import { ADDED, DATA, datedName, GAME, HOME, leafOf, SOURCE } from "./paths.js";
import { listRows, rowOfAddition } from "./rows.js";
import { fromAddress, fromDrop, fromPicker, nameIn, unpacked, webAddress } from "./sources.js";
import { areSame } from "./store.js";

/** Files wait here while the program says what they are. */
const ARRIVING = "/tmp/arriving";

/** @typedef {import("./sources.js").Incoming} Incoming */

/** @param {Incoming} file */
const topOf = ({ name }) => name.split("/")[0];

export class Adding {
  #store;
  #opener;

  /** @param {import("./store.js").Store} store @param {import("./opener.js").Opener} opener */
  constructor(store, opener) {
    this.#store = store;
    this.#opener = opener;
    opener.getGame = (release) => this.getLander(release);
    onClick("#get-lander", () => this.getLander());
    onClick("#add-file", () => this.pickFile());
    onClick("#add-folder", () => element("folder-picker").click());
    for (const picker of ["file-picker", "folder-picker"].map((id) => find(id, HTMLInputElement))) {
      picker.addEventListener("change", () => {
        this.#take(fromPicker([...(picker.files ?? [])]));
        picker.value = "";
      });
    }
    for (const name of /** @type {const} */ (["dragenter", "dragover", "dragleave", "drop"])) {
      addEventListener(name, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        document.body.classList.toggle("dropping", name === "dragover");
        if (name === "drop") this.#take(fromDrop(event.dataTransfer), { isDrop: true });
      });
    }
  }

  pickFile() {
    element("file-picker").click();
  }

  // ---- Storing ----

  /** Whether a folder holds nothing but some of these files. @param {string} folder @param {Incoming[]} files */
  #isPartOf(folder, files) {
    const given = new Map(files.map(({ name, bytes }) => [`${folder}/${name}`, bytes]));
    return this.#store.files(folder).every((path) => {
      const bytes = given.get(path);
      return bytes && areSame(bytes, this.#store.read(path));
    });
  }

  /** Gives their row, and the paths that are new. What was added before is not added twice. @param {Incoming[]} files */
  #add(files) {
    const store = this.#store;
    let folder = store
      .children(ADDED)
      .find(
        (old) =>
          store.children(old).length === new Set(files.map(topOf)).size &&
          this.#isPartOf(old, files),
      );
    for (let number = Date.now(); !folder; number++)
      folder = store.has(`${ADDED}/${number}`) ? undefined : `${ADDED}/${number}`;
    const fresh = files
      .map(({ name, bytes }) => ({ path: `${folder}/${name}`, bytes }))
      .filter(({ path }) => !store.has(path));
    for (const { path, bytes } of fresh) store.write(path, bytes);
    return { row: rowOfAddition(store, folder), fresh: fresh.map(({ path }) => path) };
  }

  /** Parts a ROM, a program, and a state, moment or flight of it, which are opened in that order. @param {Incoming[]} files */
  #sort(files) {
    const tops = [...new Set(files.map(topOf))];
    if (tops.length === 1) return { rom: [], program: files, run: [] };
    for (const { name, bytes } of files) this.#store.write(`${ARRIVING}/${name}`, bytes);
    const kinds = new Map(tops.map((top) => [top, this.#opener.kindOf(`${ARRIVING}/${top}`)]));
    this.#store.remove(this.#store.files(ARRIVING));
    /** @param {number[]} wanted */
    const of = (...wanted) => files.filter((file) => wanted.includes(kinds.get(topOf(file)) ?? -1));
    const [rom, run] = [
      of(ROM),
      of(STATE, MOMENT, FLIGHT, ...(of(FLIGHT).length > 0 ? [FLOPPY] : [])),
    ];
    return {
      rom,
      run,
      program: files.filter((file) => !rom.includes(file) && !run.includes(file)),
    };
  }

  /** Puts a downloaded part of the storage back, beside whatever differs from it. @param {Incoming[]} files */
  #restore(files) {
    const store = this.#store;
    for (const { name, bytes } of files) {
      const path = `${HOME}/${name}`;
      if (!store.has(path)) {
        store.write(path, bytes);
      } else if (!/^page\/|\/opened-\w+\.txt$/.test(name) && !areSame(bytes, store.read(path))) {
        store.write(
          datedName(`${DATA}/rescued`, leafOf(path), (each) => store.has(each)),
          bytes,
        );
      }
    }
    store.keep();
    const paths = new Set(files.map(({ name }) => `${HOME}/${name}`));
    const rows = listRows(store, this.#opener.nameOf).filter((row) => paths.has(row.files[0]));
    if (rows.length === 1) return this.#opener.open(rows[0]);
    element("show-files").click();
    return true;
  }

  /**
   * @param {Promise<Incoming[]>} arrival
   * @param {{isDrop?: boolean, title?: string, detail?: string}} [how] the last two are for a failure
   */
  async #take(arrival, { isDrop, title = "That could not be added", detail } = {}) {
    let additions;
    try {
      const { files, isStorage } = await unpacked(await arrival);
      find("files", HTMLDialogElement).close();
      canvas.focus();
      if (isStorage) return await this.#restore(files);
      const { rom, program, run } = this.#sort(files);
      additions = [rom, program, run].map((part) => (part.length > 0 ? this.#add(part) : null));
    } catch (error) {
      return ask({ title, text: causeOf(error), detail });
    }
    this.#store.keep();
    const [rom, program, run] = additions;
    for (const addition of [program ?? rom, run]) {
      if (!addition) continue;
      const how = {
        rom: addition === program ? rom?.row.path : "",
        isDrop,
        isNew: addition.fresh.length > 0,
      };
      if (!(await this.#opener.open(addition.row, how))) this.#store.discard(addition.fresh);
    }
    return true;
  }

  /** The original stays as it was fetched, and so goes on explaining the game. @param {string} source */
  async editCopy(source) {
    const name = "My Lander.arm";
    const rows = listRows(this.#store, this.#opener.nameOf);
    const earlier = rows.find(({ path }) => path.startsWith(ADDED) && leafOf(path) === name);
    find("files", HTMLDialogElement).close();
    if (earlier) await this.#opener.open(earlier);
    else await this.#take(Promise.resolve([{ name, bytes: this.#store.read(source) }]));
    this.#opener.showSource();
  }

  // ---- Fetching ----

  /** @param {URL} address @param {string} name */
  async #fetch(address, name) {
    say(`Fetching ${leafOf(name)}…`, true);
    return { name, bytes: await fromAddress(address).finally(() => say("")) };
  }

  async getLander(release = GAME) {
    const home = find("lander-home", HTMLAnchorElement).href;
    const text =
      "Lander is David Braben’s, and is not part of this site. This fetches the game, and its " +
      "annotated source for the debugger, from Mark Moxon’s public repository. They stay in this browser.";
    if (!(await ask({ title: "Get Lander?", text, detail: home, yes: "Fetch" }))) return;
    const both = async () => {
      const game = await this.#fetch(new URL(release, home), `Lander/${release}`);
      try {
        return [game, await this.#fetch(new URL(SOURCE, home), `Lander/${SOURCE}`)];
      } catch (error) {
        say(
          `The debugger will have no commentary, since the source could not be fetched. ${causeOf(error)}`,
        );
        return [game];
      }
    };
    await this.#take(both(), { title: "Lander could not be fetched", detail: home + release });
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
      const arrival = this.#fetch(address, nameIn(address)).then(async (file) => {
        if ((await unpacked([file])).isStorage)
          throw new Error("It is a copy of someone’s storage, not a program.");
        return [file];
      });
      await this.#take(arrival, { title: "The program could not be fetched", detail });
    }
  }
}
