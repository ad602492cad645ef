// Searches the site that this file is published with. The work is done in worker.js, off the page's thread.
//
//   const { search } = await import("./search/bugbook.js");
//   const { results } = await search("Pool.evict", { limit: 10 });

/** @import { Answer, Completion, Reply, Request } from "../search.d.ts" */

// Reading a longer query keeps the worker busy for longer than a new worker takes to start.
const slowQueryLength = 2_000_000;

/** @type {Worker | undefined} */
let worker;
/** @type {Map<number, {request: Request, resolve: (answer: any) => void, reject: (reason: unknown) => void}>} */
const pending = new Map();
let lastID = 0;

/**
 * Answers a trace, a log, a frame or words, as `bugbook search --json` does.
 * @param {string} text
 * @param {{limit?: number, offset?: number, facets?: boolean, signal?: AbortSignal}} [options]
 * @returns {Promise<Answer>}
 */
export function search(text, { limit = 10, offset = 0, facets = false, signal } = {}) {
  return ask("search", text, [limit, offset, Number(facets)], signal);
}

/**
 * Gives the frames whose key, class or method starts with what was typed.
 * @param {string} typed
 * @param {{limit?: number, signal?: AbortSignal}} [options]
 * @returns {Promise<Completion[]>}
 */
export function complete(typed, { limit = 10, signal } = {}) {
  return ask("complete", typed, [limit], signal);
}

/**
 * Loads the engine ahead of the first query.
 * @returns {Promise<void>}
 */
export function preload() {
  return ask("preload", "", []);
}

/**
 * @param {Request["call"]} call
 * @param {string} text
 * @param {number[]} numbers
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
async function ask(call, text, numbers, signal) {
  signal?.throwIfAborted();
  const request = { id: ++lastID, call, text, numbers };
  const abort = () => cancel(request.id, signal?.reason);
  signal?.addEventListener("abort", abort);
  try {
    return await new Promise((resolve, reject) => {
      pending.set(request.id, { request, resolve, reject });
      send(request);
    });
  } finally {
    signal?.removeEventListener("abort", abort);
    pending.delete(request.id);
  }
}

/** @param {Request} request */
function send(request) {
  worker ??= startWorker();
  worker.postMessage(request);
}

function startWorker() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.onmessage = (/** @type {MessageEvent<Reply>} */ { data: { id, answer, error } }) => {
    if (error) pending.get(id)?.reject(new Error(error));
    else pending.get(id)?.resolve(answer);
  };
  started.onerror = () => {
    stopWorker();
    for (const { reject } of pending.values()) reject(new Error("the search engine could not be loaded"));
  };
  return started;
}

function stopWorker() {
  worker?.terminate();
  worker = undefined;
}

/**
 * @param {number} id
 * @param {unknown} reason
 */
function cancel(id, reason) {
  const stale = pending.get(id);
  if (!stale) return;
  pending.delete(id);
  stale.reject(reason);
  if (stale.request.text.length < slowQueryLength) return send({ id, call: "cancel", text: "", numbers: [] });
  stopWorker();
  for (const { request } of pending.values()) send(request);
}
