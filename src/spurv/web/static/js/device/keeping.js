// The footer's part for keeping the site on this device.

import { byId, toast } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { madeOnDevice, release, root, serverless } from "../site.js";
import { language, words } from "../words.js";
import { Engine, engine, releaseFolder } from "./engine.js";
import { isKept } from "./routing.js";
import { askToPersist } from "./store.js";

const button = byId("keep", HTMLButtonElement);
const { serviceWorker } = navigator;
let isFull = false;

/** @type {(...sentences: (string | false)[]) => void} */
const say = (...sentences) => void (byId("keep-state").textContent = sentences.filter(Boolean).join(" "));

/** Safari, and every browser on an iPhone, unless the site was opened from the home screen. */
const mayBeCleared = () => navigator.vendor.startsWith("Apple") && !matchMedia("(display-mode: standalone)").matches;

/** @param {ServiceWorker | null} worker */
function activated(worker) {
  return new Promise((resolve, reject) => {
    const look = () => (!worker || worker.state === "activated" ? resolve(null) : worker.state === "redundant" && reject(new Error("not stored")));
    worker?.addEventListener("statechange", look);
    look();
  });
}

async function store() {
  const registration = await serviceWorker.register(`${root}service-worker.js`);
  await activated(registration.installing ?? registration.waiting ?? registration.active);
  if (!serviceWorker.controller) {
    registration.active?.postMessage("claim");
    await new Promise((resolve) => serviceWorker.addEventListener("controllerchange", resolve));
  }
  await compileOnce();
  showKept();
}

/** With its bytecode stored, Python starts several times as quickly. It works without, too. */
async function compileOnce() {
  if (!(await caches.match(`${releaseFolder}loader`)) || (await caches.match(`${releaseFolder}bytecode`))) return;
  const compiler = new Engine();
  await compiler.ask("COMPILE").catch(console.error);
  compiler.stop();
}

function showKept() {
  if (!madeOnDevice) remember("language", language); // the loader cannot read the server's cookie
  button.hidden = true;
  say(words("site.device.kept"), mayBeCleared() && words("site.device.safari"));
  document.documentElement.toggleAttribute("data-kept", true);
}

/** Without a service worker no page can be opened, but an open one can go on. */
async function loadIntoPage() {
  await engine.ask("START");
  remember("engine-in-page", true);
  button.hidden = true;
  say(words(isSecureContext ? "site.device.no_service_worker" : "site.device.plain_http"), words("site.device.page_goes_on"));
}

async function keep() {
  if (!release) return say(words("site.device.no_pyodide"));
  [button.disabled, isFull] = [true, false];
  say(words("site.device.storing", { percent: 0 }));
  askToPersist();
  try {
    await (serviceWorker ? store() : loadIntoPage());
  } catch (error) {
    const isForbidden = error instanceof Error && ["SecurityError", "NotSupportedError"].includes(error.name);
    say(words(`site.device.${isFull ? "full" : isForbidden ? "forbidden" : "not_stored"}`));
  }
  button.disabled = false;
}

/** Takes in a new release, if the host has one. */
async function renew() {
  const registration = await serviceWorker.ready;
  await registration.update().catch(() => {});
  await activated(registration.installing ?? registration.waiting).catch(() => {});
  await compileOnce();
}

serviceWorker?.addEventListener("message", ({ data }) => {
  isFull ||= Boolean(data.full);
  // It may come after the news that storing failed.
  if (data.full && !button.disabled && !button.hidden) say(words("site.device.full"));
  if (button.disabled && "progress" in data) say(words("site.device.storing", { percent: Math.floor(data.progress * 90) }));
});
serviceWorker?.startMessages();

button.onclick = keep;
button.hidden = false;
if (isKept()) {
  showKept();
  renew().catch(() => {});
} else if (!serviceWorker && release && recall("engine-in-page", false)) keep();
else say(!isSecureContext && words("site.device.plain_http"), serverless && mayBeCleared() && words("site.device.safari"));

const backup = () => import("./backup.js");
const file = byId("data-file", HTMLInputElement);
byId("save-data").onclick = () => backup().then(({ saveAll }) => saveAll()).catch(toast);
byId("restore-data").onclick = () => file.click();
file.onchange = async () => {
  const [chosen] = file.files ?? [];
  if (chosen) await backup().then(({ restoreAll }) => restoreAll(chosen)).then(toast, toast);
  file.value = "";
};
