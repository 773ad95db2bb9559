// One menu is open at a time. A choice, Escape, or a click or the focus elsewhere closes it.

import { closest, find, findAll } from "./dom.js";

export function installMenus() {
  const open = () => findAll("details.menu[open]");
  document.addEventListener("click", (event) => {
    const inside = closest(event, ".sheet button") ? null : closest(event, ".menu");
    for (const menu of open()) {
      if (menu !== inside) close(menu, event.detail === 0);
    }
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") for (const menu of open()) close(menu, true);
  });
  document.addEventListener("focusin", (event) => {
    for (const menu of open()) if (menu !== closest(event, ".menu")) close(menu, false);
  });
}

/** @param {HTMLElement} menu @param {boolean} byKeyboard */
function close(menu, byKeyboard) {
  if (byKeyboard && menu.contains(document.activeElement)) find("summary", menu).focus();
  menu.removeAttribute("open");
}
