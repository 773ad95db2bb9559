// The path: what is finished, and one press to go on.

import { chooseFile } from "../share/files.js";
import { link } from "../shell/address.js";
import { changes, find, findAll, set, write } from "../shell/dom.js";
import { onLanguage, t } from "../shell/i18n.js";
import { startPage } from "../shell/page.js";
import { connect } from "../sources/connect.js";
import { drawPartPicture } from "../teaching/part-picture.js";
import { clearProgress, keepProgress, progress } from "../teaching/progress.js";
import { readWork, saveWork, warnIfFleeting } from "../writing/backup.js";

startPage();
warnIfFleeting();
const stops = findAll("#path a");
const clear = find("#clear-progress");
/** The cleared progress is kept here for Undo. @type {ReturnType<typeof progress> | undefined} */
let cleared;
const newStop = changes();

function draw() {
  const { done, last } = progress();
  const isDone = (/** @type {HTMLElement} */ stop) => done.includes(stop.dataset.path ?? "");
  const from = Math.max(
    0,
    stops.findIndex((stop) => stop.dataset.path === last?.path),
  );
  const next = [...stops.slice(from), ...stops].find((stop) => !isDone(stop));
  for (const stop of stops) {
    set(stop, { "data-done": isDone(stop), "aria-current": stop === next && "step" });
  }
  const isElsewhere = newStop(next);
  for (const part of findAll("#path details")) {
    const own = findAll("a", part);
    write(
      find(".tally", part),
      t("learn.count", { count: own.filter(isDone).length, total: own.length }),
    );
    const isTeachers = part.hasAttribute("data-teachers");
    if (isElsewhere) set(part, { open: isTeachers || part.contains(next ?? null) });
  }
  const [count, begun] = [stops.filter(isDone).length, done.length > 0 || last !== undefined];
  const resume = find("#resume");
  resume.hidden = !next;
  if (next) {
    const { path = "" } = next.dataset;
    const page = path === last?.path && last.page > 1 ? last.page : undefined;
    const title = find(".title", next).textContent;
    set(resume, { href: link(path, { page }) });
    write(resume, t(begun ? "learn.continue" : "learn.start", { title }));
  }
  const standing = next ? "learn.count" : "learn.all";
  write(find("#standing"), begun ? t(standing, { count, total: stops.length }) : "");
  if (begun) cleared = undefined;
  clear.hidden = !begun && !cleared;
  write(clear, t(cleared ? "learn.undo" : "learn.clear"));
}

clear.addEventListener("click", () => {
  if (cleared) keepProgress(cleared);
  else {
    cleared = progress();
    clearProgress();
  }
  draw();
});
find("#save-work").addEventListener("click", saveWork);
find("#read-work").addEventListener("click", () => chooseFile(".json").then(readWork).then(draw));
// The browser's Back may show this page as it was left, and another tab may finish a lesson.
for (const type of ["pageshow", "storage"]) addEventListener(type, draw);
onLanguage(draw);
draw();
const socket = connect();
for (const frame of findAll("[data-picture]")) {
  // The path works without its pictures.
  drawPartPicture(frame, socket).catch(() => {});
}
