// The search tree pane: it fetches branches, follows the player, and takes clicks.

import { goToCall } from "../../player/moves.js";
import { changes, closest, fill, find, set, svg } from "../../shell/dom.js";
import { language, t } from "../../shell/i18n.js";
import { report } from "../../shell/notices.js";
import { walkable } from "../../shell/walkable.js";
import { Camera } from "./camera.js";
import { drawTree, widthsOf } from "./draw.js";
import { layOut } from "./layout.js";
import { growingTree, wholeTree, withoutFile } from "./nodes.js";

/**
 * @import { Player, Shown } from "../../player/player.js"
 * @import { Branch } from "../../player/types.js"
 * @import { Placed } from "./layout.js"
 */

const MOST_UNFOLDED = 100; // of up to 16 nodes each; SVG slows above about 2,000
const LARGEST_WHOLE_IN_PANE = 5;

/** @param {HTMLElement} root @param {Player} player */
export function treeView(root, player) {
  const frame = find(".canvas", root);
  const placeholder = find(".placeholder", root);
  const drawing = svg("svg", { role: "none" });
  frame.append(drawing);
  const camera = new Camera(frame, drawing, () => player.redraw());
  const walked = walkable(frame, (option) =>
    camera.centre(Number(option.getAttribute("data-x")), Number(option.getAttribute("data-y"))),
  );
  const [newReel, newPicture] = [changes(), changes()];
  /** @type {Map<number, Branch[]>} */
  let unfolded = new Map();
  /** @type {Branch[] | undefined} */
  let whole;
  /** @type {Placed[]} */
  let placed = [];
  let version = 0;

  const refresh = () => {
    version += 1;
    player.redraw();
  };
  /** @param {number} from @param {boolean} all @param {(nodes: Branch[]) => void} keep */
  const fetch = async (from, all, keep) => {
    const reel = player.shown?.reel;
    const reply = await reel?.source.request?.("branches", { from, whole: all }).catch(report);
    if (reply && reel === player.shown?.reel) keep(reply.nodes);
    refresh();
  };
  /** @param {boolean} full */
  const fillWindow = (full) => {
    root.classList.toggle("full", full);
    set(document.body, { "data-tree-full": full });
    set(find("#tree-full"), { "aria-pressed": `${full}` });
    camera.reset();
    refresh();
  };
  find("#tree-full").addEventListener("click", () => fillWindow(!root.classList.contains("full")));
  find("#tree-in").addEventListener("click", () => camera.zoom(1.3));
  find("#tree-out").addEventListener("click", () => camera.zoom(1 / 1.3));
  find("#tree-fit").addEventListener("click", () => {
    unfolded = new Map();
    camera.reset();
    refresh();
  });
  document.addEventListener(
    "keydown",
    (event) => event.key === "Escape" && root.classList.contains("full") && fillWindow(false),
  );
  frame.addEventListener("click", (event) => {
    const option = closest(event, "[data-node]");
    const { step, queens } = placed[Number(option?.dataset.node)]?.node ?? {};
    if (step && option?.classList.contains("fold")) {
      fetch(step, false, (nodes) => {
        unfolded = new Map(
          [...unfolded, /** @type {const} */ ([step, nodes])].slice(-MOST_UNFOLDED),
        );
      });
    } else if (step) player.goTo(step);
    else if (queens) goToCall(player, queens);
  });

  return (/** @type {Shown} */ { state, about, reel }) => {
    if (newReel(reel)) {
      [unfolded, whole] = [new Map(), undefined];
      camera.reset();
      if (about.wholeTree) {
        fetch(1, true, (nodes) => {
          whole = nodes;
        });
      }
    }
    const top = state.stack.findLast((one) => !one.helper);
    if (
      !camera.width ||
      !newPicture(reel, top?.step, state.calls, version, camera.width, camera.height, language())
    )
      return;
    const inFull = root.classList.contains("full") || about.n <= LARGEST_WHOLE_IN_PANE;
    const program = about.kind === "program";
    let tree = whole && inFull ? wholeTree(state, whole) : growingTree(state, unfolded);
    if (program) tree = withoutFile(tree);
    const layout = layOut(tree ?? { label: "", status: "ahead", step: 1, children: [] }, widthsOf);
    placed = layout.placed;
    // Room for every level from the start, so that the tree does not jump as it deepens.
    const levels = Math.max(layout.levels, about.n + 1);
    // A small tree that is drawn whole keeps its width, so it can have larger nodes.
    const roomy =
      whole && inFull ? camera.width / camera.unit / (layout.right - layout.left + 16) : 1;
    const height = camera.height / camera.unit / Math.max(1, Math.min(1.6, roomy));
    const level = Math.max(24, Math.min(90, (height - 36) / Math.max(1, levels - 1)));
    const current = placed.findLast(
      ({ node }) => node.status === "open" && node.step === top?.step,
    );
    const empty = !state.step;
    placeholder.hidden = !empty;
    set(frame, { "aria-label": t("pane.tree"), role: empty ? "img" : "listbox" });
    fill(drawing, ...(empty ? [] : drawTree(placed, level, current, !program)));
    walked();
    const box = {
      x: layout.left - 8,
      y: -13,
      width: layout.right - layout.left + 16,
      height: (levels - 1) * level + 36,
    };
    camera.frame(box, { x: current?.x ?? 0, y: (current?.depth ?? 0) * level });
  };
}
