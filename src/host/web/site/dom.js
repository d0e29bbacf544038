// Finding elements, and talking to the user. Text is only ever set as text.

const MESSAGE_MILLISECONDS = 12000;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new TypeError(`The page has no ${id}`);
  return element;
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);

export const canvas = find("canvas", HTMLCanvasElement);

/**
 * A browser makes no click of a second finger's tap, as when the first is on Thrust; so this does.
 * @param {string} selector
 * @param {(target: HTMLElement) => unknown} act
 */
export function onClick(selector, act) {
  for (const target of document.querySelectorAll(selector)) {
    if (!(target instanceof HTMLElement)) continue;
    target.addEventListener("click", () => act(target));
    target.addEventListener("touchend", (event) => {
      if (event.touches.length === 0) return;
      event.preventDefault();
      act(target);
    });
  }
}

/** @param {unknown} error */
export const causeOf = (error) =>
  (error instanceof Error && (error.message || error.name)) || String(error);

let messageTimer = 0;

/**
 * Shows a message for a while, and lets play go on.
 * @param {string} text
 * @param {boolean} [stays] until the next, as while something is under way
 */
export function say(text, stays = false) {
  const message = element("message");
  message.textContent = text;
  message.hidden = !text;
  clearTimeout(messageTimer);
  if (!stays) messageTimer = window.setTimeout(() => (message.hidden = true), MESSAGE_MILLISECONDS);
}

/** @typedef {{title: string, text?: string, detail?: string, picture?: Blob, yes?: string, other?: string, no?: string}} Question */

let lastAnswer = Promise.resolve("");

/**
 * Questions take their turns.
 * @param {Question} question `yes`, `other` and `no` name its buttons.
 * @returns {Promise<string>} "yes", "other", or "" if it was dismissed.
 */
export function ask(question) {
  lastAnswer = lastAnswer.then(() => show(question));
  return lastAnswer;
}

/** @param {Question} question @returns {Promise<string>} */
function show(question) {
  for (const part of /** @type {const} */ (["title", "text", "detail", "yes", "other"])) {
    element(`question-${part}`).textContent = question[part] ?? "";
    element(`question-${part}`).hidden = !question[part];
  }
  element("question-no").textContent = question.no ?? (question.yes ? "Cancel" : "Close");
  const picture = element("question-picture");
  URL.revokeObjectURL(picture.querySelector("img")?.src ?? "");
  const alt = question.title;
  picture.replaceChildren(
    question.picture
      ? Object.assign(new Image(), { alt, src: URL.createObjectURL(question.picture) })
      : "",
  );
  const dialog = find("question", HTMLDialogElement);
  dialog.returnValue = "";
  document.exitPointerLock?.();
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}
