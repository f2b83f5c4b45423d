// The page's side of the app: it starts Python, joins it to Flutter, and does what only a page can.
"use strict";

(() => {
  // For device.js.
  const { userAgent, platform, maxTouchPoints } = navigator;
  const name = JSON.stringify({ userAgent, platform, maxTouchPoints });
  const startWorker = (script) => new Worker(script, { type: "module", name });

  // Python starts now, beside Flutter. Flet's own python.js waits until Flutter is up.
  const python = startWorker("app-worker.js");
  const report = (status) => python.postMessage(status);
  let toFlutter, onStarted, stopPlaying, stopTyping, installPrompt, registration, snapshotWorker;
  const started = new Promise((resolve) => (onStarted = resolve));
  const painted = new Promise((resolve) => addEventListener("flutter-first-frame", resolve));

  // Flutter calls these three.
  globalThis.jsConnect = async (_app, _arguments, receive) => {
    toFlutter = receive;
    await started;
  };
  globalThis.jsSend = async (_app, bytes) => python.postMessage(bytes, [bytes.buffer]);
  globalThis.jsDisconnect = async () => {};

  async function failed(reason) {
    console.error(reason);
    // The loading screen, which has `cannotStart`, comes later in the page.
    if (document.readyState === "loading") {
      await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
    }
    cannotStart("python", reason);
  }

  // Storage

  // Where storage is blocked, merely naming these throws, and Flet's client then never starts.
  for (const name of ["sessionStorage", "localStorage"]) {
    try {
      void window[name].length;
    } catch {
      const forgetful = { length: 0, getItem: () => null, setItem() {}, removeItem() {} };
      Object.defineProperty(window, name, { value: forgetful });
    }
  }

  // An app on an iPhone's home screen may not match the media query.
  const isInstalled = () =>
    navigator.standalone === true || matchMedia("(display-mode: standalone)").matches;
  const dismissed = () => localStorage.getItem("scorekeeper-dismissed")?.split(" ") ?? [];

  async function reportStorage() {
    const storage = navigator.storage;
    // Only Apple's browsers have this field.
    if ("standalone" in navigator) report({ apple: isInstalled() ? "installed" : "tab" });
    report({
      lasting: isInstalled() || Boolean(await storage?.persisted?.().catch(() => false)),
      // Safari and Firefox refuse this folder in a private window. Chrome gives no sign.
      private: Boolean(await storage?.getDirectory?.().then(() => false, () => true)),
      dismissed: dismissed(),
    });
  }

  // Offline copy and updates

  const NOTICE_MS = 6000;

  function reportOffline() {
    const { installing, waiting, active } = registration;
    // A worker that has failed is still listed while it announces that.
    const coming = [installing, waiting].filter((worker) => worker && worker.state !== "redundant");
    for (const worker of coming) worker.addEventListener("statechange", reportOffline);
    report({
      offline: active ? "ready" : coming.length ? "saving" : "failed",
      update: Boolean(active && waiting),
    });
  }

  // Makes the offline copy, or tries again, or looks for a newer version.
  async function refreshOffline() {
    if (registration?.active) return registration.update().catch(() => {});
    const renderer = window.flutterCanvasKit ? "canvaskit" : "skwasm";
    try {
      registration = await navigator.serviceWorker.register(`service-worker.js?${renderer}`);
    } catch {
      return report({ offline: "failed" });
    }
    registration.addEventListener("updatefound", reportOffline);
    reportOffline();
    if (registration.active) await refreshOffline();
  }

  // The worker starts while the offline copy takes over the page, so a failure gets another try.
  function prepareNextStart(tries) {
    // Held, since a browser may end a worker that nothing refers to.
    snapshotWorker = startWorker("snapshot-worker.js");
    if (tries > 1) snapshotWorker.onerror = snapshotWorker.onmessage = () => prepareNextStart(tries - 1);
  }

  async function keepOffline() {
    const workers = navigator.serviceWorker;
    // Plain HTTP has none.
    if (!workers) return report({ offline: "failed" });
    let current = workers.controller;
    workers.addEventListener("controllerchange", () => {
      // The old version's files are gone.
      if (current && current !== workers.controller) location.reload();
    });
    addEventListener("online", refreshOffline);
    // An installed app stays open for weeks.
    document.addEventListener("visibilitychange", () => document.hidden || refreshOffline());
    refreshOffline();
    const { active } = await workers.ready;
    if (!current) {
      report({ just_kept: true });
      setTimeout(() => report({ just_kept: false }), NOTICE_MS);
    }
    current ??= active;
    prepareNextStart(2);
  }

  // Slow work
  //
  // Python hears no message while it is busy, so Flutter's buttons do nothing, and a cover shows
  // the progress. Its Cancel revokes an address that the worker reads now and then. Shared memory
  // would need headers that a static host does not send.

  const BEFORE_COVERING_MS = 700;
  const COVER = `<style>
    #busy { inset: 0; width: 100%; height: 100%; max-width: none; max-height: none; padding: 32px;
      box-sizing: border-box; border: 0; font: 1.125rem/1.4 system-ui, sans-serif; text-align: center;
      background: #FAF6F0; color: #221B17; accent-color: #BC3118; }
    #busy[open] { display: grid; grid-template-columns: minmax(0, 20em); place-content: center; gap: 16px; }
    #busy progress { width: 100%; }
    #busy button { min-height: 48px; border: 1px solid #8C7F74; border-radius: 14px; font: inherit;
      font-weight: 700; background: none; color: inherit; }
    @media (prefers-color-scheme: dark) {
      #busy { background: #171412; color: #F4EDE6; accent-color: #FF8D73; color-scheme: dark; }
    }
  </style><progress></progress><span></span><button></button>`;

  const cover = Object.assign(document.createElement("dialog"), { id: "busy", innerHTML: COVER });
  const [, bar, count, cancel] = cover.children;
  let goAhead, covering;

  function renewGoAhead(event) {
    // Escape would close the cover before Python has stopped.
    event?.preventDefault();
    if (goAhead) URL.revokeObjectURL(goAhead);
    goAhead = URL.createObjectURL(new Blob(["go ahead"]));
    python.postMessage(goAhead);
  }
  cancel.onclick = cover.oncancel = renewGoAhead;
  renewGoAhead();

  // What is half typed in each tab, as the name of a lock, which goes when its tab does

  const TYPED = "scorekeeper-typed ";
  const typedHere = `${TYPED}${Math.random()} `;

  async function reportTyped() {
    const { held = [] } = (await navigator.locks?.query().catch(() => {})) ?? {};
    const names = held.map((lock) => lock.name);
    const others = names.filter((name) => name.startsWith(TYPED) && !name.startsWith(typedHere));
    report({ typed_elsewhere: others.flatMap((name) => name.split(" ").slice(2).map(Number)) });
  }

  // Returns the function that gives the lock up.
  function hold(name) {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    navigator.locks?.request(name, { mode: "shared" }, () => released).catch(() => {});
    return release;
  }

  // What Python may ask for

  const PLAYING = "scorekeeper-playing";
  const requests = {
    started: () => reportTyped().then(onStarted),
    failed,

    async shown() {
      await painted;
      document.getElementById("loading")?.remove();
      await keepOffline();
    },

    busy(done, steps, waiting, cancelling) {
      if (steps) Object.assign(bar, { max: steps, value: done });
      else bar.removeAttribute("value");
      count.textContent = steps ? `${done} / ${steps}` : waiting;
      cancel.textContent = cancelling;
      for (const each of [cover, bar]) each.setAttribute("aria-label", waiting);
      covering ??= setTimeout(() => document.body.appendChild(cover).showModal(), BEFORE_COVERING_MS);
    },

    idle() {
      clearTimeout(covering);
      covering = null;
      if (cover.open) cover.close();
      cover.remove();
    },

    // A shared lock tells the other tabs that now is no time for an update.
    playing(isPlaying) {
      stopPlaying?.();
      stopPlaying = isPlaying ? hold(PLAYING) : null;
    },

    typed(marks) {
      stopTyping?.();
      stopTyping = marks ? hold(typedHere + marks) : null;
    },

    async update() {
      const { held } = await navigator.locks.query();
      const blocked = held.some((lock) => lock.name === PLAYING);
      report({ update_blocked: blocked });
      if (!blocked) registration.waiting?.postMessage("take over");
    },

    async persist() {
      await navigator.storage?.persist?.().catch(() => {});
      await reportStorage();
    },

    dismiss(notice) {
      localStorage.setItem("scorekeeper-dismissed", [...dismissed().slice(-9), notice].join(" "));
      report({ dismissed: dismissed() });
    },

    install() {
      installPrompt?.prompt();
      report({ installable: false });
    },

    async deliver(name, type, content, number) {
      const finished = (handedOver) => report({ delivery: [number, handedOver] });
      const file = new File([content], name, { type });
      // Android's share sheet has no Save, so there it gets only what is printed or posted.
      const isKept = /Android/.test(userAgent) && !/pdf|png/.test(type);
      if (!isKept && matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ files: [file] })) {
        try {
          await navigator.share({ files: [file] });
          return finished(true);
        } catch (error) {
          // Anything but Cancel, such as a tap that is too long ago, falls back to a download.
          if (error.name === "AbortError") return finished(false);
        }
      }
      const link = document.createElement("a");
      Object.assign(link, { href: URL.createObjectURL(file), download: name }).click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
      finished(true);
    },
  };

  python.onmessage = ({ data }) =>
    data instanceof Uint8Array ? toFlutter(data) : requests[data.kind](...data.values);
  python.onerror = (event) => failed(event.message ?? "app-worker.js did not load");

  // Known before the first screen is drawn, so that no notice moves it afterwards.
  reportStorage();
  if (navigator.serviceWorker?.controller) report({ offline: "ready" });

  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    installPrompt = event;
    report({ installable: true });
  });
  addEventListener("focus", reportTyped);
  document.addEventListener("visibilitychange", reportTyped);
  addEventListener("appinstalled", requests.persist);
  // A sleeping tab hears nothing of the others. Any report makes Python catch up.
  document.addEventListener("visibilitychange", () => document.hidden || reportStorage());
})();
