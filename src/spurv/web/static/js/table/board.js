// Draws a scene: the walls, the discards, the middle of the table, and the seats around it.

import { byId, fill, html } from "../dom.js";
import { tileNode, useFlowersOf } from "../tiles.js";
import { words } from "../words.js";
import { Fit } from "./fit.js";
import { recentMistakes } from "./mistakes.js";
import { arrange, glide } from "./motion.js";
import { skipOpening } from "./opening.js";
import { throwNode, windDisc } from "./pieces.js";
import { eventsSince, placeOf } from "./scene.js";
import { SeatView } from "./seat.js";
import { sound } from "./sounds.js";
import { namesIn, outcomeOf, sentenceFor, toldAs } from "./telling.js";

/** @typedef {import("./scene.js").Scene} Scene */

const PLACES = [0, 1, 2, 3];
const LOG_LENGTH = 7;

export class Board {
  seats = PLACES.map((place) => new SeatView(place));
  /** @type {Scene | null} */
  #before = null;
  #fit = new Fit();

  /**
   * @param {Scene} scene
   * @param {DOMRect} [thrownFrom] Where the viewer's own discard stood in their hand.
   */
  draw(scene, thrownFrom) {
    useFlowersOf(scene.rules.extends);
    const news = eventsSince(scene, this.#before);
    const goesOn = this.#before?.hand_number === scene.hand_number && this.#before.player === scene.player;
    const claimedFrom = goesOn ? document.querySelector(".river .last")?.getBoundingClientRect() : undefined;
    const names = namesIn(scene);
    if (news.length > 0) skipOpening();
    if (!goesOn || freesRoom(scene, this.#before)) this.#fit.loosen();

    byId("title").textContent = `${words("table.hand_number", { number: scene.hand_number })} · ${words(`names.round.${scene.round}`)}`;
    byId("table").dataset.players = String(scene.players.length);
    for (const place of PLACES) {
      const player = scene.players.findIndex(({ seat }) => placeOf(scene, seat) === place);
      const seat = this.seats[place];
      seat.node.hidden = byId(`river-${place}`).hidden = player < 0;
      if (!goesOn) seat.bubble.hidden = true;
      if (player < 0) continue;
      seat.draw(scene, player, names[player], claimedFrom);
      const from = player === scene.player ? (thrownFrom ?? byId("hand").getBoundingClientRect()) : seat.rack.getBoundingClientRect();
      drawRiver(scene, player, place, names[player], goesOn ? from : undefined);
    }
    drawWalls(scene);
    drawPlaque(scene);
    fill(byId("mistakes"), recentMistakes(scene).map((event) => html("p", {}, sentenceFor(event, scene))));
    this.#tell(scene, news, goesOn);
    this.#before = scene;
  }

  /**
   * @param {Scene} scene
   * @param {import("./scene.js").GameEvent[]} news
   * @param {boolean} aloud
   */
  #tell(scene, news, aloud) {
    const [log, before] = [byId("log"), this.#before];
    const wentBack = before !== null && scene.event_count < before.event_count;
    if (!aloud || wentBack) fill(log);
    const sentences = (aloud && !wentBack ? news : scene.events).map((event) => sentenceFor(event, scene));
    if (scene.drawn && (!aloud || news.some(({ event, player }) => player === scene.player && ["draw", "loose", "early"].includes(event)))) {
      sentences.push(sentenceFor({ event: "draw", player: scene.player ?? 0, tile: scene.drawn }, scene, "draw"));
    }
    const ended = scene.result && !(aloud && before?.result) ? scene.result : null;
    if (ended) sentences.push(outcomeOf(ended, scene));
    log.append(...sentences.flatMap((sentence) => (sentence ? [html("p", {}, sentence)] : [])));
    while (log.children.length > LOG_LENGTH) log.firstChild?.remove();
    if (!aloud) return;

    const seatOf = (/** @type {number} */ player) => this.seats[placeOf(scene, scene.players[player].seat)];
    for (const event of news) {
      const call = callOf(event, scene);
      if (call) seatOf(event.player).say(call);
    }
    const winner = ended?.winner ?? null;
    if (winner !== null) seatOf(winner).say(`${words("names.action.win")}!`);
    if (typeof ended?.offender === "number") for (const caller of [ended.offender, ...(ended.fellow_offenders ?? [])]) seatOf(caller).say(words("table.false_call"));
    if (winner !== null) sound("win");
    else if (news.some((event) => callOf(event, scene))) sound("call");
    else if (news.some(({ event }) => event === "discard")) sound("tile");
  }
}

/**
 * A meld can save a row of the hand, and a replay can go back or hide the open hands.
 * @param {Scene} scene
 * @param {Scene | null} before
 */
function freesRoom(scene, before) {
  const shape = (/** @type {Scene} */ { players, player }) => String([players[player ?? 0].melds.length, players[0].open === undefined]);
  return !before || scene.event_count < before.event_count || shape(scene) !== shape(before);
}

/**
 * What a player says aloud, if anything.
 * @param {import("./scene.js").GameEvent} happened
 * @param {Scene} scene
 */
function callOf(happened, scene) {
  const told = toldAs(happened, scene);
  if (told === "chow" || told === "pung" || told === "kong") return `${words(`names.action.${told}`)}!`;
  if (told === "concealed_kong" || told === "add") return `${words("names.action.kong")}!`;
  if (told === "call") return `${words("names.action.win")}!`;
  if (told === "original_call") return `${words("names.action.declare")}!`;
  if (told === "caught") return words("table.false_call");
  return told === "ready" ? words("table.i_sit_on_a_stone") : null;
}

/**
 * @param {Scene} scene
 * @param {number} player
 * @param {number} place
 * @param {string} name
 * @param {DOMRect | undefined} from
 */
function drawRiver(scene, player, place, name, from) {
  const [river, { discards }] = [byId(`river-${place}`), scene.players[player]];
  river.setAttribute("aria-label", words("table.discards_of", { name }));
  river.dataset.wind = words(`names.wind.${scene.players[player].seat}`);
  river.classList.toggle("on-turn", scene.turn === player);
  const { nodes, added } = arrange(river, discards, tileNode);
  nodes.forEach((node, at) => {
    const last = scene.last_discard === player && at === nodes.length - 1;
    node.classList.toggle("last", last);
    node.classList.toggle("offered", last && scene.offer !== null && !["add", "robbable"].includes(scene.offer.event));
  });
  for (const node of added) glide(node, from);
}

/** @param {Scene} scene */
function drawWalls(scene) {
  for (const [wind, stacks] of Object.entries(scene.wall.sides)) {
    const { nodes } = arrange(byId(`wall-${placeOf(scene, wind)}`), [...stacks].fill(""), () => html("i"));
    nodes.forEach((node, at) => {
      node.className = `stack-${stacks[at]}`;
      node.classList.toggle("gap", wind === scene.wall.side && at + 1 === scene.wall.stack);
    });
  }
}

/** @param {Scene} scene */
function drawPlaque(scene) {
  const plaque = byId("plaque");
  plaque.dataset.turn = scene.turn === null ? "" : String(placeOf(scene, scene.players[scene.turn].seat));
  plaque.hidden = scene.stage === "waiting";
  const latest = scene.events.findLast(({ event }) => ["discard", "chow", "pung", "kong"].includes(event));
  const thrown = scene.offer?.tile ?? (latest?.event === "discard" && latest.tile);
  fill(
    plaque,
    thrown && html("span", { class: "thrown", "aria-hidden": "true" }, tileNode(thrown)),
    windDisc(scene.round, words(`names.round.${scene.round}`)),
    html("span", { class: "left-count" }, html("strong", {}, scene.tiles_left), " ", words("table.tiles_left", { count: scene.tiles_left })),
    !thrown && html("span", { class: "throws" }, scene.dice.map(throwNode)),
  );
}
