/** Checks of the layer that overlays lie in. */

import { ID, element } from "./common.js";
import { layer } from "./overlays.js";
import { listen, need, same, until } from "./selfcheck-trial.js";

/** @type {Record<string, import("./selfcheck-trial.js").Check>} */
export const MAP_CHECKS = {
  async overlays() {
    const token = need(canvas.tokens?.controlled[0], "noSelection");
    need(game.settings.get(ID, "overlays"), "noOverlays");
    same("renderHeadsUpDisplayContainer", canvas.hud?.element.contains(layer), true);
    same("canvas.grid.size", canvas.grid?.size, canvas.scene?.grid.size);
    same("object.isVisible", token.document.object?.isVisible, true);
    const centre = token.document.getCenterPoint();
    const style = `position: absolute; left: ${centre.x}px; top: ${centre.y}px`;
    const probe = layer.appendChild(element("div", { style }));
    const is = probe.getBoundingClientRect();
    const should = canvas.clientCoordinatesFromCanvas(centre);
    probe.remove();
    same("#hud", Math.hypot(is.x - should.x, is.y - should.y) < 3, true);
    const heard = new Set();
    for (const hook of ["refreshToken", "sightRefresh"]) listen(hook, () => void heard.add(hook));
    token.refresh();
    canvas.perception.update({ refreshVision: true });
    for (const hook of ["refreshToken", "sightRefresh"]) await until(hook, () => heard.has(hook));
  },
};
