// Opens what is stored: in the emulator, with the program or ROM that it needs; or else for reading.

import { ask } from "./dom.js";
import { ADDED, DATA, datedName, leafOf, PROGRAMS, SETTINGS } from "./paths.js";
import { reword } from "./words.js";

/** WebKind's values. */
export const [OTHER, ROM, FLOPPY, STATE, MOMENT, FLIGHT] = [0, 1, 2, 3, 4, 5];

const MOST_SHOWN_BYTES = 100000;

/** Files that are read or looked at, and not run. */
const DOCUMENT = /\.(png|gif|txt|csv|diff|conf)$/i;

/** @typedef {{name: string, image: string, rom: string}} Program */

export class Opener {
  /** What the program has complained of, while it is opening something. @type {string[] | null} */
  #failures = null;
  /** A state, flight or moment that could not be opened yet. */
  #waiting = "";
  /** Offers to fetch a release of the game, by its path in the repository. @type {(path: string) => void} */
  getGame = () => {};
  #store;
  #program;

  /** @param {import("./store.js").Store} store @param {import("./main.js").Program} program */
  constructor(store, program) {
    this.#store = store;
    this.#program = program;
  }

  // ---- Programs ----

  /** Notes what is running, so that its saves can be named and opened later. */
  noteProgram() {
    const { text } = this.#program;
    const owner = text("identity");
    const record = JSON.stringify({ name: text("title"), image: text("image"), rom: text("rom") });
    if (JSON.stringify(this.#programOf(owner)) !== record)
      this.#store.write(`${PROGRAMS}/${owner}`, record);
  }

  /** @param {string} owner @returns {Program | null} */
  #programOf(owner) {
    try {
      const record = JSON.parse(new TextDecoder().decode(this.#store.read(`${PROGRAMS}/${owner}`)));
      return { name: String(record.name), image: String(record.image), rom: String(record.rom) };
    } catch {
      return null; // 0.2.0 kept none
    }
  }

  /** @param {string} owner */
  #titleOf = (owner) => this.#program.text("known_title", owner) || this.#programOf(owner)?.name;

  /** Assisted scores are kept under the complement of their program's number. @param {string} owner */
  #unassisted(owner) {
    const other = (~parseInt(owner, 16) >>> 0).toString(16).padStart(8, "0");
    return !this.#titleOf(owner) && this.#titleOf(other) ? other : owner;
  }

  /** @param {string} owner */
  nameOf = (owner) => {
    const title = this.#titleOf(this.#unassisted(owner)) ?? "Another program";
    return this.#unassisted(owner) === owner ? title : `${title}, assisted`;
  };

  /** Starts the program that a save is of, if it is still here. @param {string} owner */
  #start(owner) {
    const { call, text } = this.#program;
    const { image = "", rom = "" } = this.#programOf(owner) ?? {};
    const paths = [image, rom].filter(Boolean);
    if (owner === text("identity")) return;
    if (paths.length > 0 && paths.every((path) => this.#store.has(path)))
      call("open", image || rom, image && rom, false);
    else call("open_known", owner);
  }

  // ---- Opening ----

  /** Takes a complaint off the program's hands, if it is about what is being opened. @param {string} message */
  takeFailure(message) {
    return Boolean(this.#failures?.push(reword(message)));
  }

  /** Returns why it could not be opened, or "". @param {string} path */
  #attempt(path, rom = "", isDrop = false) {
    this.#failures = [];
    const hasBegun = this.#program.call("open", path, rom, isDrop);
    const failure = hasBegun ? "" : this.#failures.join("\n");
    this.#failures = null;
    return failure;
  }

  /** Returns whether it has opened. If not, it says nothing, and opens when it can. @param {string} path */
  openOrWait(path) {
    this.#waiting = this.#attempt(path) ? path : "";
    return !this.#waiting;
  }

  showSource() {
    this.#program.call("show_source");
  }

  /** @param {string} path */
  kindOf(path) {
    return this.#program.call("kind", path);
  }

  /**
   * Resolves to whether the file is of use, now or once something else has been added.
   * @param {Pick<import("./rows.js").Row, "path" | "title" | "owner">} row
   * @param {{rom?: string, isDrop?: boolean, isNew?: boolean}} [how]
   * @returns {Promise<boolean>}
   */
  async open(row, { rom = "", isDrop = false, isNew = false } = {}) {
    const { path, title, owner } = row;
    const kind = this.kindOf(path);
    if (kind === OTHER && this.#isDocument(path)) return this.#show(row).then(() => true);
    if (owner) this.#start(this.#unassisted(owner));
    if (owner && kind === OTHER) return true; // its CMOS settings, which the program finds

    const failure = this.#attempt(path, rom, isDrop);
    if (!failure) {
      const isProgram = kind === OTHER || kind === ROM;
      if (isProgram && this.#waiting && this.#store.has(this.#waiting))
        this.openOrWait(this.#waiting);
      else this.#waiting = "";
      return true;
    }

    const isOfARun = kind === STATE || kind === MOMENT || kind === FLIGHT;
    const isDisc = kind === FLOPPY || /\.hdf$/i.test(path);
    const spare = (isOfARun || isDisc) && !rom ? this.#program.text("spare_rom") : "";
    const game = this.#program.text("missing_game", path);
    if (isOfARun || game) this.#waiting = path;
    if (game) {
      const text = `It needs your own copy of the game, ${leafOf(game)}. It will open when you get that, or add it in Files.`;
      if (await ask({ title: `${title} needs Lander`, text, yes: "Get Lander", no: "Close" }))
        this.getGame(game);
      return true;
    }
    const answer = await ask({
      title: `${title} could not be opened`,
      text: failure,
      yes: spare ? `Try it under ${leafOf(spare)}` : undefined,
      other: isNew && !isOfARun ? "Keep it in Files" : undefined,
      no: "Close",
    });
    if (answer === "yes") return this.open(row, { rom: spare, isNew });
    return isOfARun || answer === "other";
  }

  // ---- Documents ----

  /** A listing of source may be a .txt too, and is run. @param {string} path */
  #isDocument(path) {
    const isOurs = !path.startsWith(ADDED) && !/\.(arm|hdf|bps|edits|cmos)$/.test(path);
    if (this.#store.isFolder(path) || !(isOurs || DOCUMENT.test(path))) return false;
    return path.endsWith(".diff") || !this.#program.call("is_source", path);
  }

  /** @param {{path: string, title: string}} row */
  async #show({ path, title }) {
    const bytes = this.#store.read(path);
    const [, format] = /\.(png|gif)$/i.exec(path) ?? [];
    if (format) return ask({ title, picture: new Blob([bytes], { type: `image/${format}` }) });
    const detail = new TextDecoder().decode(bytes.subarray(0, MOST_SHOWN_BYTES));
    if (!/\.conf$/i.test(path) || path === SETTINGS) {
      const text =
        bytes.length > MOST_SHOWN_BYTES ? "This is its start. Download it for the rest." : "";
      return ask({ title, text, detail });
    }
    const text =
      "The page will start again. Your game is kept, and your present settings stay in Files.";
    if (!(await ask({ title: "Use these settings?", text, detail, yes: "Use them" }))) return "";
    this.#program.call("pause");
    if (this.#store.has(SETTINGS)) {
      const aside = datedName(`${DATA}/replaced`, leafOf(SETTINGS), (name) =>
        this.#store.has(name),
      );
      this.#store.write(aside, this.#store.read(SETTINGS));
    }
    this.#store.write(SETTINGS, bytes);
    await this.#store.keep();
    return this.#store.isSafe(SETTINGS) && location.reload();
  }
}
