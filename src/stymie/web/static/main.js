import { adoptGmToken, pause, place } from "./api.js";
import { h } from "./dom.js";
import { showLobby } from "./lobby.js";
import { showTable } from "./table.js";

const RETRY_MS = 2000;

let visit;

/** A fight's file may be missing only while it is restored, so a refused table keeps trying. */
async function refuse(error, signal) {
  if (signal.aborted) return;
  if (document.querySelector(".refused .alarm")?.textContent !== error.message) {
    const message = h("p.alarm", { role: "alert" }, error.message);
    document.body.replaceChildren(h("main.lobby.refused", {}, h("h1", {}, "stymie"), message));
  }
  await pause(RETRY_MS, signal);
  if (!signal.aborted && place().has("fight")) route();
}

async function route() {
  adoptGmToken();
  visit?.abort();
  visit = new AbortController();
  const { signal } = visit;
  const fight = place().get("fight");
  const onRefusal = (error) => refuse(error, signal);
  try {
    await (fight ? showTable(fight, signal, onRefusal, route) : showLobby(signal));
  } catch (error) {
    onRefusal(error);
  }
}

addEventListener("hashchange", route);
route();
