// Adds a sheet, a file or an online game: first finds it, and then asks who each name is.

import { Refusal, api, randomKey } from "../api.js";
import { html } from "../dom.js";
import { recentSheets } from "../sheets/recent.js";
import { signed, words } from "../words.js";
import { limits, post, queryOf } from "./connection.js";
import { ask, choice, dateBox, field, labelled, peopleOf, personChoice } from "./forms.js";
import { go, note } from "./parts.js";
import { dayOf, sentence, titleOf, today } from "./wording.js";

/** @typedef {import("./types.js").Club} Club */
/** @typedef {{hands: number, copy: boolean, players: {name: string, total: number, member: number | null, alike: number[]}[]}} Offer */
/** @typedef {{link: string, evening?: number, warnings?: string[]}} Found */

const UNREADABLE = 422;

/** @type {(club: Club, into?: {evening: number}) => void} */
export function addSheet(club, into) {
  const link = html("input", { name: "link", inputmode: "url", autocomplete: "off", autocapitalize: "none", placeholder: "https://…" });
  const file = html("input", { type: "file", name: "file", accept: ".csv,.tsv,.txt,.xlsx" });
  const opened = recentSheets().map(({ id, token, names, opened }) => [`/sheets/${id}#${token}`, `${names.join(", ")} (${dayOf(new Date(opened).toISOString().slice(0, 10))})`]);
  const recent = choice("recent", [["", words("clubs.form.choose")], ...opened]);
  const ways = [link, recent, file];
  for (const way of ways) way.addEventListener("input", () => ways.forEach((other) => other === way || (other.value = "")));
  const key = randomKey();
  ask(club, {
    title: words("clubs.add.button"),
    content: [field("add.link", link), opened.length > 0 && field("add.recent", recent), field("add.file", file)],
    label: "add.next",
    async submit() {
      const found = file.files?.[0] ? await imported(club, file.files[0], key) : { link: link.value || recent.value };
      await matchNames(club, { ...found, ...into });
    },
  });
}

/** @type {(club: Club, file: File, key: string) => Promise<Found>} */
async function imported(club, file, key) {
  if (file.size > limits.file) throw new Error(words("sheets.start.too_large", { limit: limits.file / 1e6 }));
  try {
    return await api("POST", `/api/sheets/import${queryOf({ rules: club.rules })}`, { body: file, token: key, on: "server" });
  } catch (error) {
    throw error instanceof Refusal && error.status === UNREADABLE ? new Error(`${sentence(error)} ${words("clubs.add.file_help")}`) : error;
  }
}

/**
 * Only a name that is spelt as a member's is chosen beforehand.
 * @type {(club: Club, found: Found) => Promise<void>}
 */
export async function matchNames(club, { link, evening, warnings = [] }) {
  /** @type {Offer} */
  const offer = await post("/matches", { link });
  const people = peopleOf(club);
  const choices = offer.players.map(({ name, member, alike }) => {
    const likely = people.filter(({ id }) => alike.includes(id)).map((each) => [each.id, words("clubs.add.perhaps", { name: each.name })]);
    const fresh = member ? [] : ["member", "guest"].map((kind) => [kind, words(`clubs.add.new_${kind}`, { name })]);
    return personChoice("player", people.filter(({ id }) => !alike.includes(id)), member, [...likely, ...fresh, ["nobody", words("clubs.add.nobody")]]);
  });
  /** @type {(name: string, value: string) => unknown} */
  const answerFor = (name, value) => Number(value) || (value === "nobody" ? null : { name, guest: value === "guest" });
  const when = choice("evening", [[0, words("clubs.evening.new")], ...club.evenings.map((each) => [each.id, titleOf(each)])], evening);
  const date = dateBox(today());
  const dateField = field("column.date", date);
  const showDate = () => (dateField.hidden = date.disabled = when.value !== "0");
  when.onchange = showDate;
  showDate();
  ask(club, {
    title: words("clubs.add.who"),
    content: [
      note(`${words("clubs.table.hands", { count: offer.hands })}.`, words(offer.copy ? "clubs.add.copied" : "clubs.add.followed")),
      ...warnings.map((warning) => html("p", { class: "notice small" }, sentence(warning))),
      ...offer.players.map(({ name, total }, at) => labelled(`${name} (${signed(total)})`, choices[at])),
      field("column.evening", when),
      dateField,
    ],
    label: "add.count",
    async submit(send, answer) {
      const players = Object.fromEntries(offer.players.map(({ name }, at) => [name, answerFor(name, choices[at].value)]));
      const where = Number(when.value) ? { evening: Number(when.value) } : { date: date.value, season: club.season };
      const { made } = await send({ action: "add_sheet", link, players, ...where, ...answer });
      await go({ evening: where.evening ?? made.evenings[0] });
    },
  });
}
