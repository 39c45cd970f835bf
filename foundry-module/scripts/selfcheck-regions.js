/** Checks that a Region's area is reported as it was drawn. */

import { sceneFact } from "./report.js";
import { fired, need, same, scratch } from "./selfcheck-trial.js";

/** @type {Record<string, import("./selfcheck-trial.js").Check>} */
export const REGION_CHECKS = {
  async regions({ scene }) {
    /** @param {number} x @param {number} width */
    const square = (x, width) => ({ type: "rectangle", x, y: x, width, height: width });
    const data = scratch({ shapes: [square(0, 80)] });
    const [region] = await need(scene, "earlier").createEmbeddedDocuments("Region", [data]);
    const shapes = [square(0, 400), { ...square(100, 50), hole: true }];
    await region.update({ shapes, elevation: { top: 3 } });
    const [{ polygons, bottom, top, topInclusive }] = sceneFact(scene).regions;
    await region.delete();
    const spans = polygons.map((points) => `${Math.min(...points)}-${Math.max(...points)}`);
    same("region.polygons", spans.sort(), ["0-400", "100-150"]);
    same("region.elevation", [bottom, top], [null, 3]);
    same("topInclusive", typeof topInclusive === "boolean", game.release.generation >= 14);
    await fired("createRegion", "updateRegion", "deleteRegion");
  },
};
