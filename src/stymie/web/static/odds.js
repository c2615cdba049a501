// The exact odds of one line, in full.

import { dialog, fillWhenReady, h, meter, percent, words } from "./dom.js";

export function bars(entries) {
  const row = ([name, chance]) =>
    h("tr", {}, h("th", { scope: "row" }, name), h("td.number", {}, percent(chance, 1)), h("td.wide", {}, meter(chance)));
  return h("table.bars", {}, h("tbody", {}, entries.map(row)));
}

function fate(name, after) {
  const means = Object.entries(after.mean).map(([track, mean]) => `${words(track)} ${mean.toFixed(2)}`);
  return [
    h("h3", {}, `${name} afterwards`),
    bars([["out", after.out], ...Object.entries(after.conditions)]),
    h("p.quiet", {}, `On average: ${means.join(", ")}`),
  ];
}

export function openOdds(table, line) {
  const { body, signal } = dialog(line);
  fillWhenReady(body, table.ask(`odds?line=${encodeURIComponent(line)}`, signal), (odds) => [
    h("h3", {}, `${percent(odds.success, 1)} to succeed`),
    bars(Object.entries(odds.outcomes)),
    odds.affected.map((name) => fate(name, odds.after[name])),
    h("p.quiet", {}, odds.assumptions.join(" ")),
  ]);
}
