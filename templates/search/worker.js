// Runs the engine (cmd/engine) and fetches the files that it asks for. It imports nothing,
// since each import would cost a round trip before the first query.

/** @import { Reply, Request } from "../search.d.ts" */

const rootName = "index.bin";
// A query that comes later than this after the root was fetched checks, as it runs, that the site is the same.
const rootTrustedMs = 2000;
// Downloads have failed when none has moved for this long. One alone may just be waiting its turn.
const stalledMs = 15_000;
// Over HTTP/1.1 a browser opens this many connections to a host, and as many again for requests without credentials.
const poolSize = 6;

const encoder = new TextEncoder();
const decoder = new TextDecoder();
let movedAt = 0;
let needsCredentials = false;

/** A file could not be had, which a second try or a newer root may mend. */
class FetchError extends Error {}

/**
 * Fetches a gzipped file, and gives its unzipped stream to read.
 * @template T
 * @param {string} name
 * @param {RequestInit} options
 * @param {(unzipped: Response) => Promise<T>} read
 */
async function download(name, options, read) {
  const stall = new AbortController();
  const startedAt = performance.now();
  const timer = setInterval(() => performance.now() - Math.max(startedAt, movedAt) > stalledMs && stall.abort(), 1000);
  try {
    const response = await fetch(new URL(name, import.meta.url), { ...options, signal: stall.signal });
    if (!response.ok || !response.body) throw new FetchError(`search/${name} could not be fetched: the server answered ${response.status}`);
    const watch = new TransformStream({
      transform(chunk, next) {
        movedAt = performance.now();
        next.enqueue(chunk);
      },
    });
    const unzipped = response.body.pipeThrough(watch).pipeThrough(new DecompressionStream("gzip"));
    return await read(new Response(unzipped, { headers: { "content-type": "application/wasm" } }));
  } catch (error) {
    if (error instanceof FetchError || error instanceof WebAssembly.CompileError) throw error;
    throw new FetchError(`search/${name} could not be fetched: the connection failed, or the file is damaged`);
  } finally {
    clearInterval(timer);
  }
}

/** @param {Response} response */
const bytesOf = async (response) => new Uint8Array(await response.arrayBuffer());

/**
 * Fetches one of several shards. Those that would wait a round trip for a connection go without credentials.
 * @param {string} name
 * @param {RequestCache} cache
 * @param {number} place among them
 */
async function downloadShard(name, cache, place) {
  const [root] = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType("resource"));
  if (needsCredentials || root?.nextHopProtocol !== "http/1.1" || place % (2 * poolSize) < poolSize) return download(name, { cache }, bytesOf);
  return download(name, { cache, credentials: "omit", redirect: "error" }, bytesOf).catch(() => {
    needsCredentials = true;
    return download(name, { cache: "reload" }, bytesOf); // the refusal may have been cached
  });
}

/** An instance of the engine. */
class Engine {
  /** @type {Record<string, any>} */
  #exports = {};
  /** @type {Uint8Array[]} */
  #input = [];
  #reply = { kind: 0, text: "" };
  crashed = false;

