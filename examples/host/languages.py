"""The page's own words, and the choice of a language for a browser."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.core import get_locale_identifier
from babel.messages.pofile import read_po

from boardrules import LANGUAGES, FormatError, check_language


def preferred_language(accept_language: str) -> str:
    """The first language of an `Accept-Language` header that we have. A browser lists its favourite first."""
    for each in accept_language.split(","):
        with suppress(FormatError):
            return check_language(each.partition(";")[0].strip())
    return "en"


@cache
def words(language: str) -> dict[str, Any]:
    """What a page needs to speak a language. If `words/` has no file for it, those words stay in English."""
    translated = {}
    with suppress(FileNotFoundError), (Path(__file__).parent / "words" / f"{language}.po").open("rb") as file:
        translated = {message.id: message.string for message in read_po(file) if message.id}
    names = {each: _name_and_tag(each)[0] for each in LANGUAGES}
    return {"language": language, "tag": _name_and_tag(language)[1], "languages": names, "words": translated}


def _name_and_tag(language: str) -> tuple[str, str]:
    """A language's name for itself, and a tag that browsers accept. Its folder may be named like `pt_BR`."""
    try:
        locale = Locale.parse(language.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        return language, "und"  # The tag for an undetermined language.
    tag = get_locale_identifier((locale.language, locale.territory, locale.script), sep="-")
    return locale.display_name or language, tag
