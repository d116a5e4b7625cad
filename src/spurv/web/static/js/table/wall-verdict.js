// Judges a finished hand's wall against its hash. It touches no DOM.

/** @typedef {{salt: string, tiles: string, fits?: boolean}} Proof In a replay, `fits` is what the server found. */

/**
 * The name of the sentence that says no more than was checked.
 * @param {{wall_hash?: string | null, wall_proof?: Proof | null}} given After the hand.
 * @param {string | undefined} shown The hash that this browser saw while the hand was in play.
 * @param {SubtleCrypto | undefined} subtle Browsers have none on plain HTTP.
 */
export async function verdictOn({ wall_hash, wall_proof }, shown, subtle) {
  if (!wall_proof || wall_proof.fits === false || (shown && shown !== wall_hash)) return "differs";
  if (!subtle) return wall_proof.fits ? "fits_on_server" : "unchecked";
  const digest = await subtle.digest("SHA-256", new TextEncoder().encode(`${wall_proof.salt}:${wall_proof.tiles}`));
  const workedOut = Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (workedOut !== wall_hash) return "differs";
  return shown ? "as_shown" : "fits";
}
