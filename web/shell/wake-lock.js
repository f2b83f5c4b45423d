// Takes the place of the script behind Flet's Wakelock, which asks only once. A browser ends the
// lock whenever the page is hidden, and Safari refuses one until it has been asked during a tap.
"use strict";

{
  let wanted = false, lock = null, turn = Promise.resolve();

  const takeOrRelease = async () => {
    const held = lock && !lock.released;
    if (wanted && !held) lock = await navigator.wakeLock?.request("screen");
    else if (held && !wanted) await lock.release();
  };
  // One at a time, or a second lock would never be released. A refusal waits for the next chance.
  const follow = () => (turn = turn.then(takeOrRelease).catch(() => {}));

  for (const chance of ["visibilitychange", "click", "keydown"]) {
    addEventListener(chance, follow, true);
  }

  window.Wakelock = {
    enabled: async () => Boolean(lock && !lock.released),
    toggle(enable) {
      wanted = enable;
      return follow();
    },
  };
}
