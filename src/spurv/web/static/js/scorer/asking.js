// Asks the server about the newest entry until it answers. Answers to older ones are dropped.

import { Refusal, api } from "../api.js";

const RETRY_MS = 1500;
const PATIENCE_MS = 8000;

/**
 * @param {() => boolean} wanted Whether anybody is still there to tell.
 * @param {(answer: any) => void} onAnswer
 * @param {(refusal: Refusal, retrying: boolean) => void} onTrouble
 * @returns {(body: object) => void}
 */
export function newestOnly(wanted, onAnswer, onTrouble) {
  /** @type {object | null} */
  let unanswered = null;
  let timer = 0;

  /** @type {(body: object, milliseconds: number) => void} */
  function sendIn(body, milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => body === unanswered && wanted() && send(body), milliseconds);
  }

  /** @param {object} body */
  async function send(body) {
    sendIn(body, PATIENCE_MS); // a weak signal can swallow a request without failing it
    const answer = await api("POST", "/api/score", { body }).catch((refusal) => refusal);
    if (body !== unanswered || !wanted()) return;
    const retrying = answer instanceof Refusal && [0, 429, 503].includes(answer.status);
    if (retrying) sendIn(body, RETRY_MS);
    else unanswered = null;
    if (answer instanceof Refusal) onTrouble(answer, retrying);
    else onAnswer(answer);
  }

  return (body) => void send((unanswered = body));
}
