/** The leading tab keeps both pictures of the map, and passes on to each user the one that is theirs. */

import { announce, onNews } from "./common.js";
import { send } from "./requests.js";

/** @type {Record<string, OverlayNews["pieces"]>} */
const pictures = {};

export function projectOverlays() {
  onNews("lead", () => Object.keys(pictures).forEach((audience) => delete pictures[audience]));
  onNews("drawn", (/** @type {Record<string, OverlayNews>} */ all) => {
    for (const [audience, news] of Object.entries(all)) {
      const now = Object.entries({ ...(!news.whole && pictures[audience]), ...news.pieces });
      pictures[audience] = Object.fromEntries(now.filter(([, html]) => html));
      for (const user of game.users)
        if (user.active && audienceOf(user) === audience) send({ type: "overlays", news }, user.id);
    }
    if (all.gm) announce("overlays", all.gm);
  });
  onNews("arrived", (/** @type {User.Stored} */ user) => {
    const pieces = pictures[audienceOf(user)];
    if (pieces) send({ type: "overlays", news: { whole: true, pieces, flashes: [] } }, user.id);
  });
}

/** @param {User} user */
const audienceOf = (user) => (user.isGM ? "gm" : "players");
