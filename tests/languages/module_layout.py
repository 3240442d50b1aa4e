"""The module's structs beside a C compiler's, and what happens when the library's differ."""
import ctypes
import ctypes.util
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import fireflame as ffl

MODULE = Path(ffl.__file__).parent
PREFIX = MODULE.parents[3]
HEADER = (PREFIX / "include/fireflame.h").read_text().partition("#endif /* FIREFLAME_H */")[0]
API = json.loads((PREFIX / "share/fireflame/fireflame.json").read_text())


def in_c(expressions):
    prints = "".join(f'printf("%.17g\\n", (double)({each}));\n' for each in expressions)
    source = f"#include <fireflame.h>\n#include <stdio.h>\nint main(void) {{\n{prints}}}\n"
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["cc", f"-I{PREFIX}/include", "-xc", "-", "-o", f"{folder}/print"],
                       input=source, text=True, check=True)
        return dict(zip(expressions, map(float, subprocess.check_output(f"{folder}/print").split())))


class Layout(unittest.TestCase):
    maxDiff = None

    def test_every_struct_has_the_size_and_offsets_of_c(self):
        self.assertEqual(list(ffl._C_STRUCTS), re.findall(r"struct (ffl_\w+) \{", HEADER))
        ours = {}
        for struct in filter(lambda struct: struct["fields"], API["structs"]):
            name, ctype = struct["name"], ffl._C_STRUCTS[struct["name"]]
            ours[f"sizeof({name})"] = ctypes.sizeof(ctype)
            for field in (field["name"] for field in struct["fields"]):
                ours[f"offsetof({name}, {field})"] = getattr(ctype, field).offset
                ours[f"sizeof((({name} *)0)->{field})"] = getattr(ctype, field).size
        self.assertEqual(ours, in_c(ours))

    def test_every_enum_is_four_bytes_and_has_the_values_of_c(self):
        ours = {f"sizeof({enum['name']})": 4 for enum in API["enums"] if enum["name"]}
        self.assertEqual(len(ours), HEADER.count("typedef enum"))
        for value in (value["name"] for enum in API["enums"] for value in enum["values"]):
            ours[value] = getattr(ffl, value.removeprefix("FFL_"))
        self.assertEqual(ours, in_c(ours))

    def test_every_constant_has_the_value_of_c(self):
        ours = {}
        for constant in filter(lambda constant: constant["type"] != "string", API["constants"]):
            value = getattr(ffl, constant["name"].removeprefix("FFL_"))
            ours[constant["name"]] = ctypes.c_float(value).value if constant["type"] == "float" else value
        self.assertEqual(ours, in_c(ours))


class Stale(unittest.TestCase):
    LIBRARY = str(MODULE / (MODULE / "library_path.txt").read_text().strip())

    def import_error(self, library, old="", new=""):
        """From a copy of the module that was not installed, with one change."""
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, "fireflame")
            shutil.copytree(MODULE, copy, ignore=shutil.ignore_patterns("*.txt"))
            (copy / "__init__.py").write_text((MODULE / "__init__.py").read_text().replace(old, new))
            ran = subprocess.run([sys.executable, "-c", "import fireflame"], capture_output=True, text=True,
                                 env=os.environ | {"PYTHONPATH": folder, "FIREFLAME_LIBRARY": library})
        return ran.stderr.partition("\nImportError: ")[2] if ran.returncode else None

    def test_an_unchanged_copy_fits(self):
        self.assertIsNone(self.import_error(self.LIBRARY))

    def test_a_struct_that_lacks_a_field(self):
        version = ffl.version()
        self.assertIn(f"ffl_tongue is 8 bytes in a binding for fireflame {version}, but 12 in this library",
                      self.import_error(self.LIBRARY, "(Tongue, x=_v.FLOAT, ", "(Tongue, "))

    def test_another_release(self):
        error = self.import_error(self.LIBRARY, f'"{ffl.version()}"', '"0.1.0"')
        self.assertEqual(error.count(f"is for fireflame 0.1.0, but this library is {ffl.version()}"), 1)

    def test_no_library(self):
        self.assertIn("set FIREFLAME_LIBRARY", self.import_error(""))
        self.assertIn("no/such.so", self.import_error("no/such.so"))
        self.assertIn("has no ffl_check_struct", self.import_error(ctypes.util.find_library("m")))
