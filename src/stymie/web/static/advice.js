// Advice on the open question, and the exact result of a small fight.

import { button, dialog, fillWhenReady, h, meter, percent } from "./dom.js";
import { bars } from "./odds.js";

const MOST_SHOWN = 8;

export function openAdvice(table, who) {
  const { question } = table.view;
  const box = dialog(`Advice for ${who}`);
  const say = (line) => () => {
    if (table.view.question !== question) {
      return box.body.replaceChildren(h("p.alarm", { role: "alert" }, "The fight has moved on. Ask again."));
    }
    box.close();
    table.say(line);
  };
  const row = (option, place) =>
    h(
      "tr",
      {},
      h("td", {}, button(option.line, say(option.line), { class: place === 0 && "primary" }), h("p.quiet", {}, option.reason)),
      h(
        "td.number",
        {},
        h("strong", {}, percent(option.win, 1)),
        meter(option.win),
        h("small.quiet", {}, `${Math.floor(100 * option.low)} to ${Math.ceil(100 * option.high)}%`),
      ),
    );
  fillWhenReady(box.body, table.ask(`advice?who=${encodeURIComponent(who)}`, box.signal), (advice) => [
    h("h3", {}, advice.verdict),
    h(
      "table.advice",
      {},
      h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Option"), h("th", { scope: "col" }, "Wins"))),
      h("tbody", {}, advice.options.slice(0, MOST_SHOWN).map(row)),
    ),
    advice.options.length > MOST_SHOWN && h("p.quiet", {}, `And ${advice.options.length - MOST_SHOWN} that did no better.`),
    h("p.quiet", {}, advice.assumptions.join(" ")),
  ]);
}

export function openSolution(table) {
  const result = h("div");
  let asking;
  const solve = (play) => {
    asking?.abort();
    asking = new AbortController();
    fillWhenReady(result, table.ask(`solution?play=${play}`, asking.signal), (solution) => [
      h("h3", {}, solution.verdict),
      bars([...Object.entries(solution.wins), ...(solution.draws ? [["draws", solution.draws]] : [])]),
      h("p.quiet", {}, `Exact, from ${solution.states.toLocaleString()} states. ${solution.assumptions.join(" ")}`),
    ]);
  };
  const plays = [button("By tactics", () => solve("tactics")), button("By best play", () => solve("best"))];
  dialog("The exact result from here", h("div.row", {}, plays), result).signal.onabort = () => asking.abort();
  solve("tactics");
}
