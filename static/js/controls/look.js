// A link can choose the panes and the squares' labels, for that page alone: neither is remembered.

import { LABELS } from "../scenes/board/picture.js";
import { choiceParameter, listParameter, parameter } from "../shell/address.js";

/** @import { Workbench } from "../workbench.js" */

/** Applies the address, and gives a function for its part of the next one. @param {Workbench} bench */
export function lookFromAddress(bench) {
  const { panes, board } = bench;
  const labelled = parameter("labels") !== undefined;
  panes.only(listParameter("panes", [...panes.names, "none"]));
  bench.label(choiceParameter("labels", LABELS, board.labels));
  return () => ({
    panes: panes.own && (panes.own.join(" ") || "none"),
    labels: labelled ? board.labels : undefined,
  });
}
