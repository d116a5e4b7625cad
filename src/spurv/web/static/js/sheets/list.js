// The saved hands as a table, with each game's totals.

import { html } from "../dom.js";
import { words } from "../words.js";
import { penaltiesOf, winnerOf } from "./boxes.js";
import { newHands } from "./choices.js";
import { labelOf, sentence, textOf } from "./fields.js";
import { amountNode } from "./payments.js";

/** @typedef {import("./fields.js").Hand} Hand */
/** @typedef {import("./outbox.js").Outbox} Outbox */
/** @typedef {import("../dom.js").Child} Child */

/**
 * @param {Hand} hand
 * @param {number} player
 */
function cellOf({ fields, seats, scores, net }, player) {
  const [won, east] = [winnerOf(fields) === player, words("names.wind.E")];
  const size = scores[player] !== null && fields[`entry${player}`]?.size;
  /** @type {(mark: string, meaning: string, look: string) => HTMLElement} */
  const sign = (mark, meaning, look) => html("span", { class: look, role: "img", "aria-label": meaning }, mark);
  return html(
    "td",
    { class: won ? "winner" : null },
    amountNode(net[player]),
    html("small", {}, seats[player] === "E" && sign(east[0], east, "east"), won && sign("★", words("sheets.form.won"), "star"), scores[player]),
    size ? html("small", {}, words(`sheets.form.${size}`)) : null,
  );
}

/**
 * What waits for longer than the moment that sending takes.
 * @param {Outbox} sheet
 */
export const delayedItems = (sheet) => (sheet.connected && !sheet.notices.length ? [] : sheet.items);

/**
 * @param {Outbox} sheet
 * @param {((hand: Hand) => void) | null} correct Null for one who only reads.
 */
export function handsTable(sheet, correct) {
  const { names, seating, hands, games, totals, next } = sheet.view;
  const several = (games.at(-1)?.number ?? 1) > 1;
  const delayed = delayedItems(sheet).map(({ change }) => change);
  const unsent = delayed.length ? newHands(sheet.uncounted, sheet.view).map(({ change }) => change) : [];
  if (!hands.length && !unsent.length) return [html("p", { class: "muted" }, words("sheets.list.none"))];
  const touched = delayed.filter(({ action }) => action !== "insert").map(({ hand }) => hand);
  /** @param {Hand} hand An inserted one gets its lasting id from the server, so no change can name it yet. */
  const lacksId = ({ id }) => id.startsWith("+") && Number(id) > sheet.told.number;

  /** @type {(look: string, content: Child) => HTMLElement} */
  const wide = (look, content) => html("tr", { class: look }, html("td", { colspan: names.length + 1 }, content));
  /** @type {(label: string, amounts: number[]) => HTMLElement} */
  const sums = (label, amounts) =>
    html("tr", { class: "sums" }, html("th", { scope: "row", "aria-label": label }, "Σ"), seating.map((player) => html("td", {}, amountNode(amounts[player]))));

  const groups = hands.map((hand, at) => {
    const { fields, number, game, round } = hand;
    const heading = [several && words("sheets.game", { number: game }), words(`names.round.${round}`)].filter(Boolean).join(" · ");
    const gameTotal = words("sheets.evening.game_total", { number: game });
    const label = words("sheets.list.correct", { number });
    const opener = correct && !lacksId(hand) ? html("button", { type: "button", "data-hand": hand.id, "aria-label": label, title: label, onclick: () => correct(hand) }, number) : number;
    const remarks = [
      fields.net && words("sheets.form.net"),
      winnerOf(fields) === null ? fields.outcome && textOf("outcome", fields.outcome, names) : fields.giver !== null && `${words("sheets.form.giver")} ${names[fields.giver]}`,
      ...penaltiesOf(fields).map((field) => `${labelOf(field, names)}: ${textOf(field, fields[field], names)}`),
      fields.note,
      (touched.includes(hand.id) || lacksId(hand)) && words("sheets.signal.unsent"),
    ].filter(Boolean);
    return html(
      "tbody",
      {},
      (game !== hands[at - 1]?.game || round !== hands[at - 1]?.round) && wide("round", heading),
      html("tr", { class: "hand" }, html("th", { scope: "row" }, opener), seating.map((player) => cellOf(hand, player))),
      remarks.length > 0 && wide("remark", remarks.join(" · ")),
      [...hand.faults, ...hand.warnings].map(({ message }) => wide("remark warning", sentence(message))),
      several && hands[at + 1]?.game !== game && [wide("caption", gameTotal), sums(gameTotal, games[game - games[0].number].totals)],
    );
  });
  const waiting = unsent.map(({ now }, at) => {
    const outcome = textOf("outcome", now?.outcome, names);
    return html("tbody", {}, wide("remark unsent", [words("sheets.hand", { number: next.number + at }), outcome, words("sheets.signal.unsent")].join(" · ")));
  });
  const total = words(several ? "sheets.evening.total" : "sheets.column.total");
  const header = html("tr", {}, html("th", { scope: "col", "aria-label": words("sheets.column.hand") }, "#"), seating.map((player) => html("th", { scope: "col" }, names[player])));
  return [
    html("table", { class: "hands", "aria-labelledby": "hands-title" }, html("thead", {}, header), groups, waiting, html("tbody", { class: "grand" }, several && wide("round", total), sums(total, totals))),
    html("p", { class: "small muted key" }, words("sheets.list.key"), correct && html("span", { class: "no-print" }, " ", words("sheets.list.tap"))),
  ];
}
