// Compiles the modules that each start of Python imports, which is otherwise most of its time.
// It takes the folder that is being built, and a zip of solver/.

import { loadPyodide } from "pyodide";

const [built, solver] = Deno.args;
const python = await loadPyodide();
python.registerJsModule("queenstep_host", {});
python.FS.writeFile("/packages.zip", Deno.readFileSync(`${built}/packages.zip`));
python.FS.writeFile("/solver.zip", Deno.readFileSync(solver));
python.runPython(`
import os, shutil, sys, zipfile
from py_compile import PycInvalidationMode, compile

for archive in ("/packages.zip", "/solver.zip"):
    shutil.unpack_archive(archive, "/queenstep")
sys.path.insert(0, "/queenstep")
from solver.service.worker import Worker, warm_up
Worker(print)
warm_up()

files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
library = os.path.dirname(os.__file__)
with zipfile.ZipFile(library) as old, zipfile.ZipFile("/python_stdlib.zip", "w") as new:
    for name in old.namelist():
        data, path = old.read(name), f"{library}/{name}"
        if path in files:
            with open("/one.py", "wb") as source:
                source.write(data)
            unchecked = PycInvalidationMode.UNCHECKED_HASH
            with open(compile("/one.py", None, path, invalidation_mode=unchecked), "rb") as made:
                name, data = name + "c", made.read()
        new.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)

# These hold their source's hash, so a module that has changed since is compiled afresh.
with zipfile.ZipFile("/packages.zip", "a") as packages:
    for path in sorted(files):
        if path.startswith("/queenstep/") and path.endswith(".py"):
            cache = compile(path, invalidation_mode=PycInvalidationMode.CHECKED_HASH)
            with open(cache, "rb") as made:
                packages.writestr(zipfile.ZipInfo(cache.removeprefix("/queenstep/")), made.read())
`);
for (const name of ["python_stdlib.zip", "packages.zip"])
  Deno.writeFileSync(`${built}/${name}`, python.FS.readFile(`/${name}`));
