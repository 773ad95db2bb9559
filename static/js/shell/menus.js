// One menu is open at a time. A choice, Escape, or a click or the focus elsewhere closes it.

import { closest, find, findAll, set } from "./dom.js";
import { onEscape } from "./keys.js";

export function installMenus() {
  const open = () => findAll("details.menu[open]");
  let openedByKeyboard = false;
  /** Closes a menu, and returns the focus to where it came from: the menu's button, or the page. @param {HTMLElement} menu */
  const close = (menu) => {
    const { activeElement } = document;
    if (activeElement instanceof HTMLElement && menu.contains(activeElement)) {
      if (openedByKeyboard) find("summary", menu).focus();
      else activeElement.blur();
    }
    menu.removeAttribute("open");
  };
  document.addEventListener("click", (event) => {
    const inside = closest(event, ".sheet button") ? null : closest(event, ".menu");
    for (const menu of open()) if (menu !== inside) close(menu);
    if (closest(event, "summary")) openedByKeyboard = event.detail === 0;
  });
  document.addEventListener("focusin", (event) => {
    for (const menu of open()) if (menu !== closest(event, ".menu")) close(menu);
  });
  const header = find(".top");
  header.addEventListener(
    "toggle",
    () => set(header, { "data-menu-open": open().some((menu) => header.contains(menu)) }),
    true,
  );
  onEscape("menu", () => open().map(close).length > 0);
}
