// Real runs, which test_player.py has recorded.

import { readFileSync } from "node:fs";

export const runs = JSON.parse(readFileSync(process.env.RUNS, "utf8"));
