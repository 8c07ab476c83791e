"""Build the site in build/site: `python -m tools.site`. Any warning fails it.

The Markdown must read well as plain files, so all that only Sphinx needs is added here, to a copy.
"""

import inspect
import re
import shutil
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from textwrap import indent

import griffe
from sphinx.cmd.build import build_main

ROOT = Path(__file__).resolve().parent.parent
MODULES = [line.split()[0] for line in (ROOT / "tests/stored/public.txt").read_text().splitlines()]
CONFIGURATION = f"""
project, release = "boardrules", "{version("boardrules")}"
extensions = ["myst_parser", "sphinx.ext.autodoc"]
myst_heading_anchors = 3
default_role = "code"
autodoc_member_order = "bysource"
autodoc_class_signature = "mixed"
python_use_unqualified_type_names = True
python_maximum_signature_line_length = 90
add_module_names = False
toc_object_entries_show_parents = "hide"
html_theme, html_show_copyright = "furo", False


def setup(app):
    from pygments.lexers import JsonLexer

    app.add_lexer("jsonl", JsonLexer)
"""
_LINK = re.compile(r"\]\((?!https?:)([^)#]+)")


def reference(modules: list[str], undocumented: list[str]) -> Iterator[tuple[str, str]]:
    """Each module's page. A class or a function that several export is described on the first."""
    package, homes = griffe.load("boardrules", search_paths=[ROOT / "src"]), {}
    for name in modules:
        module = import_module(name)
        page = [f"{name}\n{'=' * len(name)}", f".. automodule:: {name}"]
        elsewhere = []
        for member in module.__all__:
            value = getattr(module, member)
            is_defined = isinstance(value, type) or inspect.isroutine(value)
            if inspect.ismodule(value):
                continue
            if is_defined and homes.setdefault(value, name) != name:
                elsewhere.append(f":py:obj:`~{homes[value]}.{member}`")
            elif is_defined:
                undocumented += _without_docstring(f"{name}.{member}", value)
                page.append(_directive(member, value))
            else:  # Python keeps no docstring of a constant or an alias, so it is read from the source.
                source = package[name.partition(".")[2]] if "." in name else package
                source = source.members.get(member) or griffe.Attribute(member)
                undocumented += [f"{name}.{member}"] * (source.docstring is None)
                spelt = re.sub(r"^_", "", str(source.value))
                shown = f"   :value: {spelt}\n" if len(spelt) < 200 else ""
                text = indent(source.docstring.value if source.docstring else "", "   ")
                page.append(f".. py:data:: {member}\n{shown}\n{text}")
        page.insert(2, f"It also exports {', '.join(elsewhere)}." if elsewhere else "")
        yield name, "\n\n".join(page) + "\n"


def _directive(name: str, value: object) -> str:
    if not isinstance(value, type):
        return f".. autofunction:: {name}"
    # What a class has from a public base is described there. Its private bases are shown as part of it.
    public = [base.__name__ for base in value.__mro__[1:] if base.__name__ in ("Game", "BoardRulesError")]
    hidden = ", ".join([*public, "BaseException", "Protocol", "Mapping", "Enum", "object"])
    return f".. autoclass:: {name}\n   :members:\n   :inherited-members: {hidden}"


def _without_docstring(path: str, value: object) -> list[str]:
    if not isinstance(value, type):
        return [] if inspect.getdoc(value) else [path]
    members = {name: inspect.getattr_static(value, name) for name in dir(value) if not name.startswith("_")}
    methods = [
        name
        for name, each in members.items()
        if isinstance(each, property | staticmethod) or inspect.isfunction(each)
    ]
    bare = [
        name
        for name in methods
        if not any(
            getattr(getattr(base, name, None), "__doc__", None)
            for base in value.__mro__
            if name in vars(base)
        )
    ]
    return [path] * (not value.__doc__) + [f"{path}.{name}" for name in bare]


def stage(source: Path) -> list[str]:
    """Lay out the site's sources, and return the public names that have no docstring."""
    for folder in ("docs", "specs", "examples", "benchmarks"):
        ignored = shutil.ignore_patterns("__*__", "node_modules", "*.egg-info", "build")
        shutil.copytree(ROOT / folder, source / folder, ignore=ignored)
    shutil.copy(ROOT / "CHANGELOG.md", source)
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    (source / "index.md").write_text(readme, encoding="utf-8")
    for page in list(source.rglob("*.md")):
        _add_what_is_linked(page, source)

    undocumented: list[str] = []
    (source / "reference").mkdir()
    for name, text in reference(MODULES, undocumented):
        (source / f"reference/{name}.rst").write_text(text, encoding="utf-8")

    specs = sorted(
        source.glob("specs/*/*.md"),
        key=lambda page: (page.parent.name != "core", page.parent, page.stem != "RULES"),
    )
    contents = {
        "Manual": list(
            dict.fromkeys(re.findall(r"\]\((docs/[\w-]+)\.md", readme.partition("## Documentation")[2]))
        ),
        "Reference": [f"reference/{name}" for name in MODULES],
        "Specifications": ["specs/README", *(page.relative_to(source).as_posix() for page in specs)],
        "Releases": ["CHANGELOG"],
    }
    with (source / "index.md").open("a", encoding="utf-8") as index:
        for caption, pages in contents.items():
            index.write("\n".join(["\n```{toctree}", ":hidden:", f":caption: {caption}", *pages, "```\n"]))
    for page in source.glob("examples/**/*.md"):
        page.write_text(
            "---\norphan: true\n---\n"
            + page.read_text(encoding="utf-8").removeprefix("---\norphan: true\n---\n"),
            encoding="utf-8",
        )
    (source / "conf.py").write_text(CONFIGURATION, encoding="utf-8")
    return undocumented


def _add_what_is_linked(page: Path, source: Path) -> None:
    """Copy a linked file from elsewhere in the project, and give a linked folder a page that lists it."""
    for link in _LINK.findall(page.read_text(encoding="utf-8")):
        target = (page.parent / link).resolve()
        if not target.exists() and (original := ROOT / target.relative_to(source)).is_file():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(original, target)
        if target.is_dir():
            files = sorted(path.relative_to(target.parent) for path in target.rglob("*") if path.is_file())
            items = "".join(f"- [{path.as_posix()}]({path.as_posix()})\n" for path in files)
            title = target.relative_to(source).as_posix()
            target.with_suffix(".md").write_text(
                f"---\norphan: true\n---\n# {title}\n\n{items}", encoding="utf-8"
            )


def build(source: Path, output: Path) -> int:
    return build_main(["--quiet", "--fail-on-warning", str(source), str(output)])


def main(output: Path = ROOT / "build/site") -> int:
    source = output.resolve().with_name("site-source")
    for folder in (source, output):
        shutil.rmtree(folder, ignore_errors=True)
    undocumented = stage(source)
    for name in undocumented:
        print(f"{name} has no docstring.", file=sys.stderr)
    return build(source, output) or len(undocumented[:1])


if __name__ == "__main__":
    sys.exit(main())
