"""Write specs/pix/folding/characters.json. It needs a Python with Unicode 14.0, as 3.11 has.

Logs depend on this data, so a run must reproduce the file: the script is the record of where it came from.
"""

import json
import sys
import unicodedata
from pathlib import Path

VERSION = "14.0.0"
TARGET = Path(__file__).parent.parent / "specs" / "pix" / "folding" / "characters.json"

# Python knows neither Default_Ignorable_Code_Point nor Script, so what it cannot tell us is spelt out.
INVISIBLE = {
    0x034F,  # combining grapheme joiner
    *(0x115F, 0x1160, 0x3164, 0xFFA0),  # Hangul fillers
    *(0x17B4, 0x17B5),  # Khmer inherent vowels
    *(
        0x180B,
        0x180C,
        0x180D,
        0x180F,
        *range(0xFE00, 0xFE10),
        *range(0xE0100, 0xE01F0),
    ),  # variation selectors
    0x2800,  # the blank braille cell: not default-ignorable, but it is a space, and is typed as one
}
LATIN_BY_SCRIPT_ALONE = {0x1D2F, 0x1D3B, 0x1D4E, 0x2132, 0x214E, 0x2183, 0xA7F8, 0x10780}


def is_unassigned(char):
    return unicodedata.category(char) == "Cn"


def is_ignored(char):
    category = unicodedata.category(char)
    return category[0] in "ZP" or category in ("Cc", "Cf") or ord(char) in INVISIBLE


def is_decomposed(char):
    return unicodedata.is_normalized("NFKD", char)


def is_latin(char):
    named = unicodedata.name(char, "").startswith("LATIN ") or ord(char) in LATIN_BY_SCRIPT_ALONE
    return named and unicodedata.category(char)[0] == "L" and is_decomposed(char)


def is_accent(char):
    return unicodedata.category(char) == "Mn" and not is_ignored(char)


def ranges(belongs):
    """The code points of a class, as [first, last] pairs."""
    found = []
    for point in range(sys.maxunicode + 1):
        if belongs(chr(point)):
            if found and found[-1][1] == point - 1:
                found[-1][1] = point
            else:
                found.append([point, point])
    return found


def case_folding():
    """Each code point that full case folding changes, followed by what it becomes."""
    chars = map(chr, range(sys.maxunicode + 1))
    return [[*map(ord, char + char.casefold())] for char in chars if char.casefold() != char]


def render():
    """The text of the file."""
    tables = {
        "unassigned": ranges(is_unassigned),
        "ignored": ranges(is_ignored),
        "latin": ranges(is_latin),
        "accents": ranges(is_accent),
        "case_folding": case_folding(),
    }
    fields = [f'"unicode": "{VERSION}"']
    for name, rows in tables.items():
        lines = (json.dumps(rows[start : start + 6])[1:-1] for start in range(0, len(rows), 6))
        fields.append(f'"{name}": [\n    ' + ",\n    ".join(lines) + "\n  ]")
    return "{\n  " + ",\n  ".join(fields) + "\n}\n"


if __name__ == "__main__":
    if unicodedata.unidata_version != VERSION:
        sys.exit(
            f"This Python has Unicode {unicodedata.unidata_version}. Use Python 3.11, which has {VERSION}."
        )
    TARGET.write_text(render(), encoding="utf-8", newline="\n")
