// Reads the logs that are dropped on the page or opened from it.

// The engine's limit on a query, applied early so that a small gzipped file can't fill the memory.
const largestBytes = 64 * 2 ** 20;

/**
 * Gives the files' text, one after another. Each may be gzipped, and UTF-8 or, with a byte-order mark, UTF-16.
 * @param {File[]} files
 */
export async function readLogs(files) {
  const texts = [];
  let room = largestBytes;
  for (const file of files) {
    const blob = await unpack(file, room).catch((cause) => {
      throw new Error(`${file.name} could not be read: it is a folder, a damaged archive, or several archives joined; unpack it first`, { cause });
    });
    if (!blob) throw new Error(`${file.name} takes the query past 64 MiB; search for the part around the failure, or use bugbook triage`);
    room -= blob.size;
    texts.push(await decode(blob));
  }
  return texts.join("\n");
}

/**
 * @param {File} file
 * @param {number} room
 * @returns {Promise<Blob | undefined>} nothing if it has more bytes than that
 */
async function unpack(file, room) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  if (first !== 0x1f || second !== 0x8b) return file.size > room ? undefined : file;
  const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks = [];
  for (let chunk; (chunk = (await reader.read()).value); chunks.push(chunk)) {
    if ((room -= chunk.length) < 0) return void reader.cancel();
  }
  return new Blob(chunks);
}

/**
 * FileReader is the one decoder that follows a byte-order mark.
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function decode(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(blob, "utf-8");
  });
}

/**
 * Makes the whole page a place to drop files.
 * @param {(files: File[]) => void} take
 */
export function acceptDrops(take) {
  const hover = (/** @type {boolean} */ on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    hover(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || hover(false));
  addEventListener("drop", (event) => {
    hover(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  });
}