  /** @param {WebAssembly.Module} module */
  async start(module) {
    const host = {
      input: (/** @type {number} */ at) => {
        for (const part of this.#input) {
          this.#memory(at, part.length).set(part);
          at += part.length;
        }
      },
      reply: (/** @type {number} */ kind, /** @type {number} */ at, /** @type {number} */ size) => {
        this.#reply = { kind, text: decoder.decode(this.#memory(at, size)) };
      },
    };
    const wasi = new Proxy(this.#system(), { get: (calls, /** @type {string} */ name) => calls[name] ?? (() => 0) });
    this.#exports = (await WebAssembly.instantiate(module, { host, wasi_snapshot_preview1: wasi })).exports;
    this.#exports._initialize();
    return this;
  }

  /**
   * The parts of WASI that Go's runtime needs an answer from. The others succeed and do nothing.
   * @returns {Record<string, (...args: any[]) => number>}
   */
  #system() {
    const ok = 0;
    const badFile = 8;
    const view = () => new DataView(this.#exports.memory.buffer);
    return {
      clock_time_get: (_clock, _precision, at) => {
        view().setBigUint64(at >>> 0, BigInt(Math.ceil(performance.now() * 1e6)), true);
        return ok;
      },
      random_get: (at, size) => {
        crypto.getRandomValues(this.#memory(at, size));
        return ok;
      },
      fd_prestat_get: () => badFile,
      // Only a panic writes, one piece at a time.
      fd_write: (_file, pieces, _count, written) => {
        const size = view().getUint32((pieces >>> 0) + 4, true);
        console.error(decoder.decode(this.#memory(view().getUint32(pieces >>> 0, true), size)));
        view().setUint32(written >>> 0, size, true);
        return ok;
      },
      proc_exit: () => {
        throw new Error("it exited");
      },
    };
  }

  /**
   * @param {number} at
   * @param {number} size
   * @returns {Uint8Array<ArrayBuffer>}
   */
  #memory(at, size) {
    return new Uint8Array(this.#exports.memory.buffer, at >>> 0, size);
  }

  /**
   * @param {string} name of an export
   * @param {Uint8Array[]} input in parts
   * @param {number[]} numbers
   * @returns {{json?: string, missing?: string[]}}
   */
  call(name, input, ...numbers) {
    this.#input = input;
    try {
      this.#exports[name](input.reduce((size, part) => size + part.length, 0), ...numbers);
    } catch (cause) {
      this.crashed = true;
      throw new Error(`the search engine stopped (${cause})`, { cause });
    } finally {
      this.#input = [];
    }
    const { kind, text } = this.#reply;
    const [answer, missing] = [0, 1];
    if (kind === answer) return { json: text };
    if (kind === missing) return { missing: text.split("\n") };
    throw new Error(text);
  }
}

/** One deployment of the site: its root, and the engine with the files that it has been given. */
class Deployment {
  /** @type {Promise<Engine> | undefined} */
  #engine;
  /** @type {Map<string, Promise<void>>} */
  #files = new Map();

  /** @param {Uint8Array} root */
  constructor(root) {
    this.root = root;
    this.seenAt = performance.now();
  }

  /** @param {RequestCache} cache */
  async engine(cache) {
    const engine = await (this.#engine ??= this.#start(cache));
    if (!engine.crashed) return engine;
    if (deployment === this) deployment = undefined;
    throw new FetchError("the search engine stopped");
  }

  /** @param {RequestCache} cache */
  async #start(cache) {
    try {
      const name = decoder.decode(this.root.subarray(0, this.root.indexOf("\n".charCodeAt(0))));
      const engine = await new Engine().start(await compile(name, cache));
      engine.call("open", [this.root]);
      return engine;
    } catch (error) {
      queueMicrotask(() => (this.#engine = undefined));
      throw error;
    }
  }

  /**
   * @param {Request} request
   * @param {RequestCache} cache
   */
  async answer({ id, call, text, numbers }, cache) {
    const input = encoder.encode(text);
    for (;;) {
      const engine = await this.engine(cache);
      if (call === "preload" || !wanted.has(id)) return undefined;
      const { json = "", missing } = engine.call(call, [input], ...numbers);
      if (!missing) return JSON.parse(json);
      // A second try shares no download with the first, whose others may yet fail as well.
      if (cache === "reload") for (const name of missing) this.#files.delete(name);
      await Promise.all(missing.map((name, place) => this.#add(engine, name, () => downloadShard(name, cache, place))));
    }
  }

  /**
   * @param {Engine} engine
   * @param {string} name
   * @param {() => Promise<Uint8Array>} get
   */
  #add(engine, name, get) {
    let added = this.#files.get(name);
    if (!added) {
      added = get().then((data) => void engine.call("add", [encoder.encode(name), data], name.length));
      added.catch(() => this.#files.delete(name));
      this.#files.set(name, added);
    }
    return added;
  }
}

/** @type {{name: string, module: WebAssembly.Module} | undefined} */
let compiled;

/**
 * @param {string} name
 * @param {RequestCache} cache
 */
async function compile(name, cache) {
  if (!name) throw new Error("this site was built without its search engine");
  if (compiled?.name !== name) compiled = { name, module: await download(name, { cache }, WebAssembly.compileStreaming) };
  return compiled.module;
}

/** @type {Deployment | undefined} */
let deployment;
/** @type {Promise<Deployment> | undefined} */
let looking;

/** Fetches the root, and gives the deployment that is on the server now. */
function latest() {
  looking ??= download(rootName, { cache: "no-cache" }, bytesOf)
    .then((root) => {
      const known = deployment?.root;
      if (!deployment || known?.length !== root.length || known.some((byte, i) => byte !== root[i])) deployment = new Deployment(root);
      deployment.seenAt = performance.now();
      return deployment;
    })
    .finally(() => (looking = undefined));
  return looking;
}

/**
 * Answers from the files in hand, and makes sure that they are not of a site that has since been replaced.
 * @param {Request} request
 */
async function answerFresh(request) {
  // Every name but the root's is a hash of the contents, so any cached copy is good.
  const cache = "force-cache";
  const used = deployment;
  if (!used) return (await latest()).answer(request, cache);
  const look = () => latest().catch(() => used); // offline, what is in hand is the best there is
  const check = request.call === "search" && performance.now() - used.seenAt > rootTrustedMs ? look() : undefined;
  const answer = await used.answer(request, cache);
  // "Nothing found" is the worst answer to give from an old index, so it is always checked.
  const current = await (check ?? (answer?.total === 0 ? look() : used));
  return current === used ? answer : current.answer(request, cache);
}

/** @param {Request} request */
async function answerOrRetry(request) {
  try {
    return await answerFresh(request);
  } catch (error) {
    if (!(error instanceof FetchError)) throw error;
    return (await latest()).answer(request, "reload");
  }
}

/** @type {Set<number>} */
const wanted = new Set();

addEventListener("message", async (/** @type {MessageEvent<Request>} */ { data: request }) => {
  const { id } = request;
  if (request.call === "cancel") return void wanted.delete(id);
  wanted.add(id);
  /** @type {Reply} */
  const reply = await answerOrRetry(request).then(
    (answer) => ({ id, answer }),
    (error) => ({ id, error: error.message }),
  );
  if (wanted.delete(id)) postMessage(reply);
});
