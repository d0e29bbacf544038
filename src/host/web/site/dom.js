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
 * @param {string} selector
 * @param {(target: HTMLElement) => unknown} act
 */
export function onClick(selector, act) {
  for (const target of document.querySelectorAll(selector)) {
    if (target instanceof HTMLElement) target.addEventListener("click", () => act(target));
  }
}

/** @param {unknown} error */
export const causeOf = (error) =>
  (error instanceof Error && (error.message || error.name)) || String(error);

let messageTimer = 0;

/** Shows a message for a while, and lets play go on. @param {string} text */
export function say(text) {
  const message = element("message");
  message.textContent = text;
  message.hidden = !text;
  clearTimeout(messageTimer);
  messageTimer = window.setTimeout(() => (message.hidden = true), MESSAGE_MILLISECONDS);
}

/** @typedef {{title: string, text?: string, detail?: string, yes?: string, other?: string}} Question */

let lastAnswer = Promise.resolve("");

/**
 * Questions take their turns.
 * @param {Question} question `yes` and `other` name its buttons.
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
  element("question-no").textContent = question.yes && !question.other ? "Cancel" : "Close";
  const dialog = find("question", HTMLDialogElement);
  dialog.returnValue = "";
  document.exitPointerLock?.();
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}
