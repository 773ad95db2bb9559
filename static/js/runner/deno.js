// For `check` and `watch`: Deno runs this with no permissions. A job comes on standard input, and
// its records go to standard output. With the argument `syntax`, the job's tree goes there.

import * as parser from "queenstep-parser";
import { Deno, readLine, write } from "./deno-streams.js";
import { runJob } from "./javascript/run.js";
import { syntaxAsJson } from "./javascript/syntax.js";

const job = JSON.parse(readLine());
if (Deno.args[0] === "syntax") write(new TextEncoder().encode(syntaxAsJson(parser, job.text)));
else runJob(parser, job, write);
Deno.exit();
