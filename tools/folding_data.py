"""Write the character data in specs/pix/folding. It needs a Python with Unicode 14.0, as 3.11 has.

Logs depend on this data, so a run must reproduce the files: the script is the record of where it came from.
"""

import json
import sys
import unicodedata
from pathlib import Path

VERSION = "14.0.0"
FOLDER = Path(__file__).parent.parent / "specs" / "pix" / "folding"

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

# For version 2: what is typed, a colon, and the letters that it stands for, as version 1 leaves them.
# First the letters that CLDR 48's Latin-ASCII turns into other letters.
FROM_CLDR = """
a:ᴀᶏⱥ aa:ꜳ ae:æᴁ ao:ꜵ au:ꜷ av:ꜹꜻ ay:ꜽ b:ƀƃɓʙᴃᵬᶀ c:ƈȼɕᴄꞓ d:ðđƌȡɖɗᴅᴆᵭᶁᶑꝱꝺ db:ȸ dz:ʣʥ e:ɇɛᴇᶒᶓⱸ
f:ƒᵮᶂꜰꝼ g:ǥɠɡɢʛᶃꞡ h:ħɦɧʜⱨ hv:ƕ i:ıɨɩɪᵻᶖ j:ȷɉɟʝᴊ k:ƙᴋᶄⱪꝁꝃꝅꞣ l:łƚȴɫɬɭʟᴌᶅⱡꝇꝉꝲ ll:ỻ ls:ʪ lz:ʫ
m:ɱᴍᵯᶆꝳ n:ŋƞȵɲɳɴᵰᶇꝴꞑꞥ o:øᴏⱺꝋꝍ oe:œɶ oi:ƣ oo:ꝏ p:ƥᴘᵱᵽᶈꝑꝓꝕ q:ĸʠꝗꝙ qp:ȹ r:ɍɼɽɾʀᵲᵳᶉꝵꝶꞧ s:ȿʂᵴᶊẜẝꜱꞩ
t:ŧƫƭȶʈᴛᵵⱦꝷꞇ th:þᵺꝥꝧ ts:ʦ u:ʉᴜᵾᶙ ue:ᵫ v:ʋᴠᶌỽⱱⱴꝟ vy:ꝡ w:ᴡⱳ x:ᶍ y:ƴɏʏỿ z:ƶȥɀʐʑᴢᵶᶎⱬ
"""
# Then letters of Azerbaijani, Akan, Ewe, Kabiye and Skolt Sami that it passes over.
BEYOND_CLDR = "e:əǝ g:ɣ o:ɔ u:ʊ z:ʒ"
# Unicode counts these apostrophes as letters. The one on a keyboard is punctuation, so they go as it does.
APOSTROPHES = (0x02B9, 0x02BA, 0x02BB, 0x02BC, 0x02BD, 0x02BE, 0x02BF, 0x02C8, 0x02EE, 0xA78C)
# Where a Persian keyboard gives one code point and an Arabic one another: yeh, kaf and the digits.
PERSIAN = {0x06CC: 0x064A, 0x06A9: 0x0643, **{0x06F0 + digit: 0x0660 + digit for digit in range(10)}}
# The marks that CLDR's el-Upper takes off, but for the iota subscript, which case folding has made a letter.
GREEK_ACCENTS = "\u0300\u0301\u0304\u0306\u0308\u0313\u0314\u0342"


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


def plain():
    """Each code point that version 2 replaces, followed by what it becomes."""
    groups = (group.split(":") for group in f"{FROM_CLDR} {BEYOND_CLDR}".split())
    latin = [[*map(ord, letter + typed)] for typed, letters in groups for letter in letters]
    return sorted([*latin, *([point] for point in APOSTROPHES), *map(list, PERSIAN.items())])


def render():
    """The text of characters.json."""
    return as_json(
        unassigned=ranges(is_unassigned),
        ignored=ranges(is_ignored),
        latin=ranges(is_latin),
        accents=ranges(is_accent),
        case_folding=case_folding(),
    )


def render_2():
    """The text of characters-2.json."""
    return as_json(
        plain=plain(),
        greek=[[0x03B1, 0x03C9]],
        greek_accents=ranges(GREEK_ACCENTS.__contains__),
        cyrillic=[[0x0430, 0x0481], [0x048A, 0x052F]],
    )


def as_json(**tables):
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
    for name, text in (("characters.json", render()), ("characters-2.json", render_2())):
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
