"""The rules of docs/architecture.md, checked on the source and on the built objects."""
import graphlib
import json
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from rig import ROOT, WAVEFALL, needs_plain_build

BUILD = Path(WAVEFALL).parent
LAYERS = ["base", "dsp", "ui", "app/io", "app/analysis", "app/settings", "app/views", "app/commands"]
DRIVERS = ("base/", "app/io/devices/", "dsp/backend/")
OS_HEADER = re.compile(r"#include <(sys/.*|linux/.*|unistd|fcntl|pthread|sched|signal|dlfcn|dirent|poll|spawn|glob|getopt|strings)\.h>")

pytestmark = needs_plain_build


def sources(folder):
    return sorted((ROOT / folder).rglob("*.[ch]"))


def compiles(code, layer):
    """Whether the code compiles with the flags of that layer's own files."""
    entry = next(e for e in json.loads((BUILD / "compile_commands.json").read_text()) if Path(e["file"]).parent == ROOT / layer)
    words = shlex.split(entry["command"])
    flags = words[:words.index("-o")]
    done = subprocess.run([*flags, "-fsyntax-only", "-xc", "-"], input=code.encode(), cwd=entry["directory"], capture_output=True,
                          timeout=60, check=False)
    return done.returncode == 0


@pytest.mark.parametrize("layer, header, is_seen", [
    ("base", "wavefall/engine.h", False), ("dsp", "input/input.h", False), ("ui", "input/input.h", False), ("ui", "display.h", False),
    ("app/io", "task.h", False), ("app/analysis", "canvas.h", False), ("app/analysis", "backend/backend.h", False),
    ("app/settings", "view.h", False), ("app/views", "command.h", False), ("app/views", "display.h", False),
    ("app/analysis", "input/input.h", True), ("app/commands", "view.h", True)])
def test_a_layer_sees_only_those_below_it(layer, header, is_seen):
    assert compiles(f'#include "{header}"\n', layer) == is_seen


def test_no_include_climbs_out_of_its_layer():
    assert [file.name for layer in LAYERS for file in sources(layer) if '#include "../' in file.read_text()] == []


def test_os_headers_are_only_in_base_and_the_drivers():
    users = {str(file.relative_to(ROOT)) for layer in LAYERS for file in sources(layer) if OS_HEADER.search(file.read_text())}
    assert users and [name for name in users if not name.startswith(DRIVERS)] == []


def test_only_its_folder_and_the_table_name_a_view():
    views = [folder for folder in (ROOT / "app/views").iterdir() if folder.is_dir()]
    assert len(views) >= 4
    for folder in views:
        name = re.compile(rf'\b{folder.name}_view\b|"{folder.name}["/]')
        users = [file for layer in LAYERS for file in sources(layer) if folder not in file.parents and name.search(file.read_text())]
        assert [file.name for file in users] == ["view_table.c"]


def test_the_files_of_the_window_and_the_views_have_no_call_cycle():
    defined, used = {}, {}
    for file in (BUILD / "app").glob("[cv]*/CMakeFiles/[cv]*.dir/**/*.c.o"):
        listing = subprocess.run(["nm", "--extern-only", "-P", file], capture_output=True, text=True, timeout=60, check=True).stdout
        symbols = [line.split()[:2] for line in listing.splitlines()]
        defined.update({symbol: file for symbol, kind in symbols if kind == "T"})
        used[file] = [symbol for symbol, kind in symbols if kind == "U"]
    calls = {file: {defined[symbol] for symbol in symbols if symbol in defined} for file, symbols in used.items()}
    assert len(list(graphlib.TopologicalSorter(calls).static_order())) > 50


def test_the_view_in_the_manual_compiles():
    (example,) = re.findall(r"```c\n(.*?)```", (ROOT / "docs/architecture.md").read_text(), re.S)
    assert compiles(example, "app/views")
