// Where things are in the program's file system. Users never see these paths.

/** All below this is stored. */
export const HOME = "/home";
/** Each addition has a numbered folder here, so that none replaces another of the same name. */
export const ADDED = `${HOME}/added`;
/** The data folder, as on the desktop. */
export const DATA = `${HOME}/arclander`;
export const SETTINGS = `${DATA}/settings.conf`;
/** The working folder, which gets what the debugger's commands write. */
export const OUTPUTS = `${HOME}/outputs`;
/** The name and files of each program that has run, under the number by which its saves are known. */
export const PROGRAMS = `${HOME}/page/programs`;

/** In Mark Moxon's repository. With the source in its place, the debugger finds the commentary. */
export const GAME = "4-reference-binaries/GameCode.bin";
export const SOURCE = "1-source-files/main-sources/Lander.arm";

/** @param {string} path */
export const leafOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/** @param {string} path */
export const folderOf = (path) => path.slice(0, path.lastIndexOf("/"));

/** A name that is neither hidden nor a way out of its folder. @param {string} name */
export const plain = (name) => name.replace(/^\.|[/\p{Cc}]/gu, "_") || "program";

/**
 * A path such as the keeper gives: FOLDER/2025-01-31-235959.LEAF.
 * @param {string} folder @param {string} leaf @param {(path: string) => boolean} isTaken
 */
export function datedName(folder, leaf, isTaken) {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60000);
  const date = local.toISOString().slice(0, 19).replace("T", "-").replaceAll(":", "");
  let path = `${folder}/${date}.${leaf}`;
  for (let number = 2; isTaken(path); number++) path = `${folder}/${date}-${number}.${leaf}`;
  return path;
}
