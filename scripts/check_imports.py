#!/usr/bin/env python3
"""Checks that imports run one way: from a room to those before it, and without a ring among the files of one room.

A file depends on the file that defines what it names, so a re-export is followed to its source. `mod` lines and unit
tests do not count. A method that another file adds to a type is not seen, as no import names it.
"""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A room may use only those on earlier lines. docs/architecture.md says what each is for.
LAYERS = [
    ["core"],
    ["lightbot", "lights_out"],
    ["formats"],
    ["harness"],
    ["report"],
    ["lab"],
    ["cli"],
    ["python"],
]
LAYER_OF = {room: number for number, rooms in enumerate(LAYERS) for room in rooms}

NOT_CODE = re.compile(r"""//[^\n]*|(?<!\w)r(#*)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""", re.DOTALL)
UNIT_TESTS = re.compile(r"^#\[cfg\(test\)\]\n[^\n]*mod tests \{.*", re.DOTALL | re.MULTILINE)
# A visibility such as `pub(in crate::harness)` names a module without using it.
VISIBILITY = re.compile(r"\bpub\(in [\w:]+\)")
USE = re.compile(r"(\bpub(?:\(\w+\))? )?\buse ([^;<]+);")
PATH = re.compile(r"(?<![\w:$])\w+(?:::\w+)+")

Name = tuple[str, ...]


def paths_in(tree: str) -> Iterator[Name]:
    """The paths of one `use` declaration, so `a::{b, c::d}` gives `a::b` and `a::c::d`."""
    stack: list[list[str]] = [[]]
    path: list[str] = []
    for token in re.findall(r"\w+|[{},*]", re.sub(r"\s+as\s+\w+", "", tree)) + [","]:
        if token == "{":
            stack.append(stack[-1] + path)
            path = []
        elif token in ",}":
            if path:
                yield tuple(part for part in stack[-1] + path if part != "self")
            path = []
            if token == "}":
                stack.pop()
        else:
            path.append(token)


class Crate:
    """The modules of a source tree, one for each file."""

    def __init__(self, source: Path) -> None:
        self.files: dict[Name, Path] = {}
        self.code: dict[Name, str] = {}
        for file in sorted(source.rglob("*.rs")):
            module = tuple(part for part in file.relative_to(source).with_suffix("").parts if part != "mod")
            if module[-1] != "main" and "tests" not in module:
                module = () if module == ("lib",) else module
                self.files[module] = file.relative_to(source)
                self.code[module] = UNIT_TESTS.sub("", VISIBILITY.sub("pub", NOT_CODE.sub("", file.read_text())))
        self.uses = {
            module: [(bool(public), path) for public, tree in USE.findall(code) for path in paths_in(tree)]
            for module, code in self.code.items()
        }

    def home(self, module: Name, path: Name) -> Name | None:
        """The module that defines what `path` means in `module`. None if another crate does."""
        if not path:
            return module
        first, rest = path[0], path[1:]
        if first in ("crate", "super"):
            return self.home(() if first == "crate" else module[:-1], rest)
        if (*module, first) in self.files:
            return self.home((*module, first), rest)
        for _, used in self.uses[module]:
            if used[-1] == first and used[0] != first:
                return self.home(module, used + rest)
        globs = [used[:-1] for _, used in self.uses[module] if used[-1] == "*"]
        ours = [glob for glob in globs if glob[0] in ("crate", "super") or (*module, glob[0]) in self.files]
        definition = re.compile(rf"\b(struct|enum|trait|type|fn|const|static|macro_rules!) {re.escape(first)}\b")
        for origin in [module, *(self.home(module, glob) for glob in ours)]:
            if origin is not None and definition.search(self.code[origin]):
                return origin
        return module if first == "*" else None

    def needs(self, module: Name) -> set[Name]:
        """The other modules whose items this one's code names."""
        body = USE.sub("", self.code[module])
        words = set(re.findall(r"\w+", body))
        imported = [path for is_public, path in self.uses[module] if not is_public or path[-1] in words]
        written_out = [tuple(path.split("::")) for path in PATH.findall(body)]
        homes = {self.home(module, path) for path in imported + written_out}
        return {home for home in homes if home and home != module}


def faults(crate: Crate) -> Iterator[str]:
    """A sentence for each file outside the rooms, each import from a later room, and each ring."""
    needs: dict[Path, set[Path]] = {}
    for module, file in crate.files.items():
        if module and (module[0] not in LAYER_OF or len(file.parts) == 1):
            yield f"{file} lies in no room"
        elif module:
            needs[file] = {crate.files[other] for other in crate.needs(module) if other[0] == module[0]}
            for other in sorted(crate.needs(module)):
                if other[0] != module[0] and LAYER_OF.get(other[0], len(LAYERS)) >= LAYER_OF[module[0]]:
                    yield f"{file} uses {crate.files[other]}, whose room is not before its own"
    while True:
        try:
            graphlib.TopologicalSorter({file: sorted(others) for file, others in needs.items()}).prepare()
            return
        except graphlib.CycleError as error:
            ring = error.args[1][::-1]
            yield "a ring: " + " uses ".join(map(str, ring))
            needs[ring[0]].remove(ring[1])


def main() -> int:
    source = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "src"
    crate = Crate(source)
    found = list(faults(crate))
    print("\n".join(found) or f"imports run one way in all {len(crate.files)} files")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
