// The four sides of a fragment. Each is a button that makes it a wall, or opens it again.

import { element } from "../dom.js";
import { SIDES } from "./position.js";

export class Sides {
  constructor(onClick) {
    this.nodes = SIDES.map((side) =>
      element("button", {
        class: "side",
        "data-side": side,
        "aria-label": `Wall at the ${side}`,
        hidden: "",
        onclick: () => onClick?.(side),
      }),
    );
  }

  show(walls, areHidden) {
    for (const node of this.nodes) {
      const isWall = walls.includes(node.dataset.side);
      node.hidden = areHidden;
      node.ariaPressed = isWall;
      node.title = isWall
        ? "The board ends here. Click if it goes on."
        : "The board may go on here. Click if it ends.";
    }
  }
}
