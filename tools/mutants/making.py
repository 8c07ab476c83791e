"""Making the mutants: mutmut's own, and faults seeded where it makes none."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise, takewhile
from pathlib import Path
from typing import NamedTuple

import libcst as cst
import libcst.matchers as m
from libcst.metadata import MetadataWrapper, ParentNodeProvider, PositionProvider
from mutmut.mutation.file_mutation import create_mutations
from mutmut.mutation.mutators import mutation_operators

from .parts import Part

_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}
_MESSAGE_ARGUMENT = {"FormatError": 1, "SetupError": 1, "bad_option": 1, "within": 0}
_MESSAGE_NAMES = ("message", "demand")


@dataclass
class Mutant:
    name: str
    """The place and the change. It has no line number, so it outlasts edits elsewhere."""
    path: str
    lines: range
    """Those of the statement that it changes."""
    source: str
    origin: str
    """`mutmut`, or the kind of code in which the fault was seeded."""
    is_wording: bool = False
    is_guard: bool = False
    """Whether it changes only an `assert` or an `assert_never` arm."""
    function: str | None = None
    """The qualified name of the function in whose body it is, if any."""
    verdicts: dict[str, str] = field(default_factory=dict)

    def killed_by(self, *suites: str) -> bool:
        """By one of these suites, or by any."""
        return any(self.verdicts.get(suite) in ("killed", "hung") for suite in suites or self.verdicts)


def mutants_of(part: Part) -> list[Mutant]:
    found, seen = [], Counter()
    for file in part.files:
        module, _, only = file.partition(":")
        found += _in_file(Path(f"src/boardrules/{part.package}/{module}.py"), only.split(",") if only else [])
    for mutant in found:
        seen[mutant.name] += 1
        if seen[mutant.name] > 1:
            mutant.name += f" #{seen[mutant.name]}"
    return found


def _in_file(path: Path, only: list[str]) -> Iterator[Mutant]:
    module, mutations, _, _ = create_mutations(str(path), path.read_text("utf-8"))
    wrapper = MetadataWrapper(module, unsafe_skip_copy=True)
    parents, positions = wrapper.resolve(ParentNodeProvider), wrapper.resolve(PositionProvider)

    def lineage(node: cst.CSTNode) -> list[cst.CSTNode]:
        """From the node out to its top-level statement."""
        return [] if node is module else [node, *lineage(parents[node])]

    # mutmut finds mutations outside functions too, but drops them when it writes its files.
    made = [each for each in mutations if isinstance(each.contained_by_top_level_function, cst.FunctionDef)]
    changes = [(each.original_node, each.mutated_node, "mutmut") for each in made]
    mutated = {each.original_node for each in made}
    functions = {each.contained_by_top_level_function for each in made}
    for node in _within(module):
        if node not in mutated:
            changes += [(node, new, kind) for new, kind in _seeds(lineage(node), functions)]

    def span(node: cst.CSTNode) -> range:
        first = node.decorators[0] if getattr(node, "decorators", ()) else node
        return range(positions[first].start.line, positions[node].end.line + 1)

    lines = module.code.split("\n")
    for old, new, origin in changes:
        outward = lineage(old)
        place = _place(outward)
        if only and place.rpartition(".")[2] not in only:
            continue
        # Only one member of a class is written anew, since a game's rules are all one class.
        is_member = isinstance(outward[-1], cst.ClassDef) and outward[-1].body in outward[1:]
        unit = outward[-3] if is_member else outward[-1]
        changed = _replaced(outward[: outward.index(unit) + 1], new).with_changes(leading_lines=[])
        text = module.code_for_node(cst.IndentedBlock([changed]) if is_member else changed)
        before, after = _spellings(module.code_for_node(unit)), _spellings(module.code_for_node(changed))
        statement = next(node for node in outward if isinstance(node, cst.BaseStatement))
        if isinstance(old, cst.Match):  # An arm is dropped, which shows only where its body would have run.
            statement = next(case for case in old.cases if case not in new.cases).body
        in_function = isinstance(unit, cst.FunctionDef) and unit.body in outward
        yield Mutant(
            name=f"{path.stem}.{place}: {_difference(before.whole, after.whole)}",
            path=str(path.resolve()),
            lines=span(statement),
            source="\n".join([*lines[: span(unit).start - 1], text, *lines[span(unit).stop - 1 :]]),
            origin=origin,
            is_wording=before.without_messages == after.without_messages,
            is_guard=before.without_guards == after.without_guards,
            function=place if in_function else None,
        )


def _replaced(outward: list[cst.CSTNode], new: cst.CSTNode) -> cst.CSTNode:
    """The last of these nodes, with the first replaced. `deep_replace` would visit all that it holds."""
    for child, parent in pairwise(outward):
        for name in parent.__dataclass_fields__:
            value = getattr(parent, name)
            if value is child:
                new = parent.with_changes(**{name: new})
            elif isinstance(value, list | tuple) and child in value:
                new = parent.with_changes(**{name: [new if each is child else each for each in value]})
    return new


def _within(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    for child in node.children:
        yield child
        yield from _within(child)


def _seeds(outward: list[cst.CSTNode], mutated_functions: set) -> Iterator[tuple[cst.CSTNode, str]]:
    """Faults for a node that mutmut left alone, each with the kind of gap that it fills."""
    node = outward[0]
    if any(isinstance(each, cst.Annotation | cst.Decorator) for each in outward):
        return
    if isinstance(node, cst.Name) and node.value in _OPPOSITES:
        yield node.with_changes(value=_OPPOSITES[node.value]), "min/max and any/all"
    if isinstance(node, cst.FormattedStringText):
        yield node.with_changes(value=f"XX{node.value}"), "text of f-strings"

    function = next((each for each in reversed(outward) if isinstance(each, cst.FunctionDef)), None)
    if function is None:
        kind = "field defaults" if isinstance(outward[-1], cst.ClassDef) else "module tables and constants"
    elif function in mutated_functions:
        kind = "arguments of len and isinstance"  # Elsewhere the operators below find nothing new.
    else:
        kind = "properties and cached functions" if function.decorators else "functions with no mutants"
    for node_type, _, operator in mutation_operators:
        if isinstance(node, node_type):
            yield from ((new, kind) for new in operator(node))
    if function not in mutated_functions and isinstance(node, cst.Return):
        yield node.with_changes(value=cst.Name("None")), kind
    if function is None and isinstance(node, cst.Dict | cst.Set) and len(node.elements) > 1:
        for entry in node.elements:
            yield node.with_changes(elements=[each for each in node.elements if each is not entry]), kind


def _place(outward: list[cst.CSTNode]) -> str:
    """The function, field or constant."""
    names = []
    for node in reversed(outward):
        if isinstance(node, cst.ClassDef | cst.FunctionDef):
            names.append(node.name.value)
        elif isinstance(node, cst.Assign | cst.AnnAssign):
            target = node.target if isinstance(node, cst.AnnAssign) else node.targets[0].target
            names.append(m.findall(target, m.Name())[0].value)
        if isinstance(node, cst.FunctionDef):
            break
    return ".".join(names)


class _BlankMessages(ast.NodeTransformer):
    """A mutant changes only wording if this makes it equal to the original."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        place = _MESSAGE_ARGUMENT.get(getattr(node.func, "id", None) or getattr(node.func, "attr", ""))
        if place is not None and place < len(node.args):
            node.args[place] = ast.Constant("")
        return self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        if getattr(node.targets[0], "id", None) in _MESSAGE_NAMES:
            node.value = ast.Constant("")
        return self.generic_visit(node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        is_prose = any(isinstance(part, ast.Constant) and " " in part.value for part in node.values)
        return ast.Constant("") if is_prose else node


class _BlankGuards(ast.NodeTransformer):
    """A mutant changes only a guard if this makes it equal to the original."""

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        return ast.Pass()

    def visit_match_case(self, node: ast.match_case) -> ast.AST | None:
        return None if ast.unparse(node.body).startswith("assert_never(") else self.generic_visit(node)


class _Spellings(NamedTuple):
    whole: str
    without_messages: str
    without_guards: str


@lru_cache(8)
def _spellings(code: str) -> _Spellings:
    """The code in a standard layout."""
    blankers = ast.NodeTransformer(), _BlankMessages(), _BlankGuards()
    return _Spellings(*(ast.unparse(blanker.visit(ast.parse(code))) for blanker in blankers))


def _difference(before: str, after: str) -> str:
    """The change, as `context «old → new» context`."""
    old, new = (re.findall(r"\n *| ?(?:\w+|[<>=!+-]=|//|<<|>>|\S)", code) for code in (before, after))
    start = _in_common(old, new)
    end = _in_common(old[start:][::-1], new[start:][::-1])
    left = "".join(old[:start][-8:]).rpartition("\n")[2]
    right = "".join(old[len(old) - end :][:5]).partition("\n")[0]
    was, now = (" ".join("".join(side[start : len(side) - end]).split())[:60] for side in (old, new))
    return f"{left.strip()} «{was} → {now}» {right.strip()}".strip()


def _in_common(old: list[str], new: list[str]) -> int:
    """How many tokens agree from the start."""
    return sum(takewhile(bool, map(str.__eq__, old, new)))
