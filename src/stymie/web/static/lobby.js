// The start page: saved fights, bundled encounters, and the way to one's own.

import { call } from "./api.js";
import { openBuilder } from "./builder.js";
import { alarm, button, dialog, h, labelled, select } from "./dom.js";
import { importer } from "./importing.js";

const linkTo = (name) => `#fight=${encodeURIComponent(name)}`;

export async function showLobby(signal) {
  const [games, fights] = await Promise.all([call("GET", "games"), call("GET", "fights")]);
  if (signal.aborted) return;
  const problem = alarm();
  const dice = select([["auto", "The program rolls"], ["manual", "We roll our own"]], "auto");
  const readable = fights.filter((fight) => !fight.error);
  const party = select([["", "None"], ...readable.map((fight) => fight.name)], "");

  async function start(encounter) {
    const { name } = await call("POST", "fights", { encounter, dice: dice.value, party: party.value });
    location.hash = linkTo(name);
  }
  const edit = (encounter, imported) =>
    openBuilder(games.find((game) => game.name === encounter.game), encounter, start, imported);

  function importCharacters() {
    const working = games.filter((game) => !game.error).map((game) => [game.name, game.title]);
    const game = select([["", "As a Foundry export says"], ...working], "");
    const files = importer(() => game.value, (imported) => {
      box.close();
      edit({ game: imported.game, fighter: [] }, imported);
    });
    const box = dialog("Import characters", labelled("Game", game), files);
  }

  const upload = h("input", { type: "file", accept: ".toml,.txt" });
  upload.onchange = problem.guard(async () => {
    const [file] = upload.files;
    const read = call("POST", `encounters/read?name=${encodeURIComponent(file.name)}`, file);
    edit(await read.finally(() => (upload.value = "")));
  });

  document.title = "stymie";
  document.body.replaceChildren(
    h(
      "main.lobby",
      {},
      h("h1", {}, h("img", { src: "icon.svg", alt: "" }), "stymie"),
      h("p.quiet", {}, "Who is Stymied until when, who may react, and what the odds are."),
      fights.length > 0 && [h("h2", {}, "Carry on"), h("ul.tiles", {}, fights.map(savedFight))],
      h("h2", {}, "Start a fight"),
      h(
        "div.row",
        {},
        labelled("Dice", dice),
        readable.length > 0 && labelled("Party from an earlier fight", party),
        labelled("Or open an encounter file", upload),
        button("Import characters", importCharacters),
      ),
      problem,
      h("ul.tiles", {}, games.toReversed().map((game) => gameTile(game, problem.guard(start), edit))),
    ),
  );
}

function savedFight(fight) {
  const title = fight.error ? fight.name : h("a", { href: linkTo(fight.name) }, fight.title || fight.name);
  const detail = fight.error ?? `${fight.name} · ${fight.status}`;
  return h("li.panel", {}, h("h3", {}, title), h("p.quiet", {}, detail));
}

function gameTile(game, start, edit) {
  if (game.error) return h("li.panel.stack", {}, h("h3", {}, game.name), h("p.quiet", {}, game.error));
  const { starter, ...encounters } = game.encounters;
  const rows = Object.entries(encounters).map(([name, encounter]) => {
    const title = encounter.title ?? name;
    return h(
      "li.encounter",
      {},
      h("span", {}, title, h("small", {}, headcount(encounter))),
      button("Edit", () => edit(encounter), { "aria-label": `Edit ${title}` }),
      button("Play", () => start(encounter), { class: "primary", "aria-label": `Play ${title}` }),
    );
  });
  const build = starter && button("Build your own", () => edit(starter), { "aria-label": `Build your own ${game.title}` });
  return h("li.panel.stack", {}, h("h3", {}, game.title), h("ul.stack", {}, rows), build);
}

function headcount(encounter) {
  const sides = Object.groupBy(encounter.fighter, (fighter) => fighter.side);
  return Object.values(sides).map((side) => side.reduce((sum, { count = 1 }) => sum + count, 0)).join(" against ");
}
