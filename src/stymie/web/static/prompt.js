// What the table is waiting for, and the options as buttons.

import { openAdvice } from "./advice.js";
import { button, form, h, meter, percent } from "./dom.js";
import { openOdds } from "./odds.js";
import { working } from "./log.js";

const FEW = 6; // options that need no choice of target first

export function promptPanel(table) {
  const { view, mine } = table;
  const early = view.held.filter((held) => !held.needs_approval);
  if (!table.isGm && early.length) return view.held.map((held) => heldLine(table, held));
  if (view.winner) {
    const result = view.winner === "draw" ? "Nobody is left standing" : `Winner: ${view.winner}`;
    return [h("h2", {}, result), table.isGm && h("div.row", {}, gmVerbs(table, (verb) => !verb.startsWith("end ")))];
  }
  const wait = table.answering;
  return [
    // `approve` and `veto` act on the first.
    view.held.filter((held) => held.needs_approval).slice(0, table.isGm ? 1 : undefined).map((held) => heldLine(table, held)),
    h("h2", {}, heading(table, wait)),
    view.under_way && h("p.quiet", {}, underWay(view.under_way)),
    mine.length > 1 && chips("Who", mine.map((each) => each.who), wait.who, (who) => table.choose({ who })),
    view.check?.standing && h("p.standing", {}, `So far, ${view.check.text}`, h("small", {}, working(view.check))),
    wait && (wait.for === "roll" ? rollForm(table, wait) : choices(table, wait)),
    lateVerbs(table),
    early.length > 0 && h("p.quiet", {}, `Waiting their turn: ${early.map((held) => held.line).join("; ")}`),
  ];
}

function heading(table, wait) {
  const { waiting, seated = {} } = table.view;
  if (!wait) return `Waiting for ${waiting.map((each) => (each.who === "GM" ? "the GM" : each.who)).join(", ")}`;
  const theirs = seated[wait.who] === wait.who ? `${wait.who}'s player` : seated[wait.who];
  const player = theirs && h("small", {}, `Waiting for ${theirs}. You can answer for them.`);
  if (wait.for === "roll") return [`${wait.who} rolls ${wait.about}`, player];
  if (wait.for === "choice") return [`${wait.who}: ${wait.about}`, player];
  if (table.view.turn) return [`${wait.who}'s turn`, player];
  return [table.isGm ? "Who goes next?" : `${wait.who} may go next`, player];
}

const underWay = ({ who, verb, targets }) => `Under way: ${who} ${verb} ${targets.join(", ")}`;

function chips(label, names, chosen, onPick) {
  const chip = (name) =>
    button(name, () => onPick(name), { class: "chip", "aria-pressed": String(name === chosen), "data-key": label + name });
  return h("div.chips", { role: "group", "aria-label": label }, h("span.quiet", {}, label), names.map(chip));
}

function heldLine(table, held) {
  const actions = table.isGm
    ? [button("Approve", () => table.say("approve"), { class: "primary" }), button("Turn down", () => table.say("veto"))]
    : button("Take it back", () => table.say("cancel"));
  const status = table.isGm ? `${held.seat} asks for` : "Waiting for the GM";
  return h("div.stack", {}, h("h2", {}, `${status}: ${held.line}`), h("div.row", {}, actions));
}

function rollForm(table, wait) {
  const faces = h("input", { "aria-label": "Dice", placeholder: "faces, as 10 7", "data-key": `faces${table.view.question}`, "data-shortcut": "d" });
  const say = (verb) => () => (faces.value.trim() ? table.say(`${verb} ${faces.value}`) : faces.focus());
  return form(
    say("roll"),
    faces,
    h("button.primary", {}, "Enter faces"),
    wait.options.includes("total") && button("That is the total", say("total")),
    button("Roll for me", () => table.say("roll"), { "data-shortcut": "1" }),
  );
}

/** Splits "attack Thug 1 with pistol" into its last-named fighter and the rest. */
function aim(line, names) {
  const name = names.findLast((each) => ` ${line} `.includes(` ${each} `, 1));
  return { line, target: name, label: name ? ` ${line} `.replace(` ${name} `, " ").trim() : line };
}

