// Linked into core.js: the functions that C calls, each passed on to the page's script.
/* global mergeInto, LibraryManager, Module, HEAPU8, UTF8ToString, allocateUTF8 */

/** @type {Record<string, (...values: number[]) => unknown>} */
const imports = {
  page_offer_file: function (path) {
    Module.page.offerFile(UTF8ToString(path));
    return true;
  },
  page_offer_link: function (path, fragment) {
    Module.page.offerLink(UTF8ToString(path), UTF8ToString(fragment));
    return true;
  },
  page_pick_file: function () {
    Module.page.pickFile();
  },
  page_get_game: function () {
    Module.page.getGame();
    return true;
  },
  page_has_touch: function () {
    return Module.page.hasTouch();
  },
  page_take_failure: function (message) {
    return Module.page.takeFailure(UTF8ToString(message));
  },
  page_is_fullscreen: function () {
    return Boolean(document.fullscreenElement);
  },
  page_set_fullscreen: function (on) {
    Module.page.setFullscreen(Boolean(on));
  },
  browser_has_graphics_device: function () {
    return Module.page.hasGraphicsDevice;
  },
  browser_show_pixels: function (pixels, width, height) {
    const bytes = new Uint8ClampedArray(HEAPU8.buffer, pixels, 4 * width * height);
    const context = Module.canvas.getContext("2d", { alpha: false });
    // Emscripten's minifier does not know `?.`.
    if (context) context.putImageData(new ImageData(bytes, width, height), 0, 0);
  },
  browser_reword: function (text) {
    return allocateUTF8(Module.page.reword(UTF8ToString(text)));
  },
  browser_copy: function (text) {
    Module.page.copy(UTF8ToString(text));
  },

  // ---- In place of Emscripten's own ----

  // The page must tell a lock that was given up from one that the user ended.
  emscripten_request_pointerlock: function () {
    Module.page.lockPointer(true);
    return 0;
  },
  emscripten_exit_pointerlock: function () {
    Module.page.lockPointer(false);
    return 0;
  },
  // SDL draws without a graphics device only at a pixel to a point.
  emscripten_get_device_pixel_ratio: function () {
    return Module.page.hasGraphicsDevice ? devicePixelRatio : 1;
  },
  // SDL is built without this. The front door calls page_get_game in its place.
  SDL_OpenURL: function () {
    return -1;
  },
  // The program syncs each file that it saves.
  fd_sync: function () {
    Module.page.keepFiles();
    return 0;
  },
};

mergeInto(LibraryManager.library, imports);

// SDL's sound calls these without declaring that it does.
mergeInto(LibraryManager.library, {
  browser_has_graphics_device__deps: ["$autoResumeAudioContext", "$dynCall"],
});
