// A page that only has text and links.

import { startPage } from "../shell/page.js";

startPage();
