// The boxes that say how a season or a tournament is ranked.

import { html } from "../dom.js";
import { words } from "../words.js";
import { choice, field, labelled, numberBox } from "./forms.js";
import { note } from "./parts.js";
import { MEASURES } from "./standings.js";

const TIE_BREAKS = [...MEASURES, "firsts", "wins"];
const MOST = 10_000;

/** @param {import("./types.js").Ranking} ranking */
export function rankingForm(ranking) {
  const titled = (/** @type {readonly string[]} */ measures) => measures.map((measure) => [measure, words(`clubs.column.${measure}`)]);
  const by = choice("by", titled(MEASURES), ranking.by);
  const breaks = Array.from({ length: Math.max(2, ranking.tie_breaks.length) }, (_, at) => choice("tie_break", [["", "–"], ...titled(TIE_BREAKS)], ranking.tie_breaks[at]));
  const points = ranking.points.map((value) => numberBox("points", value, -MOST, MOST));
  const least = numberBox("least_games", ranking.least_games, 0, MOST);
  return {
    nodes: [
      field("ranking.measure", by),
      html("div", { class: "fields pairs" }, breaks.map((box, at) => labelled(words("clubs.ranking.tie_break", { number: at + 1 }), box))),
      html("fieldset", {}, html("legend", {}, words("clubs.ranking.points")), html("div", { class: "four" }, points.map((box, at) => labelled(`${at + 1}.`, box))), note(words("clubs.ranking.points_help"))),
      field("ranking.least_games", least),
    ],
    answers: () => ({
      by: by.value,
      tie_breaks: breaks.map(({ value }) => value).filter(Boolean),
      points: points.map(({ value }) => Number(value)),
      least_games: Number(least.value),
    }),
  };
}
