// The history's files in IndexedDB. A row is {name, stamp, content, revision}. Revisions count
// commits, and a removed file leaves a row without content, so a tab can ask what it has missed.

const FILES = "files";
const LOCK_MS = 10_000;

let connection = null;

function connect() {
  connection ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("scorekeeper", 1);
    request.onupgradeneeded = () =>
      request.result.createObjectStore(FILES, { keyPath: "name" }).createIndex("revision", "revision");
    request.onsuccess = () => {
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
    request.onerror = () => reject(request.error);
  });
  return connection;
}

// Browsers drop the connection of a tab that has slept, so a failure gets one new connection.
async function transact(mode, steps) {
  const attempt = async () => {
    const transaction = (await connect()).transaction(FILES, mode, { durability: "strict" });
    const request = steps(transaction.objectStore(FILES));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error ?? new DOMException("", "AbortError"));
    });
  };
  try {
    return await attempt();
  } catch {
    connection?.then((database) => database.close(), () => {});
    connection = null;
    return attempt();
  }
}

const after = (revision) => IDBKeyRange.lowerBound(revision, true);

/** Rows newer than `revision`. Python gets one listing and one buffer: each crossing is slow. */
export async function changesSince(revision) {
  const rows = await transact("readonly", (files) =>
    revision ? files.index("revision").getAll(after(revision)) : files.getAll());
  const contents = new Uint8Array(rows.reduce((sum, row) => sum + (row.content?.length ?? 0), 0));
  let end = 0;
  const listing = rows.map(({ name, stamp, content, revision }) => {
    if (content) contents.set(content, end);
    end += content?.length ?? 0;
    return [name, stamp, content?.length ?? null, revision];
  });
  return { listing: JSON.stringify(listing), contents };
}

/** Store all the files or none. False, with nothing stored, if `revision` is not the newest. */
export async function commit(revision, listing, contents) {
  const missed = await transact("readwrite", (files) => {
    const newer = files.index("revision").count(after(revision));
    newer.onsuccess = () => {
      if (newer.result) return;
      let end = 0;
      for (const [name, stamp, size] of JSON.parse(listing)) {
        const content = size === null ? null : contents.slice(end, end += size);
        files.put({ name, stamp, content, revision: revision + 1 });
      }
    };
    return newer;
  });
  return missed === 0;
}

/** Wait for the other tabs, and resolve to the function that lets them go on. A frozen tab is not
 * waited for for ever, and plain HTTP has no locks: `commit` is safe without one. */
export function lock() {
  return new Promise((resolve) => {
    const without = () => resolve(() => {});
    if (!navigator.locks) return without();
    const hold = () => new Promise((release) => resolve(() => release()));
    navigator.locks
      .request("scorekeeper-write", { signal: AbortSignal.timeout(LOCK_MS) }, hold)
      .catch(without);
  });
}
