"""Making the mutants: mutmut's own, and faults seeded where it makes none."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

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
    is_wording: bool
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
    for node in m.findall(module, m.MatchIfTrue(lambda node: node is not module and node not in mutated)):
        changes += [(node, new, kind) for new, kind in _seeds(lineage(node), functions)]

    texts = {statement: module.code_for_node(statement) for statement in module.body}
    originals = {statement: _spellings(text) for statement, text in texts.items()}
    header = module.with_changes(body=[], footer=[]).code if module.header else ""
    for old, new, origin in changes:
        outward = lineage(old)
        place, top = _place(outward), outward[-1]
        if only and place.rpartition(".")[2] not in only:
            continue
        text = module.code_for_node(top.deep_replace(old, new))
        (before, before_blanked), (after, after_blanked) = originals[top], _spellings(text)
        span = positions[next(node for node in outward if isinstance(node, cst.BaseStatement))]
        yield Mutant(
            name=f"{path.stem}.{place}: {_difference(before, after)}",
            path=str(path.resolve()),
            lines=range(span.start.line, span.end.line + 1),
            source=header + "".join((texts | {top: text}).values()),
            origin=origin,
            is_wording=before_blanked == after_blanked,
        )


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


def _spellings(code: str) -> tuple[str, str]:
    """The code in a standard layout, with its messages and without."""
    tree = ast.parse(code)
    return ast.unparse(tree), ast.unparse(_BlankMessages().visit(tree))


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
