// The bar at the top of a table, with the GM's tools.

import { openSolution } from "./advice.js";
import { openNewcomer } from "./builder.js";
import { button, h } from "./dom.js";
import { openHelp } from "./help.js";
import { openLab } from "./lab.js";
import { openSeats } from "./players.js";
import { openPosts } from "./posts.js";

export function headerBar(table) {
  const { view } = table;
  const open = (opener) => table.problem.guard(() => opener(table));
  const tools = table.isGm && [
    button("Undo", () => table.say("undo"), { "data-shortcut": "u" }),
    button("Redo", () => table.say("redo"), { "data-shortcut": "r" }),
    button("Add fighter", open(openNewcomer)),
    button("Solve", open(openSolution)),
    button("Players", open(openSeats)),
    button("Posts", open(openPosts)),
    button("Lab", open(openLab)),
  ];
  const logo = h("img", { src: "icon.svg", alt: table.isGm ? "All fights" : "" });
  return [
    table.isGm ? h("a", { href: "#" }, logo) : logo,
    h("h1", {}, table.title, h("small", {}, view.seat?.name ?? table.guide.title)),
    h("nav.row", { "aria-label": "Tools" }, tools, button("Help", open(openHelp), { "data-shortcut": "?" })),
  ];
}
