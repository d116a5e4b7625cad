// The dialogs that ask who has come, and seat them.

import { Refusal } from "../api.js";
import { fill, html } from "../dom.js";
import { words } from "../words.js";
import { limits, send } from "./connection.js";
import { ask, checkBox, dateBox, field, numberBox, peopleOf, personChoice, textBox, ticked } from "./forms.js";
import { button, go, note } from "./parts.js";
import { byName, sentence, today } from "./wording.js";

/** @typedef {import("./types.js").Club} Club */
/** @typedef {import("./types.js").Evening} Evening */
/** @typedef {import("./types.js").Round} Round */

const FEWEST_AT_A_TABLE = 3;

/**
 * A tick for each member, a box for a newcomer, and the choice between resting and tables of three.
 * @param {Club} club
 * @param {{present: number[], threes: boolean}} before
 * @param {(present: number[]) => void} [onChange]
 */
function attendance(club, before, onChange) {
  const tickFor = (/** @type {{id: number, name: string}} */ { id, name }, /** @type {boolean} */ checked) => ticked(name, checkBox(checked, { value: id }));
  const people = peopleOf(club).filter(({ id, retired }) => !retired || before.present.includes(id));
  const ticks = html("div", { class: "ticks", onchange: update }, people.map((member) => tickFor(member, before.present.includes(member.id))));
  const boxes = () => [...ticks.querySelectorAll("input")];
  const present = () => boxes().filter(({ checked }) => checked).map(({ value }) => Number(value));
  const [count, everybody] = [html("legend"), checkBox(false, { onchange: tickAll })];
  const [rest, threes] = [false, true].map((value) => html("input", { type: "radio", name: "threes", value: String(value), checked: value === before.threes }));
  const leftOver = html("fieldset", {}, html("legend", {}, words("clubs.seat.left_over")), ticked(words("clubs.seat.rest"), rest), ticked(words("clubs.seat.threes"), threes));
  const guest = guestBox(club, (member) => (ticks.append(tickFor(member, true)), update()));

  function tickAll() {
    for (const box of boxes()) box.checked = everybody.checked;
    update();
  }

  function update() {
    count.textContent = words("clubs.seat.who", { count: present().length });
    everybody.checked = boxes().length > 0 && boxes().every(({ checked }) => checked);
    leftOver.hidden = !onChange && present().length % 4 === 0;
    onChange?.(present());
  }

  update();
  return {
    nodes: [html("fieldset", { class: "attendance" }, count, ticked(words("clubs.seat.everybody"), everybody), ticks), leftOver, guest.node],
    async answers() {
      if (guest.isTyped()) throw new Error(words("clubs.seat.guest_not_added"));
      if (present().length < FEWEST_AT_A_TABLE) throw new Error(words("clubs.seat.too_few"));
      return { present: present(), threes: threes.checked };
    },
  };
}

/** @type {(club: Club, onAdded: (member: {id: number, name: string}) => void) => {node: HTMLElement, isTyped: () => boolean}} */
function guestBox(club, onAdded) {
  const [name, trouble] = [textBox("guest", "", limits.name, false), html("div", { role: "alert" })];
  name.onkeydown = (press) => void (press.key === "Enter" && (press.preventDefault(), add()));
  name.oninput = () => fill(trouble);

  async function add(sure = false) {
    const typed = name.value.trim();
    if (!typed) return name.focus();
    try {
      const { made } = await send({ action: "add_members", names: [typed], guest: true, sure }, club.number);
      if (name.value) onAdded({ id: made.members[0], name: typed }); // else the first of two taps did
      name.value = "";
      fill(trouble);
    } catch (error) {
      const isQuestion = error instanceof Refusal && error.code === "member_alike";
      fill(trouble, html("div", { class: "notice" }, html("p", {}, sentence(error)), isQuestion && button("sure.member_alike", () => add(true))));
    }
  }

  const node = html("div", {}, html("div", { class: "with-button" }, field("seat.guest", name), button("seat.add_guest", () => add())), trouble);
  return { node, isTyped: () => Boolean(name.value.trim()) };
}

