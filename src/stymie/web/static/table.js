// One fight's screen, for the GM or a player: the layout, the stream of views, and sending lines.

import { call, uniqueKey } from "./api.js";
import { alarm, button, dialog, form, h, redraw } from "./dom.js";
import { fighterCards, turnOrder } from "./fighters.js";
import { headerBar } from "./header.js";
import { onShortcut } from "./help.js";
import { logEntries } from "./log.js";
import { battleMap } from "./map.js";
import { promptPanel } from "./prompt.js";
import { watch } from "./stream.js";

const region = (selector, label) => h(selector, { "aria-label": label, tabindex: -1 });
const atEnd = (log) => log.scrollHeight - log.scrollTop - log.clientHeight < 60;

class Table {
  view = null;
  chances = new Map();
  weighing = new AbortController(); // for the chances of the present view
  chosen = {}; // the fighter, target and piece that this screen has picked
  earlier = null; // the whole log, once it is asked for
  answered = null; // the view to which a line is on its way
  problem = alarm();
  answer = h("p.answer", { role: "status" });
  link = h("p.offline", { role: "status" });
  command = h("input", {
    "aria-label": "Table talk",
    placeholder: "Or type a line",
    list: "lines",
    autocomplete: "off",
    autocapitalize: "off",
    "data-shortcut": "/",
  });
  lines = h("datalist", { id: "lines" });
  regions = {
    header: h("header.bar", { tabindex: -1 }),
    order: region("section.order", "Turn order"),
    prompt: region("section.panel.prompt", "What is awaited"),
    latest: h("div.log.latest", { "aria-hidden": "true" }),
    map: region("section.map", "Map"),
    fighters: region("section.fighters", "Fighters"),
    log: h("div.log", { role: "log", "aria-label": "Log entries", "aria-live": "off", tabindex: 0 }),
  };
  news = h("p.unseen", { "aria-live": "polite" });

  constructor(name, guide) {
    this.path = `fights/${encodeURIComponent(name)}`;
    this.name = name;
    this.guide = guide;
  }

  /** A player's `name` for the fight is an alias, which means nothing. */
  get title() {
    return this.view.title || (this.isGm ? this.name : this.guide.title);
  }

  get isGm() {
    return !this.view.seat;
  }

  /** The questions that this screen can answer. */
  get mine() {
    return this.view.waiting.filter((wait) => wait.options.length);
  }

  get answering() {
    return this.mine.find((wait) => wait.who === this.chosen.who) ?? this.mine[0];
  }

  owns(name) {
    return this.isGm || this.view.seat.fighters.includes(name);
  }

  call(method, path, body, signal) {
    return call(method, path ? `${this.path}/${path}` : this.path, body, signal);
  }

  /** For analysis, which stops when `signal` aborts. */
  ask(path, signal) {
    return this.call("GET", path, undefined, signal);
  }

  /** Rejects with the refusal. Resolves to null if the line was not confirmed. */
  async send(line) {
    const said = { line, key: uniqueKey(), question: this.view.question };
    try {
      return await this.call("POST", "lines", said);
    } catch (error) {
      if (!error.content?.confirm) throw error;
      if (!(await confirmed(error.content.confirm))) return null;
      return this.call("POST", "lines", { ...said, confirm: true });
    }
  }

  say = this.problem.guard(async (line) => {
    if (this.answered === this.view) return null;
    this.answered = this.view;
    this.answer.textContent = "";
    const reply = await this.send(line).finally(() => (this.answered = null));
    this.answer.textContent = reply?.answer ?? "";
    return reply;
  });

  /** For a line that needs more words. Its form is shown under the box. */
  /** Leaves the cursor before any `ending`, for the rest to be typed there. */
  startLine(who, verb, ending = "") {
    const start = `${who && "NAME"} ${verb} `.trimStart();
    const [shape, meaning] = Object.entries(this.guide.lines).find(([each]) => `${each} `.startsWith(start)) ?? [];
    this.problem.textContent = "";
    this.answer.textContent = shape ? `${shape.replace("NAME", () => who)}\n${meaning}` : "";
    const begun = `${who} ${verb} `.trimStart();
    this.command.value = ending ? `${begun} ${ending}` : begun;
    this.command.focus();
    this.command.setSelectionRange(begun.length, begun.length);
  }

  choose(choice) {
    Object.assign(this.chosen, choice);
    this.draw();
  }

