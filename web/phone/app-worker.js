// Runs the Python app. Bytes are Flet's protocol, to and from Flutter; objects are our own
// messages, to and from the page; a text is the address that the page revokes to cancel slow work.
// `browser` is what scorekeeper/platforms/browser/bridge.py describes.

import build from "./build.js";
import * as database from "./database.js";
import { dropSnapshot, install, installNow, startPython } from "./interpreter.js";

let otherTabs = null;
try {
  otherTabs = new BroadcastChannel("scorekeeper");
} catch {
  // Firefox refuses one where storage is blocked, and then tabs have nothing in common.
}
// What the page sends before Flet listens, and before the app does.
const early = [];
const statuses = [];
onmessage = ({ data }) => early.push(data);

// Python would wait for ever on a promise that rejects with a DOMException.
const forPython = (promise) =>
  promise.catch((error) => {
    throw Object.assign(new Error(error?.message), { name: error?.name });
  });

function canRead(address) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

async function commit(revision, listing, contents) {
  const attempt = () => database.commit(revision, listing, contents.toJs());
  const stored = await attempt().catch(async (error) => {
    // The history matters more than a quick start.
    if (error.name === "QuotaExceededError" && (await dropSnapshot())) return attempt();
    throw error;
  });
  if (stored) otherTabs?.postMessage("changed");
  return stored;
}

async function run() {
  // Read the history while Python starts.
  let history = database.changesSince(0);
  history.catch(() => {});
  const pyodide = await startPython();
  let listener = null, goAhead = null;
  const browser = {
    address: new URL(".", location).href,
    contents: JSON.stringify(build.contents),
    install: (path) => forPython(install(pyodide, path)),
    install_now: (path) => installNow(pyodide, path),
    lock: database.lock,
    commit: (...change) => forPython(commit(...change)),
    changes_since(revision) {
      const changes = history ?? database.changesSince(revision);
      history = null;
      return forPython(changes);
    },
    tell: (kind, ...values) => postMessage({ kind, values: values.map((v) => v.toJs?.() ?? v) }),
    is_cancelled: () => Boolean(goAhead) && !canRead(goAhead),
    listen(callback) {
      // Pyodide frees an argument when the call returns.
      const kept = callback.copy();
      listener = (data) => kept(JSON.stringify(data));
      otherTabs?.addEventListener("message", () => listener({}));
      for (const data of statuses.splice(0)) listener(data);
    },
  };
  const flet = { documentUrl: browser.address };
  pyodide.registerJsModule("flet_js", flet);
  pyodide.pyimport("scorekeeper.platforms.browser.boot").run(browser);
  await flet.start_connection((packet) => {
    const bytes = packet.toJs();
    postMessage(bytes, [bytes.buffer]);
  });

  const receive = (data) => {
    if (data instanceof Uint8Array) flet.send(data);
    // Where a host's policy forbids reading it, work must not look cancelled.
    else if (typeof data === "string") goAhead = canRead(data) ? data : null;
    else if (listener) listener(data);
    else statuses.push(data);
  };
  onmessage = ({ data }) => receive(data);
  early.forEach(receive);
  postMessage({ kind: "started", values: [] });
}

run().catch((error) => postMessage({ kind: "failed", values: [String(error)] }));
