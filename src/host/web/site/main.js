// Starts the program, gives it its turns, and joins it to the page. src/app/web/web.h is its side.

import { Adding } from "./adding.js";
import createCore from "./core.js";
import { ask, canvas, causeOf, element, onClick, say } from "./dom.js";
import { Files } from "./files.js";
import { is, lockPointer, watchInput } from "./input.js";
import { Opener } from "./opener.js";
import { HOME, OUTPUTS } from "./paths.js";
import { Store } from "./store.js";
import { reword } from "./words.js";

/** WebState's flags, from the lowest. Each becomes a class of the body. */
const STATES = ["flying", "captured", "debugging", "has-pilot"];

/** Each save is stored at once. This is for deletions, and files that commands write bit by bit. */
const KEEP_MILLISECONDS = 2000;

/** @typedef {(name: string, ...values: (string | number | boolean)[]) => number} Call */
/** @typedef {{call: Call, text: (name: string, ...values: string[]) => string}} Program */

/** Without one, WebGL costs more than drawing plainly. */
function hasGraphicsDevice() {
  const gl = document
    .createElement("canvas")
    .getContext("webgl", { failIfMajorPerformanceCaveat: true });
  const name = gl?.getParameter(
    gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER,
  );
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(gl) && !/swiftshader|llvmpipe|basic render/i.test(name);
}

/** @param {boolean} on */
function setFullscreen(on) {
  // A browser refuses it without a click, so the setting does not outlast the visit.
  if (on === Boolean(document.fullscreenElement) || is("loading")) return;
  const change = on ? document.documentElement.requestFullscreen?.() : document.exitFullscreen();
  change?.catch((error) => say(`The browser refused the full screen: ${causeOf(error)}`));
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    say("Copied.");
  } catch {
    await ask({
      title: "Copy this yourself",
      text: "The browser keeps this page from its clipboard.",
      detail: text,
    });
  }
}

/** The sender's settings stay behind; where the program can be had does not. @param {string} fragment */
function linkTo(fragment) {
  const link = new URL(fragment, location.href);
  const program = link.searchParams.get("program");
  link.search = program === null ? "" : String(new URLSearchParams({ program }));
  return link.href;
}

/** @param {string} fragment @param {() => void} download */
async function offerLink(fragment, download) {
  const link = linkTo(fragment);
  const answer = await ask({
    title: "Share this moment",
    text: "Whoever has the same program can open this link, or the file.",
    detail: link,
    yes: "Copy the link",
    other: "Download",
    no: "Close",
  });
  if (answer === "yes") await copy(link);
  if (answer === "other") download();
}

/** @param {import("./core.js").Core} core @returns {Program} */
function programOf(core) {
  /** @param {unknown[]} values */
  const typesOf = (values) =>
    values.map((value) => (typeof value === "string" ? "string" : "number"));
  return {
    call: (name, ...values) => core.ccall(`web_${name}`, "number", typesOf(values), values),
    text: (name, ...values) => core.ccall(`web_${name}`, "string", typesOf(values), values),
  };
}

let lastComplaint = "";

async function run() {
  const font = fetch("font.ttf").then((response) => response.arrayBuffer());
  let keeping = false;
  const keep = () => {
    keeping = false;
    opener.noteProgram();
    store.keep();
  };
  const core = await createCore({
    canvas,
    printErr: (line) => console.warn((lastComplaint = reword(line))),
    preRun: [({ ENV }) => Object.assign(ENV, { XDG_DATA_HOME: HOME, XDG_CONFIG_HOME: HOME })],
    page: {
      hasGraphicsDevice: hasGraphicsDevice(),
      hasTouch: () => is("touch"),
      lockPointer,
      setFullscreen,
      copy,
      reword,
      keepFiles: () => {
        if (!keeping) queueMicrotask(keep);
        keeping = true;
      },
      offerFile: (path) => files.download(path),
      offerLink: (path, fragment) => offerLink(fragment, () => files.download(path)),
      pickFile: () => adding.pickFile(),
      getGame: () => adding.getLander(),
      takeFailure: (message) => opener.takeFailure(message),
    },
  });
  const program = programOf(core);
  const { call } = program;
  const store = new Store(core.FS);
  const opener = new Opener(store, program);
  core.FS.mkdirTree(OUTPUTS);
  core.FS.chdir(OUTPUTS);
  await store.open();
  store.write("/font.ttf", new Uint8Array(await font));

  const parameters = new URLSearchParams(location.search);
  parameters.forEach((value, name) => call("add_option", name, value));
  if (!call("start")) throw new Error(lastComplaint);
  const adding = new Adding(store, opener);
  const files = new Files(store, opener, adding, program);
  watchInput(call);
  watchPage(call, core);
  watchLeaving(call, store);
  setInterval(keep, KEEP_MILLISECONDS);
  document.body.classList.remove("loading");
  canvas.focus();

  /** @param {string | null} [offered] where the link says that its program is */
  function followLink(offered = null) {
    const hasMoment = location.hash.startsWith("#moment=");
    if (hasMoment) store.write("/tmp/link", location.href);
    if (hasMoment && offered === null)
      opener.open({ path: "/tmp/link", title: "This link’s moment" });
    else if (offered !== null && !(hasMoment && opener.openOrWait("/tmp/link")))
      adding.offerToFetch(offered);
  }
  addEventListener("hashchange", () => followLink());
  followLink(parameters.get("program"));

  for (let old = 0; ; await new Promise(requestAnimationFrame)) {
    const state = call("turn");
    if (state === old) continue;
    old = state;
    STATES.forEach((name, bit) =>
      document.body.classList.toggle(name, Boolean(state & (1 << bit))),
    );
  }
}

/** @param {Call} call @param {import("./core.js").Core} core */
function watchPage(call, core) {
  onClick("[data-action]", (button) => call("perform", button.dataset.action ?? "", true));
  onClick("[data-call]", (button) => call(button.dataset.call ?? ""));
  onClick("nav button, #helpers button, #message", () => canvas.focus());
  onClick("#message", () => say(""));
  document.addEventListener("close", () => canvas.focus(), true);
  element("fullscreen").hidden = !document.fullscreenEnabled;

  // A browser allows sound only after such as these.
  for (const use of ["pointerup", "keyup"])
    addEventListener(use, () => core.SDL2?.audioContext?.resume(), true);

  // SDL looks at the canvas's size only when the window's changes. It then clears the canvas, but
  // tells the program only if the size is new.
  new ResizeObserver(() => dispatchEvent(new UIEvent("resize"))).observe(canvas);
  addEventListener("resize", () => call("redraw"));
}

/** A page may be closed without notice once it is hidden. @param {Call} call @param {Store} store */
function watchLeaving(call, store) {
  const leave = () => {
    call("pause");
    store.keep(true);
  };
  document.addEventListener("visibilitychange", () =>
    document.hidden ? leave() : store.refresh(),
  );
  addEventListener("pagehide", leave);
  addEventListener("beforeunload", (event) => {
    leave(); // sooner than pagehide, so the browser has time to write
    if (store.isBehind) event.preventDefault();
  });
  canvas.addEventListener("webglcontextlost", () => {
    leave();
    explainStop("The browser took back its graphics device.");
  });
}

/** @param {unknown} error */
function explainStop(error) {
  console.error(error);
  element("loading").hidden = true;
  ask({
    title: "arclander has stopped",
    text: "Reload the page to start it again.",
    detail: causeOf(error),
  });
}

run().catch(explainStop);
