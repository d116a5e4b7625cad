// The release's gzipped files, as spurv/release/tree.py writes them.

/** @param {Response} response */
export function unpacked(response) {
  if (!response.ok || !response.body) throw new Error(`${response.url}: ${response.status}`);
  return response.body.pipeThrough(new DecompressionStream("gzip"));
}

/**
 * A line of JSON with each file's size by its name, and then their contents.
 * @param {[string, Uint8Array][]} files
 */
export function joined(files) {
  const sizes = Object.fromEntries(files.map(([name, content]) => [name, content.length]));
  return new Blob([JSON.stringify(sizes), "\n", ...files.map(([, content]) => /** @type {BlobPart} */ (content))]);
}

/**
 * @param {ArrayBuffer} pack
 * @returns {[string, Uint8Array][]}
 */
export function parted(pack) {
  const bytes = new Uint8Array(pack);
  let end = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return Object.entries(sizes).map(([name, size]) => [name, bytes.subarray(end, (end += size))]);
}
