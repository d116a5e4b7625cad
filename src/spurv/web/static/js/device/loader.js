// Turns the loader page into the page that its address asks for: one that was rendered beforehand,
// or else one that the engine renders. Both spell their addresses as the server does.

import { byId, pageData } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { address, pathOf, root, serverless } from "../site.js";
import { engine, releaseFolder } from "./engine.js";
import { unpacked } from "./packs.js";
import { turnInPlace } from "./turning.js";

/** The fields of a query that can change a page's HTML. Its scripts read the others. */
const FIELDS_SHOWN = ["rules", "step", "action", "seed", "answer"];
const NEEDS_ENGINE = /^\/(score|sheets|replay)?$/;

/** @type {{pages: string[], words: Record<string, Record<string, string>>}} */
const { pages, words } = pageData("loader-data");
const language = chooseLanguage();
const notice = byId("loading");

function chooseLanguage() {
  const spoken = (/** @type {unknown} */ tag) => String(tag).toLowerCase().split(/[^a-z]/)[0].replace(/^n[no]$/, "nb");
  const asked = new URLSearchParams(location.search).get("lang");
  if (asked && Object.hasOwn(words, asked)) remember("language", asked);
  return [asked, recall("language", ""), ...navigator.languages].map(spoken).find((tag) => Object.hasOwn(words, tag)) ?? "en";
}

const text = async (/** @type {string} */ name) => new Response(unpacked(await fetch(`${releaseFolder}pages/${name}.packed`))).text();
const parse = (/** @type {string} */ html) => new DOMParser().parseFromString(html, "text/html");

/** @returns {Promise<Document>} */
async function findPage() {
  const url = new URL(pathOf(location), location.href);
  const path = url.pathname.replace(/(.)\/$/, "$1");
  const isUsual = (/** @type {string} */ field) => path === "/replay" || (field === "rules=classical" && !path.startsWith("/rules/")) || field === "step=1";
  const shown = [...url.searchParams].filter(([name, value]) => FIELDS_SHOWN.includes(name) && !isUsual(`${name}=${value}`));
  const ready = pages.indexOf(shown.length ? `${path}?${new URLSearchParams(shown)}` : path);
  if (ready >= 0) {
    // A first visit to a site of files fetches Python only once something is asked of it.
    if (NEEDS_ENGINE.test(path) && navigator.serviceWorker?.controller) engine.ask("START").catch(() => {});
    const [page, tiles, common] = await Promise.all([text(`${language}/${ready}`).then(parse), text("tiles").then(parse), text(`${language}/words`)]);
    for (const own of page.querySelectorAll("#words")) own.textContent = JSON.stringify({ ...JSON.parse(common), ...JSON.parse(own.textContent ?? "") });
    page.querySelector(".sprite")?.append(...tiles.body.childNodes);
    for (const link of page.querySelectorAll(".languages a")) {
      url.searchParams.set("lang", link.getAttribute("lang") ?? "");
      link.setAttribute("href", url.search);
    }
    return page;
  }
  notice.textContent = words[language].starting;
  url.searchParams.set("lang", language);
  const response = await engine.ask("PAGE", path + url.search);
  if (response.status !== 303) return parse(await response.text());
  history.replaceState(null, "", address(await response.text()));
  return findPage();
}

/** @param {Document} page */
function pointAtThisSite(page) {
  for (const name of ["href", "src", "action"]) {
    for (const element of page.querySelectorAll(`[${name}^="/"]`)) {
      const path = element.getAttribute(name) ?? "";
      const isFile = /^\/static\//.test(path) ? releaseFolder : /^\/manifest\./.test(path) && root;
      element.setAttribute(name, isFile ? isFile + path.slice(1) : address(path));
    }
  }
  for (const box of page.querySelectorAll("[data-page]")) {
    box.setAttribute("data-page", location.origin + address(box.getAttribute("data-page") ?? "/"));
  }
  if (!serverless) return;
  for (const part of page.querySelectorAll("[data-needs-server]")) part.remove();
  for (const part of page.querySelectorAll("[data-no-server]")) part.removeAttribute("hidden");
}

/** @param {Document} page */
async function show(page) {
  const pagesOwn = page.querySelectorAll(":is(head, main) script[src]").length;
  const scripts = [...page.querySelectorAll("script[src]")].map((script) => (script.remove(), script.getAttribute("src") ?? ""));
  for (const href of scripts) document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href }));
  const styles = [...page.querySelectorAll("link[rel=stylesheet]")].map((link) => new Promise((resolve, reject) => Object.assign(link, { onload: resolve, onerror: reject })));
  document.head.append(...page.head.querySelectorAll("link, meta[name=theme-color]"));
  await Promise.all(styles);
  document.title = page.title;
  const [passOnPresses, passOnTheRest] = [holdPresses("button:not(.keeping *)"), holdPresses("a[download], .keeping button")];
  document.body.replaceWith(page.body);
  const { applyPreferences } = await import("../preferences.js");
  applyPreferences();
  for (const script of scripts.slice(0, pagesOwn)) await import(script);
  dispatchEvent(new PageTransitionEvent("pageshow")); // the browser's own came before the scripts
  passOnPresses();
  for (const script of scripts.slice(pagesOwn)) await import(script);
  passOnTheRest();
  if (location.hash && document.getElementById(decodeURIComponent(location.hash.slice(1)))) location.replace(location.hash);
}

/**
 * Until its script has run, a button does nothing or reloads the page, and a download finds no file. So presses wait.
 * @param {string} controls
 */
function holdPresses(controls) {
  /** @type {HTMLElement[]} */
  const pressed = [];
  const hold = (/** @type {Event} */ click) => {
    const control = click.target instanceof Element && click.target.closest(controls);
    if (!(control instanceof HTMLElement)) return;
    click.preventDefault();
    click.stopPropagation();
    pressed.push(control);
  };
  addEventListener("click", hold, true);
  return () => {
    removeEventListener("click", hold, true);
    for (const control of pressed) control.click();
  };
}

document.documentElement.lang = language;
const pageHere = () => findPage().then((page) => (pointAtThisSite(page), page));
pageHere()
  .then(show)
  .then(() => turnInPlace(pageHere))
  .catch((error) => {
    notice.textContent = words[language].failed;
    document.body.prepend(notice);
    console.error(error);
  });
