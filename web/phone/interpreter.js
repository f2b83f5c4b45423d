// Pyodide with the app imported: from its files, or from a snapshot of its memory, which an
// earlier visit made on this device and which skips every import.

import "./device.js";
import { loadPyodide } from "./pyodide/pyodide.mjs";
import createModule from "./pyodide/pyodide.asm.mjs";
import build from "./build.js";

const address = (path) => new URL(path, import.meta.url).href;
// The service worker's cache. It throws the snapshot out with the rest of an old version.
const openCache = () => caches.open(`scorekeeper ${address(".")}`);
const SNAPSHOT = address(`snapshot?${build.version}`);
const ROOM_FOR_SNAPSHOT = 200e6;

async function fetchFile(path) {
  // A worker that started before the service worker did may not be served by it.
  const response = await fetch(address(path)).catch(async (error) =>
    (await self.caches?.match(address(path), { ignoreSearch: true })) ?? Promise.reject(error));
  if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

function writeFile(pyodide, path, content) {
  pyodide.FS.mkdirTree(`/app/${path}`.replace(/\/[^/]*$/, ""));
  pyodide.FS.writeFile(`/app/${path}`, content, { canOwn: true });
}

/** Copy a file of the site to the same path under /app. */
export async function install(pyodide, path) {
  writeFile(pyodide, path, await fetchFile(path));
}

/** The same for an import, which cannot wait. */
export function installNow(pyodide, path) {
  const request = new XMLHttpRequest();
  request.open("GET", address(path), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${path}: HTTP ${request.status}`);
  writeFile(pyodide, path, new Uint8Array(request.response));
}

// Pyodide asks for the memory that a snapshot needs, but its module starts with 30 MiB regardless.
async function createPyodideModule(settings) {
  const needed = settings.INITIAL_MEMORY;
  const module = await createModule(settings);
  if (needed > module.HEAP8.length) module.growMemory(needed);
  return module;
}

async function load(options) {
  const [pyodide, app, data] = await Promise.all([
    loadPyodide({
      createPyodideModule,
      lockFileContents: build.lockFile,
      stdLibURL: address("python/stdlib.zip"),
      ...options,
    }),
    fetchFile("python/app.zip"),
    fetchFile("python/data.json"),
  ]);
  writeFile(pyodide, "python/app.zip", app);
  // Games and translations, as text with a character per byte.
  for (const [path, text] of Object.entries(JSON.parse(new TextDecoder().decode(data)))) {
    writeFile(pyodide, path, Uint8Array.from(text, (byte) => byte.charCodeAt(0)));
  }
  return pyodide;
}

async function loadFromFiles(options) {
  const pyodide = await load(options);
  pyodide.runPython(`
    import gc, sys
    gc.disable()  # Imports make many objects and no garbage. boot.run turns it on again.
    sys.path.insert(0, "/app/python/app.zip")
  `);
  return pyodide;
}

export async function startPython() {
  const snapshot = await openSnapshot();
  if (snapshot) {
    try {
      return await load({ _loadSnapshot: await snapshot.arrayBuffer() });
    } catch (error) {
      console.warn("Starting without the snapshot:", error);
      await dropSnapshot();
    }
  }
  return loadFromFiles();
}

async function openSnapshot() {
  try {
    return await (await openCache()).match(SNAPSHOT);
  } catch {
    return undefined;
  }
}

/** Whether there was one to drop. */
export async function dropSnapshot() {
  return Boolean(await openSnapshot()) && (await openCache()).delete(SNAPSHOT);
}

export async function makeSnapshot() {
  // Safari before 17 gives no estimate. A save that finds the storage full drops the snapshot.
  const { quota, usage } = (await navigator.storage?.estimate?.()) ?? { quota: Infinity, usage: 0 };
  if (quota - usage < ROOM_FOR_SNAPSHOT || (await openSnapshot())) return;
  const pyodide = await loadFromFiles({ _makeSnapshot: true });
  pyodide.runPython("from scorekeeper.platforms.browser import boot; boot.import_screens()");
  await (await openCache()).put(SNAPSHOT, new Response(pyodide.makeMemorySnapshot()));
}
