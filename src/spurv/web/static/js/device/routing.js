// Decides who answers a request: the server, or the engine on this device.

import { isOnDevice, madeOnDevice, release, serverless } from "../site.js";
import { engine } from "./engine.js";

/** The device answers these as the server would. */
const COMPUTED = [/^\/api\/puzzles\//, /^\/api\/score$/, /^\/house\/(file|hand)$/, /^\/api\/records\/(scenes|mistakes)$/];
/** These make something on the device, whose page can be opened only if the site is kept. */
const CREATING = [/^\/api\/tables$/, /^\/api\/records\/practice$/, /^\/api\/sheets(\/import(\/account)?)?$/];

/** The server has this long to answer before the device is asked too. */
const HEAD_START_MS = 1500;
/** Once it has not been reached, the device is asked first for this long. */
const AWAY_MS = 15_000;

let serverAwayUntil = madeOnDevice ? Date.now() + AWAY_MS : 0;
globalThis.addEventListener?.("online", () => (serverAwayUntil = 0));

export const isKept = () => Boolean(release && navigator.serviceWorker?.controller);

/**
 * Rejects if neither can answer.
 * @param {URL} url
 * @param {() => Promise<Response>} askServer
 * @param {() => Promise<Response>} askDevice
 */
export function route({ pathname }, askServer, askDevice) {
  if (serverless || isOnDevice(pathname)) return askDevice();
  const fits = (/** @type {RegExp} */ pattern) => pattern.test(pathname);
  const computed = COMPUTED.some(fits) && (isKept() || engine.started);
  if (!computed && !(CREATING.some(fits) && isKept())) return askServer();
  if (computed && Date.now() < serverAwayUntil) return askDevice().catch(askServer);

  const fromServer = askServer().then((response) => (isProxysExcuse(response) ? Promise.reject(new Error("no server")) : response));
  if (!computed) return fromServer.catch(askDevice); // never both, or there would be two
  const fromDevice = lateOrFailed(fromServer).then(() => {
    serverAwayUntil = Date.now() + AWAY_MS;
    return askDevice();
  });
  fromServer.then(() => (serverAwayUntil = 0), () => {});
  return Promise.any([fromServer, fromDevice]);
}

/** @param {Response} response */
const isProxysExcuse = (response) => response.status > 500 && !response.headers.get("Content-Type")?.startsWith("application/json");

/**
 * Stays pending if it is answered in time.
 * @param {Promise<Response>} answer
 */
function lateOrFailed(answer) {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, HEAD_START_MS);
    answer.then(() => clearTimeout(timer), resolve);
  });
}
