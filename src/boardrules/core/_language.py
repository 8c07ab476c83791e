"""Text in a reader's language, from the gettext catalogues in `locale/`. There is no global language."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, reduce
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    from gettext import NullTranslations
    from importlib.resources.abc import Traversable

Domain: TypeAlias = Literal["words", "pictures"]
"""A catalogue. `tools/translations.py` says which source files feed each."""

# Subtags, and then the encoding and the modifier of a POSIX name such as `ko_KR.UTF-8` or `en_IE@euro`.
_TAG = r"(?a)([A-Za-z]{1,8}(?:[-_][A-Za-z0-9]{1,8}){0,15})(?:\.[\w-]+)?(?:@\w+)?"
# Taiwan, Hong Kong and Macao write Traditional Chinese. `C` and `POSIX` name a system's default locale.
_ALIASES = {"zh-tw": "zh-hant", "zh-hk": "zh-hant", "zh-mo": "zh-hant", "c": "en", "posix": "en"}


def N_(message: str) -> str:
    """Mark a message in a table for extraction. It is translated where it is used."""
    return message


class Translator:
    """One language's messages. Always name the variable `_`, because Babel looks for that name."""

    def __init__(self, catalogue: NullTranslations) -> None:
        self._catalogue = catalogue
        self.template = catalogue.gettext
        """Translates a message, and leaves its placeholders unfilled."""

    def __call__(self, message: str, /, **places: object) -> str:
        """The translated message, with its placeholders filled."""
        return self.template(message).format_map(places)

    def plural(self, one: str, many: str, count: int, /, **places: object) -> str:
        """The singular or plural form that suits `count`, which also fills the placeholder `{count}`."""
        return self._catalogue.ngettext(one, many, count).format(count=count, **places)

    def meaning(self, context: str, message: str, /, **places: object) -> str:
        """A message that has several meanings in English. `context` says which one is meant."""
        return self._catalogue.pgettext(context, message).format_map(places)


@lru_cache(maxsize=256)  # The cache is bounded, because a host's clients choose the tags.
def translator(language: str, domain: Domain = "words") -> Translator:
    """The messages in the language that a tag means. A message without a translation stays in English."""
    return _load(find_language(language) or "en", domain)


@cache
def _load(language: str, domain: Domain) -> Translator:
    import gettext

    if language == "en" or not (path := _folder() / language / f"{domain}.mo").is_file():
        return Translator(gettext.NullTranslations())
    with path.open("rb") as file:
        return Translator(gettext.GNUTranslations(file))


@cache
def languages() -> tuple[str, ...]:
    """English, and each language that has a folder in `locale/`."""
    folders = _folder().iterdir() if _folder().is_dir() else ()
    return ("en", *sorted(each.name for each in folders if (each / "words.mo").is_file()))


def find_language(tag: object) -> str | None:
    """The entry of `languages()` that a BCP 47 tag or a POSIX locale name means, or `None`."""
    if tag == "en":  # Fast path: English needs no search of the folder.
        return "en"
    if tag in languages():
        return str(tag)
    if not (isinstance(tag, str) and (found := re.fullmatch(_TAG, tag))):
        return None
    known = {language.lower().replace("_", "-"): language for language in languages()}
    # Drop subtags from the end until the tag is known. This is the "lookup" of RFC 4647.
    name = found[1].lower().replace("_", "-")
    while name and (name := _ALIASES.get(name, name)) not in known:
        name = name.rpartition("-")[0]
    return known.get(name)


def _folder() -> Traversable:
    from importlib.resources import files

    return files("boardrules") / "locale"


def listed_in(language: str, items: Iterable[object]) -> str:
    """`a`, `a and b`, or `a, b and c`."""
    _ = translator(language)
    *most, last = [str(item) for item in items] or [""]
    if not most:
        return last
    # Translators: the start of a list of three or more.
    start = reduce(lambda first, second: _("{first}, {second}", first=first, second=second), most)
    # Translators: the end of a list, most often of players' names.
    return _("{first} and {last}", first=start, last=last)


def paragraph(language: str, sentences: Iterable[str]) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    _ = translator(language)
    first, *rest = [*filter(None, sentences)] or [""]
    # Translators: two sentences in a row. Leave out the space if your language has none there.
    return reduce(lambda one, other: _("{sentence} {next}", sentence=one, next=other), rest, first)


def names_in(language: str, names: Sequence[str]) -> Sequence[str]:
    """The players' names, in which default names such as `Player 1` are translated."""
    if language == "en":
        return names
    _ = translator(language)
    return tuple(
        _("Player {number}", number=number) if name == f"Player {number}" else name
        for number, name in enumerate(names, 1)
    )


def name_key(name: str) -> str:
    """The form in which players' names are compared. It ignores letter case and Unicode form."""
    # Case folding can undo the normalisation, and so the text is normalised again.
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def name_of(language: str, names: Sequence[str], seat: int) -> str:
    """A seat's name. A client may send any number, so a seat that does not exist gets a name too."""
    _ = translator(language)
    # Translators: stands for a name, where the players' names are not known.
    return names[seat] if 0 <= seat < len(names) else _("seat {number}", number=seat)
