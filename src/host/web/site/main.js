// Starts the program, gives it its turns, and joins it to the page. src/app/web/web.h is its side.

import createCore from "./core.js";
import { ask, canvas, causeOf, element, find, onClick, say } from "./dom.js";
import { Files } from "./files.js";
import { lockPointer, watchInput } from "./input.js";
import { HOME, Store } from "./store.js";

/** WebState's flags, from the lowest. Each becomes a class of the body. */
const STATES = ["flying", "captured", "debugging", "has-game", "unsaved"];

/** @typedef {(name: string, ...values: (string | number | boolean)[]) => number} Call */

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
  if (on === Boolean(document.fullscreenElement)) return;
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

let lastComplaint = "";

async function run() {
  const font = fetch("font.ttf").then((response) => response.arrayBuffer());
  const core = await createCore({
    canvas,
    printErr: (line) => console.warn((lastComplaint = line)),
    preRun: [({ ENV }) => Object.assign(ENV, { XDG_DATA_HOME: HOME, XDG_CONFIG_HOME: HOME })],
    page: {
      hasGraphicsDevice: hasGraphicsDevice(),
      lockPointer,
      setFullscreen,
      copy,
      keepFiles: () => queueMicrotask(() => store.keep()),
      offerFile: (path) => files.download(path),
      offerLink: async (path, fragment) => {
        const link = new URL(fragment, location.href).href;
        const text = "Whoever has the same program can open this link, or the file.";
        const answer = await ask({
          title: "Share this moment",
          text,
          detail: link,
          yes: "Copy the link",
          other: "Download",
        });
        if (answer === "yes") await copy(link);
        if (answer === "other") files.download(path);
      },
      pickFile: () => files.show(),
    },
  });

  /** @type {Call} */
  const call = (name, ...values) =>
    core.ccall(
      `web_${name}`,
      "number",
      values.map((value) => (typeof value === "string" ? "string" : "number")),
      values,
    );

  let awaitsProgram = false;
  const closeFiles = () => find("files", HTMLDialogElement).close();
  const store = new Store(core.FS);
  const files = new Files(store, (path) => {
    closeFiles();
    call("open", path);
    if (awaitsProgram) followMoment();
  });
  await store.open();
  store.write("/font.ttf", new Uint8Array(await font));

  /** Returns whether the address held a moment that could be opened. */
  function followMoment() {
    if (!location.hash.startsWith("#moment=")) return false;
    store.write("/tmp/link", location.href);
    awaitsProgram = !call("open", "/tmp/link");
    say(
      awaitsProgram
        ? "If this link’s moment needs a program that you lack, add that, and the moment will open."
        : "",
    );
    return !awaitsProgram;
  }

  const parameters = new URLSearchParams(location.search);
  parameters.forEach((value, name) => call("add_option", name, value));
  if (!call("start")) throw new Error(lastComplaint);
  watchInput(call);
  watchPage(call, core, store);
  onClick("#show-files", () => {
    call("pause");
    files.show();
  });
  onClick("#files [data-action], #download-state, #download-flight, #play-demo", closeFiles);
  addEventListener("hashchange", followMoment);
  canvas.focus();

  const program = parameters.get("program");
  if (!followMoment() && program !== null) files.offerToFetch(program);

  for (let old = 0; ; await new Promise(requestAnimationFrame)) {
    const state = call("turn");
    if (state === old) continue;
    old = state;
    STATES.forEach((name, bit) =>
      document.body.classList.toggle(name, Boolean(state & (1 << bit))),
    );
  }
}

/** @param {Call} call @param {import("./core.js").Core} core @param {Store} store */
function watchPage(call, core, store) {
  onClick("[data-action]", (button) => call("perform", button.dataset.action ?? "", true));
  onClick("#pause", () => call("perform", "pause", true));
  onClick("#play-demo", () => call("open_demo"));
  onClick("#download-state", () => call("download_state"));
  onClick("#download-flight", () => call("download_flight"));
  onClick("nav button", () => canvas.focus());
  document.addEventListener("close", () => canvas.focus(), true);
  element("fullscreen").hidden = !document.fullscreenEnabled;

  const intro = element("intro");
  intro.classList.add("automatic");
  onClick("#show-intro", () => {
    intro.hidden = intro.checkVisibility?.() ?? !intro.hidden;
    intro.classList.remove("automatic");
  });
  for (const use of ["pointerdown", "keydown"]) {
    for (const target of [canvas, element("touch")])
      target.addEventListener(use, () => (intro.hidden = true));
  }

  // A browser allows sound only after such as these.
  for (const use of ["pointerup", "keyup"])
    addEventListener(use, () => core.SDL2?.audioContext?.resume(), true);

  // SDL looks at the canvas's size only when the window's changes.
  new ResizeObserver(() => dispatchEvent(new UIEvent("resize"))).observe(canvas);

  // A page may be closed without notice once it is hidden.
  const leave = () => {
    call("pause");
    store.keep();
  };
  document.addEventListener("visibilitychange", () => document.hidden && leave());
  addEventListener("pagehide", leave);
  canvas.addEventListener("webglcontextlost", () => {
    leave();
    explainStop("The browser took back its graphics device.");
  });
  addEventListener(
    "beforeunload",
    (event) => document.body.classList.contains("unsaved") && event.preventDefault(),
  );
}

/** @param {unknown} error */
function explainStop(error) {
  console.error(error);
  ask({
    title: "arclander has stopped",
    text: "Reload the page to start it again.",
    detail: causeOf(error),
  });
}

run().catch(explainStop);