  layout() {
    const { header, order, latest, prompt, map, fighters, log } = this.regions;
    const submit = async () => {
      if (await this.say(this.command.value)) this.command.value = "";
    };
    const talk = form(submit, this.command, this.lines, h("button", {}, "Say"));
    // The second half of a double click would land on the next prompt's button.
    prompt.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
    talk.classList.add("talk");
    const stage = h("div.stage", {}, this.link, order, latest, prompt, talk, this.problem, this.answer, map, fighters);
    const story = h("section.panel.story", { "aria-label": "Log" }, h("h2", {}, "Log"), log, this.news);
    return [header, h("main.table", {}, stage, story)];
  }

  show(view) {
    const before = this.view;
    this.view = view;
    this.chances = new Map();
    this.weighing.abort();
    this.weighing = new AbortController();
    if (atEnd(this.regions.log)) this.earlier = null;
    this.draw();
    this.drawLog();
    if (this.earlier) this.showAll();
    const { mine } = this;
    const movedOn = before && before.question !== view.question;
    if (movedOn) this.problem.textContent = "";
    const options = mine.flatMap((wait) => wait.options.map((line) => `${wait.who} ${line}`));
    this.lines.replaceChildren(...options.slice(0, 300).map((value) => h("option", { value })));
    const called = !this.isGm && mine.length > 0;
    document.title = `${called ? "● Your move · " : ""}${this.title}`;
    if (called && movedOn) {
      this.regions.prompt.scrollIntoView({ block: "nearest" });
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
    }
    const awaited = view.waiting.map((wait) => wait.who).join(", ");
    this.news.textContent = `${view.log.at(-1)?.text ?? ""}. ${awaited && `Waiting for ${awaited}.`}`;
  }

  /** Chances come after the buttons, so that a prompt never waits for them. */
  async weigh(who, target = "") {
    const { chances } = this;
    const query = new URLSearchParams(target ? { who, target } : { who }).toString();
    if (chances.has(query)) return;
    chances.set(query, null);
    for (const option of await this.ask(`options?${query}`, this.weighing.signal).catch(() => [])) {
      if (option.chance != null) chances.set(`${who} ${option.line}`, option.chance);
    }
    for (const node of this.regions.prompt.querySelectorAll(".option")) node.refresh?.();
  }

  draw() {
    const { header, order, prompt, map, fighters } = this.regions;
    redraw(header, headerBar(this));
    redraw(order, turnOrder(this));
    redraw(prompt, promptPanel(this));
    redraw(map, battleMap(this));
    redraw(fighters, fighterCards(this));
    prompt.classList.toggle("mine", this.mine.length > 0);
    const acting = order.querySelector("[aria-current]") ?? order.querySelector(".awaited");
    acting?.parentNode.scrollTo(acting.offsetLeft - (acting.parentNode.clientWidth - acting.offsetWidth) / 2, 0);
  }

  /** The whole log stays while it is being read, and gives way to the short one at its end. */
  async showAll() {
    const { view } = this;
    const whole = await this.call("GET", "log").catch(() => null);
    if (view !== this.view) return;
    this.earlier = whole;
    this.drawLog();
  }

  drawLog() {
    const { log, latest } = this.regions;
    redraw(latest, logEntries(this.view.log.slice(-3).map(({ kind, text }) => ({ kind, text }))));
    const following = atEnd(log);
    const partial = !this.earlier && this.view.earlier;
    redraw(log, partial && button("Show it all", () => this.showAll()), logEntries(this.earlier ?? this.view.log));
    if (following) log.scrollTop = log.scrollHeight;
  }
}

function confirmed(prompts) {
  return new Promise((resolve) => {
    const go = button("Go past it", () => box.close("yes"), { class: "primary" });
    const items = h("ul", {}, prompts.map((text) => h("li", {}, text)));
    const box = dialog("A prompt is still open", items, h("div.row", {}, go, button("Wait", () => box.close())));
    box.addEventListener("close", () => resolve(box.returnValue === "yes"));
  });
}

export async function showTable(name, signal, onRefusal, reload) {
  const table = new Table(name, await call("GET", `fights/${encodeURIComponent(name)}/help`));
  if (signal.aborted) return;
  document.body.replaceChildren(...table.layout());
  addEventListener("keydown", onShortcut, { signal });
  signal.addEventListener("abort", () => table.weighing.abort());
  watch(`${table.path}/events`, signal, {
    // The file may have been replaced by a fight of another game, which has another guide.
    onView: (view) => (table.view && table.view.game !== view.game ? reload() : table.show(view)),
    onLink: (up) => (table.link.textContent = up ? "" : "Reconnecting…"),
    onRefusal,
  });
}
