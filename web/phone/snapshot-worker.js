// Prepares the next start in the background, once per version.

import { makeSnapshot } from "./interpreter.js";

makeSnapshot()
  .catch((error) => {
    console.warn("No snapshot was made:", error);
    postMessage("failed");
  })
  .finally(() => close());
