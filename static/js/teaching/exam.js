// An exam question: the program, what it prints, and its tree of calls. It serves the screen and the paper.

import { el } from "../shell/dom.js";
import { rich, t } from "../shell/i18n.js";

/**
 * @import { About } from "../player/types.js"
 * @typedef {{step: number, end: number, name: string, arguments: string, values: string, around: [string, string], asksArguments: boolean, square: string, value: string | null, children: ExamCall[]}} ExamCall
 * @typedef {{which: Record<string, string>, code: About["code"], output: string | null, last: number, calls: ExamCall[], isCut: boolean}} Exam
 * @typedef {(right: string, label: string, step: number, alsoRight?: string) => Node} MakeBlank  `step` shows why that answer is right
 */

/** @param {Exam} exam @param {MakeBlank} blank */
export function drawExam({ code, output, last, calls, isCut }, blank) {
  const lines = code.flatMap((pieces) => [
    ...pieces.map(([kind, text]) => el("span", { class: kind }, text)),
    "\n",
  ]);
  const isBoard = calls.some((call) => call.children.some(({ square }) => square));
  let count = 0;
  /** @param {ExamCall} call @param {number} depth @returns {HTMLElement} */
  const item = (call, depth) => {
    const values = { number: ++count, row: depth - 1 };
    const given = call.asksArguments
      ? blank(call.arguments, t("exam.arguments", values), call.step, call.values)
      : call.arguments;
    const said = call.square
      ? [t("exam.queen", values), " ", blank(call.square, t("exam.queen", values), call.step)]
      : [el("code", {}, `${call.name}(${call.around[0]}`, given, `${call.around[1]})`)];
    const value =
      call.value === null
        ? []
        : [` ${t("exam.returns")} `, blank(call.value, t("exam.value", values), call.end)];
    return el(
      "li",
      {},
      el("div", { depth }, ...said, ...value),
      call.children.length > 0 &&
        el("ol", {}, ...call.children.map((child) => item(child, depth + 1))),
    );
  };
  return el(
    "div",
    { class: "exam" },
    el("pre", { class: "listing", tabindex: 0 }, ...lines),
    el(
      "div",
      { class: "tasks" },
      output !== null &&
        el(
          "section",
          {},
          el("h2", {}, t("exam.prints")),
          output.includes("\n") && el("p", { class: "hint" }, t("exam.lines")),
          el("p", { class: "printed" }, blank(output, t("exam.prints"), last)),
        ),
      calls.length > 0 &&
        el(
          "section",
          {},
          el("h2", {}, t(isBoard ? "exam.search" : "exam.tree")),
          el(
            "p",
            { class: "hint" },
            rich(isBoard ? "exam.search.how" : "exam.tree.how"),
            isCut && ` ${t("exam.cut")}`,
          ),
          el("ol", { class: "calls" }, ...calls.map((call) => item(call, 0))),
        ),
    ),
  );
}

/** Returns the sheet and its key. @param {Exam} exam */
export function examPages(exam) {
  /** @param {boolean} isKey */
  const page = (isKey) =>
    el(
      "div",
      { class: isKey ? "paper exam-leaf key" : "paper exam-leaf" },
      el(
        "p",
        { class: "title" },
        el("b", {}, t(isKey ? "sheet.key" : "exam.sheet")),
        !isKey && el("span", {}, `${t("sheet.name")} ${"_".repeat(24)}`),
      ),
      drawExam(exam, (right) => {
        const line = el(
          "code",
          { class: "gap", "data-blank": !isKey },
          isKey ? right.replaceAll("\n", " ") : "",
        );
        line.style.minWidth = `${Math.min(40, 10 * Math.ceil((right.length + 4) / 10))}ch`; // for a pen
        return line;
      }),
    );
  return [page(false), page(true)];
}
