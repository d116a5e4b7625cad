// Tells the moves that this browser made from those that a bot made in its place. It touches no DOM.

/** @typedef {{decision: number, action: string}} Move */
/**
 * @typedef {object} Tally
 * @property {number} [known] How many of the seat's decisions the player knows of.
 * @property {Move & {at: number}} [sent] The last move, until its fate is known.
 */

/** An answer this late may have come over another connection, which never carried the move. */
const LATE_MILLISECONDS = 2000;

export class OwnMoves {
  /**
   * @param {() => Tally} read The tally is shared by the browser's tabs, and outlives a reload.
   * @param {(changes: Tally) => void} write
   * @param {(move: Move) => Promise<boolean>} wasMade Asks the server about a decision that is past.
   */
  constructor(read, write, wasMade) {
    this.read = read;
    this.write = write;
    this.wasMade = wasMade;
  }

  /**
   * @param {Move} move
   * @param {number} now
   */
  noteSent(move, now) {
    this.write({ known: move.decision + 1, sent: { ...move, at: now } });
  }

  /** @param {number} made The seat's decisions so far. */
  acknowledge(made) {
    this.write({ known: made, sent: undefined });
  }

  /** @param {number} decision It was made, but not as this browser asked. */
  noteOverruled(decision) {
    if (this.read().known === decision + 1) this.acknowledge(decision);
  }

  /**
   * @param {number} made
   * @param {number} now
   */
  async follow(made, now) {
    const { known, sent } = this.read();
    if (known === undefined) return this.acknowledge(made);
    if (!sent || made <= sent.decision) return;
    const { decision, action, at } = sent;
    if (now - at > LATE_MILLISECONDS && !(await this.wasMade({ decision, action }))) this.noteOverruled(decision);
    if (this.read().sent?.decision === decision) this.write({ sent: undefined });
  }

  /** @param {number} made */
  missedAny(made) {
    return made > (this.read().known ?? made);
  }
}
