// Everything is built from nodes and never from markup, so users' text stays text.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "share") node.style.setProperty("--share", Math.max(0, Math.min(value, 1)));
    else if (value === true) node.setAttribute(name, "");
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...shown(children));
  return node;
}

const shown = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** h("button.primary", { onclick }, "Go") */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = fill(document.createElement(tag), attributes, children);
  node.classList.add(...classes);
  return node;
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, "data-key": label, ...attributes }, label);

export const labelled = (label, control) => h("label.field", {}, h("span", {}, label), control);

export function select(options, chosen, attributes = {}) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  const nodes = pairs.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return h("select", attributes, nodes);
}

export function form(onsubmit, ...children) {
  const submit = (event) => {
    event.preventDefault();
    onsubmit(event);
  };
  return h("form.row", { onsubmit: submit }, children);
}

/** Replace a region's content, keeping the focus, half-typed text and opened entries by `data-key`. */
export function redraw(region, ...children) {
  const keyed = () => [...region.querySelectorAll("[data-key]")];
  const before = new Map(keyed().map((node) => [node.dataset.key, node]));
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  region.replaceChildren(...shown(children));
  let refocused = false;
  for (const node of keyed()) {
    const old = before.get(node.dataset.key);
    if (old?.open) node.open = true;
    if (old instanceof HTMLInputElement && old.value !== old.defaultValue) node.value = old.value;
    if (old && (old === focused || old === focused?.closest("details"))) {
      (node.querySelector("summary") ?? node).focus({ preventScroll: true });
      refocused = true;
    }
  }
  if (focused && !refocused) region.focus({ preventScroll: true });
}

/** Its `signal` aborts when it closes, as it does on going to another fight. */
export function dialog(title, ...children) {
  const close = button("Close", () => node.close());
  const body = h("div.stack", { tabindex: -1 }, children);
  const node = h("dialog", { "aria-label": title }, h("header", {}, h("h2", {}, title), close), body);
  const open = new AbortController();
  node.addEventListener("close", () => {
    open.abort();
    node.remove();
  });
  addEventListener("hashchange", () => node.close(), { signal: open.signal });
  document.body.append(node);
  node.showModal();
  return Object.assign(node, { body, signal: open.signal });
}

/** Fills `place` when the work is done, so that a slow answer never holds up the page. */
export async function fillWhenReady(place, work, draw) {
  const waiting = h("p.quiet", { role: "status" }, "Working it out…");
  place.replaceChildren(waiting);
  const shown = await work.then(draw, (error) => h("p.alarm", { role: "alert" }, error.message));
  waiting.replaceWith(h("div.stack", {}, shown));
}

/** A place for refusals. `guard` wraps an action so that its failure is shown there. */
export function alarm() {
  const node = h("p.alarm", { role: "alert" });
  node.guard =
    (action) =>
    async (...args) => {
      node.textContent = "";
      try {
        return await action(...args);
      } catch (error) {
        node.textContent = error.message;
      }
    };
  return node;
}

export function download(name, text, type = "text/plain") {
  const url = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 1000);
}

export function copyable(label, text, rows = 1) {
  const box = h("textarea", { readonly: true, rows, "aria-label": label }, text);
  const copy = button("Copy", async () => {
    box.select();
    // There is no clipboard over plain HTTP, except on this computer: the text is left selected.
    if (!navigator.clipboard) return;
    await navigator.clipboard.writeText(text);
    copy.textContent = "Copied";
  });
  return h("div.copyable", {}, box, copy);
}

export const words = (key) => key.replaceAll("_", " ");

export function percent(chance, digits = 0) {
  const step = 10 ** -digits;
  const value = 100 * chance;
  if (chance > 1e-9 && value < step / 2) return `<${step}%`;
  if (chance < 1 - 1e-9 && value > 100 - step / 2) return `>${100 - step}%`;
  // Rounded as in the server's text, which is shown beside it.
  const places = { minimumFractionDigits: digits, maximumFractionDigits: digits, roundingMode: "halfEven" };
  return `${new Intl.NumberFormat("en", places).format(value.toFixed(6))}%`;
}

export const meter = (share) => h("span.meter", { share, "aria-hidden": "true" });
