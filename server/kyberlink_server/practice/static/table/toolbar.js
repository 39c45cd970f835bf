import { request } from "../foundry/connection.js";
import { me, session, watch, world } from "../foundry/session.js";
import { button, byId, h, redraw } from "./dom.js";
import { chooser } from "./importing.js";

export function showToolbar() {
  byId("scenes").before(gamePicker());
  watch(() => {
    const listed = world.Scene.filter((scene) => scene.navigation || scene.isView);
    const shown = listed.map((scene) => [scene.id, scene.name, scene.isView]);
    redraw(byId("scenes"), shown, () =>
      listed.map((s) => button(s.name, () => s.view(), { "aria-pressed": s.isView })),
    );
  });
  const { generation, system, table } = session;
  const about = `This page imitates the parts of Foundry VTT ${generation} and ${system.title} that the module uses.`;
  byId("tools").append(h("span.badge", { title: about }, `Imitating Foundry ${generation}`));
  if (!me().isGM) return;
  const href = `/?game=${table.game}&user=player&foundry=${generation}`;
  byId("tools").append(
    chooser(),
    h("a.button", { href, target: "_blank", rel: "noopener" }, "Open a player’s tab"),
    button("Reset the table", () => request({ type: "reset" }), {
      title: "Put everyone in this game back, and clear its chat, its clock and all effects",
    }),
  );
}

function gamePicker() {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    const query = new URLSearchParams(location.search);
    query.set("game", target.value);
    query.delete("foundry"); // each game system has its own newest
    target.value = session.table.game; // for the browser's Back button
    location.search = String(query);
  };
  const options = Object.entries(session.games).map(([value, title]) =>
    h("option", { value, selected: value === session.table.game }, title),
  );
  return h("select", { id: "games", "aria-label": "Game", title: "Game", onchange }, ...options);
}
