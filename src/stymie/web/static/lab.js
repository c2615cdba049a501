// The GM's lab: how the fight is likely to go, and what a change would do to it.

import { drawPage } from "./blocks.js";
import { alarm, button, dialog, download, form, h, labelled, redraw, select } from "./dom.js";

const QUESTIONS = {
  simulate: { title: "Simulate", about: "Who wins, how soon, and who falls." },
  report: { title: "Report", about: "Also what each option is worth, and a typical and a worst fight." },
  compare: {
    title: "Compare",
    about: "What a change does, on the same dice.",
    label: "Changes, one on each line",
    example: (foe) => `${foe}.count+=1`,
  },
  sweep: {
    title: "Sweep",
    about: "Wins over the values of one key, or a heat map of two.",
    label: "One or two ranges, one on each line",
    example: (foe) => `${foe}.count=1..6`,
  },
  balance: {
    title: "Balance",
    about: "The count or stat that gives the win rate you want.",
    label: "What to adjust, with a range if you like",
    example: (foe) => `${foe}.count`,
  },
};
const SYNTAX = "A change is WHO.KEY=VALUE, with += or -= to adjust; WHO.ban=OPTION; WHO.turn=first; or rules.SETTING=VALUE. WHO is a fighter, a kind, a side or all.";
const LIMITS = "Play goes on meanwhile. The lab stops after a minute, and shows what it has.";

export function openLab(table) {
  const { fighters, party, winner } = table.view;
  const foe = Object.keys(fighters).findLast((name) => fighters[name].side !== party).replace(/ \d+$/, "");
  const problem = alarm();
  const controls = h("div.stack", { tabindex: -1 });
  const status = h("p.quiet", { role: "status" }, LIMITS);
  const results = h("div.stack.results", { tabindex: -1 });
  const start = select([["now", "Where it stands"], ["start", "The start"]], winner ? "start" : "now");
  const side = select([...new Set(Object.values(fighters).map((each) => each.side))], party);
  const fights = h("input", { type: "number", min: 1, max: 100000, value: 10000, required: true });
  const win = h("input", { type: "number", min: 1, max: 99, value: 70, required: true });
  const run = h("button.primary", {}, "Run");
  const asking = Object.entries(QUESTIONS).filter(([, { example }]) => example);
  const boxes = new Map(asking.map(([name, { example }]) => [name, h("textarea", { rows: 2, spellcheck: "false" }, example(foe))]));

  const ask = problem.guard(async (question) => {
    const changes = boxes.get(question)?.value.split("\n").filter((line) => line.trim()) ?? [];
    const inquiry = { question, changes, side: side.value, fights: Number(fights.value), from_start: start.value === "start" };
    if (question === "balance") inquiry.win = win.value / 100;
    run.disabled = true;
    status.textContent = "Fighting…";
    try {
      const { page, html, csv } = await table.call("POST", "lab", inquiry, box.signal);
      const name = `${table.name}-${question}`;
      const saves = [
        button("Download the page", () => download(`${name}.html`, html, "text/html")),
        button("Download CSV", () => download(`${name}.csv`, csv, "text/csv")),
      ];
      redraw(results, drawPage(page), h("div.row", {}, saves));
    } finally {
      run.disabled = false;
      status.textContent = LIMITS;
    }
  });

  function choose(question) {
    const { about, label } = QUESTIONS[question];
    const chip = ([name, { title }]) => button(title, () => choose(name), { class: "chip", "aria-pressed": String(name === question) });
    const fields = [
      labelled("From", start),
      label && labelled("Wins for", side),
      question === "balance" && labelled("Wanted, in %", win),
      labelled("Fights", fights),
    ];
    redraw(
      controls,
      h("div.chips", {}, Object.entries(QUESTIONS).map(chip)),
      h("p", {}, about),
      label && [labelled(label, boxes.get(question)), h("p.quiet", {}, SYNTAX)],
      form(() => ask(question), fields, run),
    );
  }

  choose("simulate");
  const box = dialog("Lab", controls, status, problem, results);
  box.classList.add("wide", "lab");
}
