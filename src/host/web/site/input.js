// What SDL leaves undone in a browser: the pointer's lock, the browser's own keys, and fingers.

import { canvas, element, find, say } from "./dom.js";

/** An Escape that comes this soon after the lock has ended is the one that ended it. */
const ESCAPE_MILLISECONDS = 250;

/** Chromium refuses the lock for a little over a second after the user has ended it. */
const REFUSAL_MILLISECONDS = 2000;

/** The stick's curve gives finer control near the centre, as a controller's does. */
const DEAD_ZONE = 0.1;
const CURVE = 1.5;

/** @typedef {import("./main.js").Call} Call */

/** @param {string} state one of the body's classes */
export const is = (state) => document.body.classList.contains(state);

document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);

let wantsLock = false;
let unlockedAt = -Infinity;
let lastKey = "";

/** @param {boolean} on */
export function lockPointer(on) {
  wantsLock = on;
  if (!on) {
    document.exitPointerLock?.();
  } else if (!is("touch") && !document.pointerLockElement) {
    canvas.requestPointerLock?.()?.catch(() => {}); // a refusal is an event too
  }
}

/** @param {Call} call */
function watchLock(call) {
  document.addEventListener("pointerlockchange", () => {
    if (document.pointerLockElement && wantsLock) {
      say("");
    } else if (document.pointerLockElement) {
      document.exitPointerLock();
    } else if (wantsLock) {
      unlockedAt = performance.now();
      call("pause");
    }
  });
  document.addEventListener("pointerlockerror", () => {
    // Escape never earns the lock. The ship must not fly on with nobody at the controls.
    if (lastKey === "Escape" || performance.now() - unlockedAt < REFUSAL_MILLISECONDS) {
      call("pause");
      say("The browser did not hand back the mouse. Click Resume, or press Enter.");
    } else {
      call("perform", "release-mouse", true);
      say("The browser did not hand over the mouse. Click the picture to try again.");
    }
  });
}

/** @param {Call} call */
function watchKeys(call) {
  /** Keeps a key from SDL. @param {KeyboardEvent} event */
  const filter = (event) => {
    if (event.target !== canvas) return;
    // The debugger completes words with Tab, so there it leaves only after Escape.
    const mayLeave = !is("captured") && (!is("debugging") || lastKey === "Escape");
    if (event.key !== "Shift") lastKey = event.key;
    // SDL must see Ctrl itself go down, since Alt may follow.
    const isChord =
      (event.ctrlKey || event.metaKey) &&
      !event.altKey &&
      !/^(Control|Meta|Shift)$/.test(event.key);
    // SDL takes the keypad for function keys, and would stop the browser from making its characters.
    if (event.location === event.DOM_KEY_LOCATION_NUMPAD && event.key.length === 1)
      event.preventDefault = () => {};
    if (
      event.key === "Escape" &&
      (is("captured") || performance.now() - unlockedAt < ESCAPE_MILLISECONDS)
    ) {
      event.stopPropagation();
      call("pause");
    } else if (event.key === "Tab" && mayLeave && !isChord) {
      event.stopPropagation(); // so the browser moves the focus
    } else if (isChord && (is("debugging") ? event.key === "v" : !is("captured"))) {
      event.stopPropagation(); // so the browser pastes, reloads or zooms
    } else if (
      is("debugging") &&
      (event.metaKey || (event.altKey && !event.ctrlKey && /^Key[NTW]$/.test(event.code)))
    ) {
      event.preventDefault(); // the view's, and not the browser's menus'
    }
  };
  addEventListener("keydown", filter, true);
  // A key that has opened a dialogue comes up there, and SDL would take it to be held still.
  addEventListener("keyup", (event) => {
    if (event.target !== canvas) canvas.dispatchEvent(new KeyboardEvent("keyup", event));
  });
  addEventListener("pointerdown", () => (lastKey = ""), true);
  addEventListener("paste", (event) => {
    if (document.activeElement === canvas)
      call("paste", event.clipboardData?.getData("text").slice(0, 65536) ?? "");
  });
  element("command").addEventListener("submit", (event) => {
    event.preventDefault();
    const line = find("line", HTMLInputElement);
    call("enter", line.value);
    line.value = "";
  });
}

/**
 * Follows each finger that lands on an element until it lifts, when `act` is given null.
 * @param {HTMLElement} target
 * @param {(event: PointerEvent | null) => void} act
 */
function follow(target, act) {
  /** @param {PointerEvent | null} event */
  const update = (event) => {
    target.classList.toggle("held", Boolean(event));
    act(event);
  };
  target.addEventListener("pointerdown", (event) => {
    target.setPointerCapture(event.pointerId);
    update(event);
  });
  target.addEventListener(
    "pointermove",
    (event) => target.hasPointerCapture(event.pointerId) && update(event),
  );
  for (const end of ["pointerup", "pointercancel"])
    target.addEventListener(end, () => update(null));
}

/** @param {Call} call */
function watchFingers(call) {
  let [x, y, buttons] = [0, 0, 0];
  follow(element("stick"), (event) => {
    const box = element("stick").getBoundingClientRect();
    const right = event ? (2 * (event.clientX - box.x)) / box.width - 1 : 0;
    const down = event ? (2 * (event.clientY - box.y)) / box.height - 1 : 0;
    const [angle, reach] = [Math.atan2(down, right), Math.min(1, Math.hypot(right, down))];
    const tilt = (Math.max(0, reach - DEAD_ZONE) / (1 - DEAD_ZONE)) ** CURVE;
    [x, y] = [tilt * Math.cos(angle), -tilt * Math.sin(angle)];
    element("knob").style.translate =
      `${80 * reach * Math.cos(angle)}% ${80 * reach * Math.sin(angle)}%`;
    call("touch", x, y, buttons);
  });
  for (const pad of element("pads").querySelectorAll("div")) {
    const bit = Number(pad.dataset.button);
    follow(pad, (event) => {
      if (!bit) return call("perform", "rewind", Boolean(event));
      buttons = event ? buttons | bit : buttons & ~bit;
      return call("touch", x, y, buttons);
    });
  }
  element("touch").addEventListener(
    "pointerdown",
    (event) => event.target === element("touch") && call("enter", ""),
  );

  // The controls suit whatever was used last.
  addEventListener(
    "pointerdown",
    (event) => document.body.classList.toggle("touch", event.pointerType !== "mouse"),
    true,
  );
}

/** @param {Call} call */
export function watchInput(call) {
  watchLock(call);
  watchKeys(call);
  watchFingers(call);
  element("screen").parentElement?.addEventListener("contextmenu", (event) =>
    event.preventDefault(),
  );
  canvas.addEventListener("pointerdown", () => canvas.focus()); // SDL swallows the click that would
}
