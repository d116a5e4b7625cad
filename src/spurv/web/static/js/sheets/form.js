// The boxes of one hand. They are made once and then updated, so that others' changes never
// disturb somebody who is typing.

import { fill, html, pageData, toast } from "../dom.js";
import { groupNode } from "../tiles.js";
import { words } from "../words.js";
import { isSelfDrawn, offendersOf, same, sourceOf, winnerOf, withOffenderToggled, withWinningTilesMoved } from "./boxes.js";
import { penaltyBoxes } from "./penalties.js";
import { askTiles } from "./tiles-dialog.js";

/** @typedef {import("./fields.js").Entry} Entry */
/** @typedef {import("./fields.js").Fields} Fields */
/** @typedef {import("./fields.js").Hand} Hand */
/** @typedef {{id: string, fields: Fields, worked?: Hand}} Shown `worked` is the server's last word on it. */
/** @typedef {(now: Fields, seen: Shown) => void} Edit `seen` is what was on show when the edit began. */

const TYPING_PAUSE_MS = 300;

/** @type {(entry: Entry) => Entry | null} */
const orNothing = (entry) => (Object.values(entry).some((part) => part != null) ? entry : null);

/** @type {(node: HTMLElement, pressed: boolean) => void} */
const press = (node, pressed) => node.setAttribute("aria-pressed", String(pressed));

/**
 * For the press on a button that flushes: leaving a box can move the button from under the finger.
 * @param {Event} event
 */
export const keepFocus = (event) => event.preventDefault();

/**
 * @param {import("./outbox.js").Outbox} sheet
 * @param {Edit} onEdit
 * @param {(boxes: Fields) => void} onTyping What a box holds so far, to be previewed and not stored.
 */
