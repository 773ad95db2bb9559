// Writes Python's standard library with the modules that each start imports compiled already.
// Compiling them is otherwise most of the time that the start takes.

import { loadPyodide } from "pyodide";

const python = await loadPyodide();
python.runPython(`
import argparse, concurrent.futures, dataclasses, decimal, difflib, gzip, hashlib, html, inspect
import json, logging, pkgutil, random, subprocess, tempfile, tomllib, typing, urllib.parse, uuid
import os, py_compile, sys, zipfile

files = {getattr(module, "__file__", "") for module in list(sys.modules.values())}
library = os.path.dirname(os.path.dirname(json.__file__))
with zipfile.ZipFile(library) as old, zipfile.ZipFile("/made.zip", "w") as new:
    for name in old.namelist():
        data, path = old.read(name), f"{library}/{name}"
        if path in files:
            with open("/one.py", "wb") as source:
                source.write(data)
            unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
            with open(py_compile.compile("/one.py", None, path, invalidation_mode=unchecked), "rb") as made:
                name, data = name + "c", made.read()
        new.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)
`);
Deno.writeFileSync(Deno.args[0], python.FS.readFile("/made.zip"));
