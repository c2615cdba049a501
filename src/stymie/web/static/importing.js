// Characters from Foundry exports and spreadsheets.

import { call } from "./api.js";
import { alarm, h, labelled } from "./dom.js";

const LONGEST_OPEN = 12; // a real party leaves out enough gear to push Play off the screen

/** A file picker. `onImport` is given all of the chosen files' fighters, or none of them. */
export function importer(chosenGame, onImport) {
  const problem = alarm();
  const side = h("input", { placeholder: "As the file says" });
  const picker = h("input", { type: "file", multiple: true, accept: ".json,.csv,.tsv,.txt,.xlsx,.xlsm" });
  picker.onchange = problem.guard(async () => {
    const files = [...picker.files];
    picker.value = "";
    const all = { game: chosenGame(), fighters: [], notes: [], left_out: [] };
    for (const file of files) {
      const query = new URLSearchParams({ name: file.name, game: all.game, side: side.value.trim() });
      const found = await call("POST", `import?${query}`, file);
      all.game = found.game;
      for (const key of ["fighters", "notes", "left_out"]) all[key].push(...found[key]);
    }
    if (files.length) onImport(all);
  });
  const fields = [labelled("Side to join", side), labelled("Foundry exports or a spreadsheet", picker)];
  return h("div.stack", {}, h("div.row", {}, fields), problem);
}

export function account({ fighters, notes, left_out }) {
  const part = (title, lines, open) =>
    lines.length > 0 &&
    h("details", { open }, h("summary", {}, `${title} (${lines.length})`), h("ul.quiet", {}, lines.map((line) => h("li", {}, line))));
  const names = fighters.map((fighter) => fighter.name).join(", ");
  return h("div.stack", {}, h("p", {}, `Imported ${names}.`), part("Notes", notes, true), part("Left out", left_out, left_out.length <= LONGEST_OPEN));
}