export function handForm(sheet, onEdit, onTyping) {
  /** @type {Shown} */
  let shown = { id: "", fields: {} };
  /** @type {(() => boolean)[]} */
  const flushes = [];
  /** Hands over what has been typed, and tells whether all of it made sense. */
  const flush = () => flushes.map((each) => each()).every(Boolean);

  /** @param {(fields: Fields) => Fields} change */
  const tap = (change) => () => {
    flush();
    onEdit(change(shown.fields), shown);
  };

  /** @param {{kind: string, player?: number}} outcome */
  const toggleOutcome = (outcome) =>
    tap((fields) => ({
      outcome: same(fields.outcome, outcome) ? null : outcome,
      giver: fields.giver === outcome.player ? null : fields.giver,
      ...(outcome.kind === "won" && withWinningTilesMoved(fields, Number(outcome.player), sheet.view)),
    }));

  /**
   * Reports the text once its box is left, since a pause may come between the 1 and the 6 of 16.
   * Until then it is not written over.
   * @param {HTMLInputElement | HTMLTextAreaElement} box
   * @param {(text: string, fields: Fields) => Fields | null} read Null for text that makes no sense.
   */
  function typed(box, read) {
    /** @type {Shown | null} */
    let began = null;
    let timer = 0;
    const report = () => {
      clearTimeout(timer);
      const [seen, now] = [began, began && read(box.value, began.fields)];
      box.setAttribute("aria-invalid", String(Boolean(seen && !now)));
      if (!seen || !now) return !seen;
      began = null;
      onEdit(now, seen);
      return true;
    };
    box.addEventListener("input", () => {
      began ??= shown;
      clearTimeout(timer);
      timer = setTimeout(() => began?.id === shown.id && onTyping(read(box.value, shown.fields) ?? {}), TYPING_PAUSE_MS);
    });
    box.addEventListener("change", () => report() || toast(words("sheets.form.whole_number")));
    box.addEventListener("blur", report);
    flushes.push(report);
    return (/** @type {string} */ text) => {
      if (box.disabled && box.ariaInvalid === "true") [began, box.ariaInvalid] = [null, "false"];
      if (began || box.value.trim() === text) return;
      box.value = text;
      if (document.activeElement === box) box.select();
    };
  }

  /** @param {number} player */
  async function enterTiles(player) {
    flush();
    const [seen, field] = [shown, `entry${player}`];
    const { hand, win, size, claimed_kongs, dealt_ready } = seen.fields[field] ?? {};
    const facts = { ...(claimed_kongs != null && { claimed_kongs }), ...(dealt_ready && { dealt_ready }) };
    const winner = winnerOf(seen.fields);
    const options = { rules: sheet.view.rules, seat: seen.worked?.seats[player], round: seen.worked?.round, hand, win, facts };
    const entry = await askTiles(sheet.view.names[player], { ...options, winner: winner === null ? null : winner === player }, () => sheet.computes);
    if (!entry) return;
    /** @type {Fields} */
    const boxes = { [field]: { ...entry, size: size === "short" && !entry.win ? size : undefined } };
    if (entry.win) Object.assign(boxes, { outcome: { kind: "won", player }, drawn: false }, (isSelfDrawn(entry.win) || seen.fields.giver === player) && { giver: null });
    onEdit(boxes, seen);
  }

  /** @param {number} player */
  function playerRow(player) {
    const field = `entry${player}`;
    /** @type {(what: string, onclick: () => unknown, look?: string) => HTMLButtonElement} */
    const control = (what, onclick, look) => html("button", { type: "button", class: look, "data-mark": what, onclick }, words(`sheets.form.${what}`));
    const toggleSize = (/** @type {string} */ size) =>
      tap((fields) => ({ [field]: orNothing({ ...fields[field], size: fields[field]?.size === size ? undefined : size }) }));
    const controls = {
      won: control("won", toggleOutcome({ kind: "won", player }), "won"),
      score: html("input", { inputmode: "numeric", enterkeyhint: "done", autocomplete: "off", maxlength: 15, placeholder: words("sheets.form.score") }),
      tiles: control("tiles", () => enterTiles(player)),
      short: control("short", toggleSize("short"), "chip"),
      long: control("long", toggleSize("long"), "chip"),
      false_call: control("false", sheet.view.penalties?.shared_false_calls ? tap((fields) => withOffenderToggled(fields, player)) : toggleOutcome({ kind: "false", player }), "chip"),
    };
    const { won, score, tiles, short, long, false_call: falseCall } = controls;
    const showScore = typed(score, (text, fields) => {
      const digits = text.replace(/\s/g, "").replace(/[.,]0{0,2}$/, "");
      return /^\d*$/.test(digits) ? { [field]: orNothing({ score: digits ? Number(digits) : undefined, size: fields[field]?.size }) } : null;
    });
    const [who, held] = [html("div", { class: "who" }), html("div", { class: "groups" })];
    const node = html("div", { class: "entry", "data-player": player }, who, html("div", { class: "main" }, won, score, tiles), html("div", { class: "chips" }, short, long, falseCall), held);

    function update() {
      const { fields, worked } = shown;
      /** @type {Entry} */
      const entry = fields[field] ?? {};
      const [name, winner] = [sheet.view.names[player], winnerOf(fields)];
      const unscored = Boolean(fields.outcome) && winner === null;
      const idle = unscored || entry.size === "long" || (!sheet.view.losers_score && winner !== null && winner !== player);
      for (const [what, each] of Object.entries(controls)) {
        each.setAttribute("aria-label", words("sheets.form.of", { what: words(`sheets.form.${what}`), name }));
      }
      fill(who, html("b", {}, name), worked && html("span", { class: `wind wind-${worked.seats[player]}` }, words(`names.wind.${worked.seats[player]}`)));
      press(won, winner === player);
      press(falseCall, offendersOf(fields).includes(player));
      press(short, entry.size === "short");
      press(long, entry.size === "long");
      for (const chip of [short, long, falseCall]) chip.hidden = !sheet.view.mistakes && chip.getAttribute("aria-pressed") !== "true";
      score.disabled = idle;
      tiles.disabled = idle && (unscored || !entry.win);
      short.disabled = long.disabled = unscored;
      const counted = worked && same(worked.fields[field], entry) ? worked.scores[player] : null;
      showScore(unscored ? "" : entry.size === "long" ? "0" : String(entry.score ?? counted ?? ""));
      const groups = unscored ? [] : [...(entry.hand ?? "").split(" "), entry.win?.tile].filter(Boolean);
      fill(held, groups.map((group) => groupNode(String(group))));
    }
    return { node, update };
  }

  const rows = sheet.view.names.map((_, player) => playerRow(player));
  const dead = html("button", { type: "button", "data-mark": "dead", onclick: toggleOutcome({ kind: "dead" }) }, words("sheets.form.dead"));
  const note = html("textarea", { rows: 1, maxlength: pageData("limits").note, placeholder: words("sheets.form.note"), "aria-label": words("sheets.form.note") });
  const showNote = typed(note, (text) => ({ note: text.trim() }));
  const givers = sheet.view.names.map((_, player) => html("option", { value: player }));
  const wall = html("option", { value: "wall" }, words("sheets.form.wall"));
  const answer = () => onEdit({ giver: /\d/.test(giver.value) ? Number(giver.value) : null, drawn: giver.value === "wall" }, shown);
  /** @type {HTMLSelectElement} */
  const giver = html("select", { onchange: answer }, html("option", { value: "" }, words("sheets.form.choose")), wall, givers);
  const entries = html("div");
  const penalties = penaltyBoxes(sheet, tap);
  const giverField = html("label", { class: "field giver" }, words("sheets.form.giver"), giver);

  /** @param {Shown} next */
  function show(next) {
    shown = next;
    const { fields } = next;
    const seated = sheet.view.seating.map((player) => rows[player].node);
    if (seated.some((row, at) => row !== entries.children[at])) fill(entries, seated);
    for (const row of rows) row.update();
    penalties?.show(fields);
    press(dead, fields.outcome?.kind === "dead");
    showNote(fields.note ?? "");
    givers.forEach((option, player) => Object.assign(option, { text: sheet.view.names[player], disabled: player === winnerOf(fields) }));
    giver.value = String(sourceOf(fields) ?? "");
    const win = fields[`entry${winnerOf(fields)}`]?.win;
    wall.disabled = Boolean(win) && !isSelfDrawn(win);
    giverField.hidden = winnerOf(fields) === null || !(sheet.view.giver_pays || fields.giver != null);
  }

  const node = html("div", { class: "hand-form" }, entries, giverField, penalties?.node, html("div", { class: "closing" }, dead, note));
  return { node, show, flush };
}
