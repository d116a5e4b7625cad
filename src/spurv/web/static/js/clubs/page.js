// A club's page. The address's query says which screen it shows, and its fragment holds the token.

import { Refusal } from "../api.js";
import { byId, fill, html } from "../dom.js";
import { ignoreStrayTaps } from "../scorer/double-taps.js";
import { useFlowersOf } from "../tiles.js";
import { words } from "../words.js";
import { follow, id, isFinal, queryOf, readClub, refresh, token } from "./connection.js";
import { eveningScreen } from "./evening.js";
import { ask } from "./forms.js";
import { memberScreen, membersScreen } from "./members.js";
import { myClub } from "./mine.js";
import { button, here, linkTo } from "./parts.js";
import { eveningsScreen, standingsScreen } from "./season.js";
import { settingsScreen, strayNotice } from "./settings.js";
import { cardsScreen } from "./tables.js";
import { sentence, titleOf } from "./wording.js";

/** @typedef {import("./types.js").Club} Club */

const NOT_FOUND = 404;
const root = byId("club");

/** @type {(club: Club) => [string, import("./types.js").Child[] | Promise<import("./types.js").Child[]>]} Its tab, and its content. */
function screenOf(club) {
  const { screen, evening, cards, member } = here();
  if (evening) return ["evenings", cards ? cardsScreen(evening, cards) : eveningScreen(club, evening)];
  if (member) return ["members", memberScreen(club, member)];
  if (screen === "evenings") return [screen, eveningsScreen(club)];
  if (screen === "members") return [screen, membersScreen(club)];
  if (screen === "settings" && club.role === "organise") return [screen, settingsScreen(club)];
  return ["standings", standingsScreen(club)];
}

/** @type {(club: Club, current: string) => HTMLElement} */
function heading(club, current) {
  const tabs = ["standings", "evenings", "members", ...(club.role === "organise" ? ["settings"] : [])];
  const organisers = club.role !== "organise" && myClub(id).tokens.organise;
  const [book] = club.rules.split(",");
  return html(
    "header",
    { class: here().cards ? "club-heading no-print" : "club-heading" },
    html("h1", {}, club.name),
    html(
      "p",
      { class: "small muted" },
      html("a", { href: `/house${queryOf({ rules: club.rules })}` }, words(book === club.rules ? `names.book.${book}` : "clubs.with_house_rules", { book: words(`names.book.${book}`) })),
      html("span", { class: "no-print" }, " · ", words(`clubs.role.${club.role}`), organisers ? [" · ", html("a", { href: `#${organisers}` }, words("clubs.link.as_organiser"))] : null),
    ),
    html("nav", { class: "tabs no-print", "aria-label": club.name }, tabs.map((tab) => linkTo({ screen: tab === "standings" ? null : tab }, { "aria-current": tab === current && "page", "data-tab": tab }, words(`clubs.tab.${tab}`)))),
  );
}

/** @param {Club} club What the organiser must not miss. */
function notices(club) {
  const late = (club.changed_since_closing ?? []).filter(({ id, round }) => String(id) !== here().evening || (round && String(round) !== here().round));
  const placeOf = (/** @type {typeof late[0]} */ place) => [titleOf(place), ...(place.round ? [words("clubs.round.numbered", { number: place.round })] : [])].join(" · ");
  return [
    ...(club.strays ?? []).filter(({ known }) => !known).map((stray) => strayNotice(club, stray)),
    ...late.map((place) => html("p", { class: "notice no-print" }, words("clubs.table.late_notice"), " ", linkTo({ evening: place.id, round: place.round || null }, {}, placeOf(place)))),
  ];
}

/** @param {Club} club */
function undoButton(club) {
  if (!club.undo) return null;
  const { number, action, names } = club.undo;
  const what = words(`clubs.step.${action}`, { names: names.length > 3 ? `${names.slice(0, 3).join(", ")}…` : names.join(", ") });
  const undo = () => ask(club, { title: words("clubs.undo.button"), content: [html("p", {}, words("clubs.undo.help", { what }))], label: "undo.button", submit: (send) => send({ action: "undo", number }) });
  return html("div", { class: "undo no-print" }, button("undo.last", undo, "quiet", { what }));
}

async function draw() {
  const address = location.search;
  const club = await readClub({ season: here().season });
  useFlowersOf(club.rules.split(",")[0]);
  const [tab, coming] = screenOf(club);
  const content = await Promise.resolve(coming).catch((error) => (error instanceof Refusal && error.status === NOT_FOUND ? [html("p", { class: "notice" }, sentence(error))] : Promise.reject(error)));
  if (address !== location.search) return; // another screen is on its way
  keepingFocus(() => fill(root, heading(club, tab), notices(club), html("div", { id: "screen", class: "stack", tabindex: -1 }, content), undoButton(club)));
  document.title = `${club.name} · spurv`;
  for (const other of document.querySelectorAll(".languages a")) other.setAttribute("href", `${queryOf({ ...here(), lang: other.getAttribute("lang") })}#${token}`);
}

/** @param {() => void} redraw */
function keepingFocus(redraw) {
  const stops = () => [...root.querySelectorAll("a, button, select, #screen")];
  const at = stops().findIndex((stop) => stop === document.activeElement);
  redraw();
  /** @type {HTMLElement | undefined} */ (stops()[at])?.focus({ preventScroll: true });
}

/** @param {unknown} trouble */
function showTrouble(trouble) {
  if (trouble && !(trouble instanceof Refusal)) console.error(trouble);
  byId("signal").textContent = trouble && !isFinal(trouble) ? words("clubs.signal.lost") : "";
  if (isFinal(trouble)) fill(root, html("section", { class: "card narrow" }, html("h1", {}, words("site.refused")), html("p", {}, sentence(trouble)), html("a", { class: "button", href: "/clubs" }, words("clubs.start.mine"))));
}

/** The button that opened a dialog is gone if the page was drawn meanwhile, and so cannot take the focus back. */
function focusAfterDialog() {
  if (!document.querySelector("dialog[open]") && !root.contains(document.activeElement)) document.getElementById("screen")?.focus({ preventScroll: true });
}

ignoreStrayTaps();
addEventListener("close", focusAfterDialog, true);
addEventListener("popstate", () => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close(); // it belongs to the screen that was left
  refresh();
});
follow(draw, showTrouble);
