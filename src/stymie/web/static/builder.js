// Building an encounter, or one more fighter, in a form made from the game's schema.

import { call } from "./api.js";
import { alarm, button, dialog, download, h, labelled } from "./dom.js";
import { field, rows } from "./fields.js";
import { account, importer } from "./importing.js";

function fighterForm(game, value) {
  const fighter = field(game.fighter, game.fighter, value, "Sheet");
  const summary = h("summary");
  const name = () => {
    const { name, side } = fighter.read() ?? {};
    summary.textContent = name ? `${name} · ${side ?? ""}` : "New fighter";
  };
  name();
  return { node: h("details", { open: !value, oninput: name }, summary, fighter.node), read: fighter.read };
}

export function openBuilder(game, encounter, start, imported) {
  const title = h("input", { value: encounter.title });
  const party = h("input", { value: encounter.party, placeholder: "heroes" });
  const rules = field(game.rules, game.rules, encounter.rules, "Settings");
  const fighters = rows("Fighters", encounter.fighter, (value) => fighterForm(game, value), "fighter");
  const read = () => ({ ...encounter, title: title.value, party: party.value, rules: rules.read() ?? {}, fighter: fighters.read() });
  const accounts = h("div.stack", { role: "status" });
  function add(found) {
    found.fighters.forEach((fighter) => fighters.add(fighter));
    accounts.append(account(found));
  }
  if (imported) add(imported);
  const problem = alarm();
  const save = async () =>
    download(`${title.value || game.name}.toml`, await call("POST", "encounters/write", read()));
  dialog(
    game.title,
    labelled("Title", title),
    labelled("The players' side", party),
    fighters.node,
    accounts,
    h("details", {}, h("summary", {}, "Import characters"), importer(() => game.name, add)),
    h("details", {}, h("summary", {}, "Rules"), rules.node),
    problem,
    h(
      "div.row",
      {},
      button("Play", problem.guard(() => start(read())), { class: "primary" }),
      button("Download", problem.guard(save)),
    ),
  ).classList.add("wide");
}

export async function openNewcomer(table) {
  const game = (await call("GET", "games")).find((each) => each.name === table.view.game);
  const fighter = field(game.fighter, game.fighter, {}, "Sheet");
  const problem = alarm();
  const join = problem.guard(async () => {
    await table.send(`join ${inlineToml(fighter.read() ?? {})}`);
    box.close();
  });
  const box = dialog("Add a fighter", fighter.node, problem, button("Join the fight", join, { class: "primary" }));
  box.classList.add("wide");
}

function inlineToml(value) {
  if (Array.isArray(value)) return `[${value.map(inlineToml).join(",")}]`;
  if (typeof value !== "object") return JSON.stringify(value ?? "");
  const pairs = Object.entries(value).map(([key, inner]) => `${JSON.stringify(key)}=${inlineToml(inner)}`);
  return `{${pairs.join(",")}}`;
}
