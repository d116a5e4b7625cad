// Draws the account of a file, as `spurv.sheets.files.report` gives it.

import { html, pageData } from "../dom.js";
import { wording } from "../wording.js";
import { language, signed } from "../words.js";
import { sentence } from "./fields.js";
import { withColumn, withLayout, withRow } from "./import-choices.js";

/**
 * @typedef {import("./import-choices.js").Choices} Choices
 * @typedef {(change: (choices: Choices) => Choices) => void} Choose
 * @typedef {{label: string, title: string, role: string, examples: string[], asked: boolean}} Column
 * @typedef {{label: string, last: string | null, kind: string, reading: string, text: string, net: number[] | null}} Row
 * @typedef {object} Account
 * @property {string} tab
 * @property {string[]} tabs
 * @property {string} players_in
 * @property {string} rules
 * @property {boolean} carries_rules
 * @property {string[]} names
 * @property {number[] | null} totals
 * @property {{message: string}[]} questions
 * @property {{message: string}[]} warnings
 * @property {Column[]} columns
 * @property {Row[]} rows
 * @property {string[]} column_roles
 * @property {string[]} row_roles
 */

const MOST_ROWS = 300;
const MOST_WARNINGS = 100;
const PLAIN_KINDS = ["won", "dead", "false", "header"];

export const { words } = wording(pageData("import-words"), language, pageData("never-grouped"));

/** @param {Account} account */
export function resultOf({ names, totals, questions, warnings }) {
  return [
    questions.length > 0 && findings("notice error", words("questions"), questions),
    totals ? html("div", { id: "import-totals" }, html("h3", {}, words("totals")), amounts(names, totals)) : html("p", { class: "muted" }, words("no_totals")),
    warnings.length > 0 && findings("notice", words("warnings"), warnings.slice(0, MOST_WARNINGS)),
  ];
}

/** @type {(account: Account, choices: Choices, books: [string, string][], choose: Choose) => Node[]} */
export function detailsOf(account, choices, books, choose) {
  const [across, down] = account.players_in === "rows" ? ["row", "column"] : ["column", "row"];
  const rows = account.rows.filter((row, at) => at < MOST_ROWS || row.kind === "unclear" || choices.rows[row.label]).slice(0, 2 * MOST_ROWS);
  return [
    html("div", { class: "fields" }, settings(account, choices, books, choose)),
    html("div", {}, html("h3", {}, words(`${across}s`)), html("ul", { class: "import-list" }, account.columns.map((column) => columnItem(account, column, across, choices, choose)))),
    html(
      "div",
      {},
      html("h3", {}, words(`${down}s`)),
      html("ul", { class: "import-list" }, rows.map((row) => rowItem(account, row, down, choices, choose))),
      rows.length < account.rows.length && html("p", { class: "small muted" }, words("more_rows", { count: account.rows.length - rows.length })),
    ),
  ];
}

/** @type {(look: string, title: string, items: {message: string}[]) => Node} */
function findings(look, title, items) {
  return html("div", { class: look }, html("h3", {}, title), html("ul", {}, items.map(({ message }) => html("li", {}, sentence(message)))));
}

/** @type {(names: string[], values: number[]) => Node} */
function amounts(names, values) {
  const look = (/** @type {number} */ value) => (value > 0 ? "gain" : value < 0 ? "loss" : null);
  return html("dl", { class: "import-amounts" }, names.map((name, at) => html("div", {}, html("dt", {}, name), html("dd", { class: look(values[at]) }, signed(values[at])))));
}

/** @type {(id: string, options: string[][], value: string, changed: (value: string) => void) => HTMLSelectElement} */
function list(id, options, value, changed) {
  const items = options.map(([each, text]) => html("option", { value: each, selected: each === value }, text));
  return html("select", { id, onchange: (event) => changed(event.target.value) }, items);
}

/** @type {(account: Account, choices: Choices, books: [string, string][], choose: Choose) => (Node | false)[]} */
function settings(account, choices, books, choose) {
  /** @type {(name: string, options: string[][], value: string, change: (old: Choices, value: string) => Choices) => Node} */
  const field = (name, options, value, change) =>
    html("div", { class: "field" }, html("label", { for: `import-${name}` }, words(name)), list(`import-${name}`, options, value, (now) => choose((old) => change(old, now))));
  const tabs = [["", words("choose")], ...account.tabs.map((tab) => [tab, tab])];
  const ways = ["columns", "rows"].map((way) => [way, words(`in_${way}`)]);
  return [
    account.tabs.length > 1 && field("tab", tabs, choices.tab ?? "", (old, tab) => withLayout(old, { tab })),
    account.carries_rules ? html("p", {}, words("own_rules", { book: account.rules })) : field("rules", books, choices.rules, (old, rules) => ({ ...old, rules })),
    !account.carries_rules && field("players_in", ways, account.players_in, (old, players_in) => withLayout(old, { players_in })),
  ];
}

/** @type {(account: Account, column: Column, noun: string, choices: Choices, choose: Choose) => Node} */
function columnItem(account, { label, title, role, examples, asked }, noun, choices, choose) {
  const id = `import-column-${label}`;
  // An unanswered column shows no role, so that the reader's own can be the answer too.
  const shown = asked && !choices.columns[label] ? "" : role;
  const roles = account.column_roles.includes(shown) ? account.column_roles : [shown, ...account.column_roles];
  const options = roles.map((each) => [each, words(each ? `role.${each}` : "choose")]);
  return html(
    "li",
    { class: asked ? "asked" : null },
    html("label", { for: id }, html("span", { class: "small muted" }, words(noun, { label })), " ", html("b", {}, title), html("span", { class: "small muted cells" }, examples.join(" · "))),
    list(id, options, shown, (now) => account.column_roles.includes(now) && choose((old) => withColumn(old, label, now))),
  );
}

/** @type {(account: Account, row: Row, noun: string, choices: Choices, choose: Choose) => Node} */
function rowItem(account, { label, last, kind, reading, text, net }, noun, choices, choose) {
  const id = `import-row-${label}`;
  const isOpen = !last && (!PLAIN_KINDS.includes(kind) || label in choices.rows);
  const options = [["", words(kind === "unclear" ? "choose" : "row_role.found")], ...account.row_roles.map((role) => [role, words(`row_role.${role}`)])];
  const place = html("span", { class: "small muted" }, words(noun, { label: last ? `${label}–${last}` : label }));
  const told = [place, " ", reading, text && html("span", { class: "small muted cells" }, text)];
  return html(
    "li",
    { class: kind === "unclear" ? "asked" : null },
    html(isOpen ? "label" : "div", { for: isOpen && id }, told),
    net && amounts(account.names, net),
    isOpen && list(id, options, choices.rows[label] ?? "", (role) => choose((old) => withRow(old, label, role))),
  );
}