function choices(table, wait) {
  const { view } = table;
  const names = Object.keys(view.fighters).sort((a, b) => a.length - b.length);
  const lines = wait.options.filter((line) => line !== "end");
  const few = wait.for !== "turn" && lines.length <= FEW;
  const listed = lines.map((line) => aim(line, few ? [] : names));
  const isFoe = (name) => view.fighters[name].side !== view.fighters[wait.who]?.side;
  const isOut = (name) => view.fighters[name].out;
  const targets = [...new Set(listed.map((each) => each.target).filter(Boolean))].sort((a, b) => isOut(a) - isOut(b) || isFoe(b) - isFoe(a));
  // An ally stays the target only for whoever picked it, or a foe's victim would become a friend's.
  // A target who falls must be picked again, so that nobody hits the fallen by habit.
  const { target: last, by, fallen } = table.chosen;
  const stays = targets.includes(last) && (isOut(last) ? fallen === last && by === wait.who : isFoe(last) || by === wait.who);
  const target = stays ? last : targets[0];
  const offered = listed.filter((each) => !each.target || each.target === target);
  // A bare number would be read as the end of the target's name: Ogre 2.
  const signed = { pattern: "\\s*[^\\s\\d].*", title: "Start with + or -, as in +2 high ground." };
  const modifier = h("input.modifier", { "aria-label": "Modifier", placeholder: "+2 high ground", "data-key": `modifier${view.question}`, ...signed });
  const option = (each, place) => optionButton(table, wait, each, modifier, place < 9 && place + 1);
  const [main, minor] = targets.length ? [offered.filter((each) => each.target), offered.filter((each) => !each.target)] : [offered, []];
  const say = (line) => () => table.say(`${wait.who} ${line}`);
  table.weigh(wait.who, target);
  return [
    targets.length > 0 && chips("Target", targets, target, (name) => table.choose({ target: name, by: wait.who, fallen: isOut(name) && name })),
    main.length > 0 && h("div.options", {}, main.map(option)),
    minor.length > 0 && h("div.options.minor", {}, minor.map((each, place) => option(each, main.length + place))),
    h(
      "div.row.closing",
      {},
      wait.optional && button("Pass", say("pass"), { "data-shortcut": "p" }),
      wait.options.includes("end") && button("End turn", say("end"), { class: !targets.length && "primary", "data-shortcut": "e" }),
      wait.who !== "GM" && button("Advise", () => openAdvice(table, wait.who)),
      autoButtons(table, wait),
      table.isGm && wait.for === "turn" && gmVerbs(table, (verb) => verb.startsWith("end ") && (view.step || verb !== "end step")),
      targets.length > 0 && modifier,
    ),
  ];
}

function optionButton(table, wait, { line, label }, modifier, shortcut) {
  const whole = () => `${wait.who} ${line} ${modifier.value}`.trim();
  const family = wait.families.includes(line);
  const choose = () => modifier.reportValidity() && (family ? table.startLine(wait.who, line, modifier.value) : table.say(whole()));
  const verb = Object.keys(table.guide.verbs).findLast((name) => `${line} `.startsWith(`${name} `));
  const main = h(
    "button",
    { type: "button", onclick: choose, "data-key": line, "data-shortcut": shortcut, title: table.guide.verbs[verb] },
    family ? `${label}…` : label,
  );
  const node = h("div.option", {}, main);
  node.refresh = () => {
    const chance = table.chances.get(`${wait.who} ${line}`);
    if (chance == null || node.children.length > 1) return;
    const explain = () => modifier.reportValidity() && openOdds(table, whole());
    const about = { class: "chance", "aria-label": `${percent(chance)}: odds of ${line}`, "data-key": `odds ${line}` };
    // The figure takes no account of a modifier, so while one is typed the style sheet swaps these.
    const modified = { class: "modified", "aria-label": `Odds with the modifier: ${line}` };
    node.append(button(percent(chance), explain, about), button("odds…", explain, modified), meter(chance));
  };
  node.refresh();
  return node;
}

function autoButtons(table, wait) {
  const { view } = table;
  const side = view.fighters[wait.who]?.side;
  const theirs = view.order.filter((name) => view.fighters[name].side === side);
  const wholeSide = table.isGm && side !== view.party && theirs.length > 1 && !theirs.some((name) => view.seated[name]);
  return (
    side && [
      button("Let the tactic play", () => table.say(`auto ${wait.who}`), { "data-shortcut": "a" }),
      wholeSide && button(`…for all ${side}`, () => table.say(`auto ${side}`), { "data-shortcut": "A" }),
    ]
  );
}

function gmVerbs(table, wanted) {
  const verbs = Object.entries(table.guide.gm_verbs).filter(([verb]) => wanted(verb));
  return verbs.map(([verb, blanks]) =>
    button(verb[0].toUpperCase() + verb.slice(1), () => (blanks ? table.startLine("", verb) : table.say(verb))),
  );
}

function lateVerbs(table) {
  const rows = Object.entries(table.view.late).map(([who, verbs]) => [
    h("span.quiet", {}, `${who} can still add`),
    verbs.map((verb) => button(`${verb}…`, () => table.startLine(who, verb), { class: "chip" })),
  ]);
  return rows.length > 0 && h("div.chips", {}, rows);
}