/** @param {Club} club */
export function newEvening(club) {
  const [date, come] = [dateBox(today()), attendance(club, { present: [], threes: false })];
  const twice = html("p", { class: "notice small" }, words("clubs.evening.exists"));
  const checkDate = () => (twice.hidden = !club.evenings.some((each) => each.date === date.value));
  date.oninput = checkDate;
  checkDate();
  let evening = 0;
  ask(club, {
    title: words("clubs.evening.new"),
    content: [field("column.date", date), twice, ...come.nodes],
    label: "seat.button",
    isSeating: true,
    async submit(send) {
      const answers = await come.answers();
      evening ||= (await send({ action: "open_evening", date: date.value, season: club.season })).made.evenings[0];
      await send({ action: "seat", evening, ...answers });
      await go({ evening });
    },
  });
}

/** @type {(club: Club, evening: Evening) => void} */
export function seatNext(club, evening) {
  const { id, tournament, rounds } = evening;
  const [come, count] = [attendance(club, evening), numberBox("rounds", 1, 1, limits.rounds)];
  const byStanding = checkBox(false, { name: "by_standing", onchange: () => (count.disabled = byStanding.checked) });
  ask(club, {
    title: words("clubs.round.numbered", { number: rounds.length + 1 }),
    content: [...come.nodes, rounds.length > 0 && ticked(words("clubs.seat.by_standing"), byStanding), tournament && field("seat.rounds", count)],
    label: "seat.button",
    isSeating: true,
    async submit(send, answer) {
      const how = byStanding.checked ? { by_standing: true, ...answer } : { rounds: Number(count.value) };
      await send({ action: "seat", evening: id, ...(await come.answers()), ...how });
      await go({ evening: id, round: evening.playing < rounds.length ? rounds.length + 1 : null }, true);
    },
  });
}

/** @type {(club: Club, evening: Evening, round: Round) => void} */
export function seatAgain(club, evening, { number, tables }) {
  const stays = tables.map(({ hands }) => checkBox(true, { disabled: hands > 0 }));
  const isWhole = tables.map(() => true);
  const come = attendance(club, evening, (present) =>
    tables.forEach(({ hands, players }, at) => {
      const whole = hands > 0 || players.every(({ member }) => !member || present.includes(member));
      if (whole !== isWhole[at]) stays[at].checked = isWhole[at] = whole;
    }),
  );
  const labels = tables.map(({ number, players }) => `${words("clubs.table.numbered", { number })}: ${players.map(({ name }) => name).join(", ")}`);
  const keeping = html("fieldset", {}, html("legend", {}, words("clubs.seat.staying")), stays.map((box, at) => ticked(labels[at], box)), note(words("clubs.seat.staying_help")));
  ask(club, {
    title: words("clubs.seat.again"),
    content: [note(words("clubs.seat.again_help", { number })), ...come.nodes, keeping],
    label: "seat.button",
    isSeating: true,
    async submit(send) {
      const keep = tables.filter((_, at) => stays[at].checked).map(({ sheet }) => sheet);
      await send({ action: "seat_again", evening: evening.id, round: number, keep, ...(await come.answers()) });
    },
  });
}

/** @type {(club: Club, evening: Evening, round: Round) => void} */
export function swapPlayers(club, evening, { number, tables, resting }) {
  const free = [...tables.filter(({ hands }) => !hands).flatMap(({ players }) => players), ...resting];
  const people = free.flatMap(({ member, name }) => (member ? [{ id: member, name }] : [])).sort(byName);
  const [one, other] = [personChoice("one", people), personChoice("other", people)];
  /** @type {(seated: {member: number | null}[]) => number[]} */
  const swapped = (seated) => seated.flatMap(({ member }) => (member === Number(one.value) ? Number(other.value) : member === Number(other.value) ? Number(one.value) : (member ?? [])));
  ask(club, {
    title: words("clubs.seat.swap"),
    content: [note(words("clubs.seat.swap_help")), field("seat.one", one), field("seat.other", other)],
    isSeating: true,
    submit: (send) => send({ action: "seat_by_hand", evening: evening.id, round: number, tables: tables.map(({ players }) => swapped(players)), resting: swapped(resting) }),
  });
}
