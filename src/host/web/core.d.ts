// What the page uses of core.js, which Emscripten makes, and what imports.js uses of the page.

export interface FileSystem {
  analyzePath(path: string): { exists: boolean; object: object | null };
  destroyNode(node: object): void;
  rename(from: string, to: string): void;
  chdir(path: string): void;
  cwd(): string;
  isDir(mode: number): boolean;
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array<ArrayBuffer>;
  rmdir(path: string): void;
  stat(path: string): { ino: number; mode: number; size: number; mtime: Date };
  streams: ({ path: string } | null)[];
  unlink(path: string): void;
  utime(path: string, read: number, written: number): void;
  writeFile(path: string, contents: Uint8Array | string): void;
}

export interface Page {
  hasGraphicsDevice: boolean;
  copy(text: string): void;
  getGame(): void;
  hasTouch(): boolean;
  keepFiles(): void;
  lockPointer(on: boolean): void;
  offerFile(path: string): void;
  offerLink(path: string, fragment: string): void;
  pickFile(): void;
  reword(text: string): string;
  setFullscreen(on: boolean): void;
  takeFailure(message: string): boolean;
}

export interface Core {
  ENV: Record<string, string>;
  FS: FileSystem;
  SDL2?: { audioContext?: AudioContext };
  ccall(name: string, result: "number", types: string[], values: unknown[]): number;
  ccall(name: string, result: "string", types: string[], values: unknown[]): string;
}

export default function createCore(settings: {
  canvas: HTMLCanvasElement;
  page: Page;
  preRun: ((core: Core) => void)[];
  printErr(line: string): void;
}): Promise<Core>;

declare global {
  // In imports.js alone.
  const LibraryManager: { library: object };
  const Module: { page: Page; canvas: HTMLCanvasElement };
  const HEAPU8: Uint8Array<ArrayBuffer>;
  function allocateUTF8(text: string): number;
  function mergeInto(library: object, more: object): void;
  function UTF8ToString(pointer: number): string;
}
