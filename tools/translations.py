"""Bring the catalogues up to date with the source: `python -m tools.translations [DOMAIN...]`.

It writes each domain's template, merges it into each language's `.po`, compiles the `.mo` beside that, and
lists what is left to mend. A new language is a new folder in `locale/`. The tests ask `faults` the same.
"""

import sys
from collections.abc import Iterator
from gettext import GNUTranslations
from importlib import import_module
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel import Locale
from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from boardrules.cli._keyboard import manual

PACKAGE = Path(__file__).parent.parent / "src/boardrules"
LOCALE = PACKAGE / "locale"
DOMAINS = ("words", "pictures")
KEYWORDS = {"_": None, "N_": None, "plural": (1, 2), "meaning": ((1, "c"), 2)}


def domain_of(source: Path) -> str:
    return "pictures" if source.stem.startswith(("_picture", "_page", "_art", "snapshot")) else "words"


def extract(domain: str) -> Catalog:
    """The messages that the source has now."""
    template = _blank(domain)
    for source in sorted(PACKAGE.rglob("*.py")):
        if domain_of(source) == domain:
            place = [(source.relative_to(PACKAGE).as_posix(), None)]
            found = extract_from_file("python", source, KEYWORDS, ["Translators:"], strip_comment_tags=True)
            for _, message, comments, context in found:
                template.add(message, locations=place, auto_comments=comments, context=context)
    if domain == "words":
        for message, place in _from_classes():
            template.add(message, locations=[(place, None)])
    return template


def _from_classes() -> Iterator[tuple[str, str]]:
    """Each game's title, and what `play` shows as help: an action's docstring, and the fields to type."""
    for path in sorted(PACKAGE.glob("games/*/_values.py")):
        game, place = import_module(f"boardrules.games.{path.parent.name}").GAME, path.relative_to(PACKAGE)
        yield game.title, place.with_stem("_game").as_posix()
        for usage, purpose in manual(game, "en"):
            for message in (purpose, *usage.replace("...", "").split()[1:]):
                yield message, place.as_posix()


def _blank(domain: str, language: Locale | None = None) -> Catalog:
    nobody = dict.fromkeys(["version", "msgid_bugs_address", "last_translator", "language_team"], "none")
    comment = f"# The {domain} of boardrules."
    return Catalog(language, project="boardrules", header_comment=comment, fuzzy=False, **nobody)


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    write_mo(file := BytesIO(), catalogue)
    return file.getvalue()


def update(domain: str, locale: Path = LOCALE) -> None:
    template, path = extract(domain), locale / f"{domain}.pot"
    if path.exists():  # So that a run which finds nothing new changes nothing.
        template.creation_date = read(path).creation_date
    _write(path, template)
    for folder in _languages(locale):
        path = folder / f"{domain}.po"
        catalogue = read(path) if path.exists() else _blank(domain, Locale.parse(folder.name, sep="-"))
        catalogue.update(template, no_fuzzy_matching=True)
        _write(path, catalogue)
        path.with_suffix(".mo").write_bytes(compiled(read(path)))


def _write(path: Path, catalogue: Catalog) -> None:
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


def _languages(locale: Path) -> list[Path]:
    return sorted(path for path in locale.iterdir() if path.is_dir())


def faults(domain: str, locale: Path = LOCALE) -> Iterator[str]:
    """Whatever is missing, stale or unfit in a domain's template and catalogues."""
    wanted = _keys(extract(domain))
    if _keys(read(locale / f"{domain}.pot")) != wanted:
        yield f"{domain}.pot: stale"
    for folder in _languages(locale):
        path, name = folder / f"{domain}.po", f"{folder.name}/{domain}"
        catalogue = read(path) if path.exists() else Catalog()
        yield from (f"{name}.po: missing: {key[1]!r}" for key in wanted - _keys(catalogue))
        yield from (f"{name}.po: stale: {key[1]!r}" for key in _keys(catalogue) - wanted)
        for message in filter(lambda message: message.id, catalogue):
            english = message.id[-1] if message.pluralizable else message.id
            forms = message.string if message.pluralizable else [message.string]
            if message.fuzzy or not all(forms):
                yield f"{name}.po: {'stale' if message.fuzzy else 'missing'}: {english!r}"
            elif not _places_agree(english, forms, message.pluralizable):
                yield f"{name}.po: other places: {english!r}"
        binary = path.with_suffix(".mo")
        if not binary.exists() or _loaded(binary.read_bytes()) != _loaded(compiled(catalogue)):
            yield f"{name}.mo: stale"


def _keys(catalogue: Catalog) -> set:
    return {(message.context, message.id) for message in catalogue if message.id}


def _places_agree(english: str, forms: list[str], is_plural: bool) -> bool:
    """One form of a plural may spell its number out, or need it where English does not."""
    optional = {("count", "", None)} if is_plural else set()
    try:
        return all(_places(form) | optional == _places(english) | optional for form in forms)
    except ValueError:  # A brace is left open.
        return False


def _places(text: str) -> set:
    return {tuple(place) for _, *place in Formatter().parse(text) if place[0] is not None}


def _loaded(binary: bytes) -> dict:
    """A `.mo` without its header, which Poedit and Babel write differently."""
    return {key: text for key, text in GNUTranslations(BytesIO(binary))._catalog.items() if key}


if __name__ == "__main__":
    left = []
    for domain in sys.argv[1:] or DOMAINS:
        update(domain)
        left += faults(domain)
    sys.exit("\n".join(left) or None)
