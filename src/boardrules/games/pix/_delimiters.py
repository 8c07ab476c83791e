"""The marks between the cells of a card list, as they are typed in English and in Chinese or Japanese."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

NO_DELIMITER = "\x1f"  # Nobody types this character, so as a delimiter it makes each line one cell.

# Each kind of delimiter: its ASCII mark, and then the full-width, small and ideographic equivalents.
_KINDS = (",，﹐、﹑､", ";；﹔", "\t", "|｜")
_KIND_OF = {mark: kind for kind in _KINDS for mark in kind}
DELIMITERS = "".join(sorted(_KIND_OF, key=lambda mark: not mark.isascii()))
"""Every delimiter, the ASCII ones first."""

# Patterns with Chinese characters are slow to compile, so they are kept as text until they are used.

# In Chinese and Japanese, no space follows the number or the bullet of an item, as in "1、貓" or "（一）貓".
_NUMERAL = r"(?:\d+|[一二三四五六七八九十]+)"
WIDE_BULLET = rf"(?:（?{_NUMERAL}(?:[、）]|．(?!\d))|\d+[.)](?=[\u3040-\ud7a3])|[－＊・･‧])"

# The first delimiter outside quotes. The comma in a number such as 1,000 is not one.
_FIRST_ASCII_DELIMITER = re.compile(r'(?:"[^"]*+"|[^",;\t|]|(?<=\d),(?=\d{3}))*+([,;\t|])')
# A whole cell in quotes, or else a delimiter. An ASCII quote may stay open, for a cell of several lines.
_ANY = f"[{re.escape(DELIMITERS)}]"
_QUOTED_OR_MARK = (
    rf'(?:^|(?<={_ANY}))(?: *+"(?:[^"]|"")*+"?'
    rf"|[ \u3000]*+[“「『＂](?P<quoted>[^“”「」『』＂]*+)[”」』＂][ \u3000]*+(?={_ANY}|$))"
    rf"|(?<=\d)[,，](?=\d{{3}})|(?P<mark>{_ANY})"
)
_BULLET_AT_START = rf"\s*+{WIDE_BULLET}"


def likely_delimiter(lines: Sequence[str]) -> str:
    """The delimiter that comes first in more than half of the lines, or else `NO_DELIMITER`.

    ASCII delimiters are tried alone first, because Chinese text between them has commas of its own.
    """
    firsts = Counter(found[1] for line in lines if (found := _FIRST_ASCII_DELIMITER.match(line)))
    if delimiter := next((mark for mark, count in firsts.items() if 2 * count > len(lines)), None):
        return delimiter
    firsts = Counter(next(_marks(line, len(lines) == 1), NO_DELIMITER) for line in lines)
    for mark, _ in firsts.most_common():
        kind = _KIND_OF.get(mark, "")
        if 2 * sum(firsts[each] for each in kind) > len(lines) and any(firsts[each] for each in kind[1:]):
            return mark
    return NO_DELIMITER


def other_marks(line: str, delimiter: str, is_only_line: bool) -> set[str]:
    """The marks that stand for the delimiter in this line, as `，` may for `,`.

    In a line that has the delimiter itself, they are part of the text, unless the line is the whole list.
    """
    kind = _KIND_OF.get(delimiter, "")
    if not any(mark in line for mark in kind if mark != delimiter):  # Fast path.
        return set()
    marks = [mark for mark in _marks(line, is_only_line) if mark in kind]
    if is_only_line:
        return set(marks) - {delimiter}
    # A delimiter between digits is not among the marks, but a CSV reader splits there too.
    has_delimiter = delimiter in marks or re.search(rf"\d{re.escape(delimiter)}\d", line)
    return set() if has_delimiter else set(marks[:1])


def as_csv(line: str, delimiter: str, marks: set[str]) -> str:
    """The line with the delimiter in place of `marks`, and with ASCII quotes around its quoted cells."""

    def replace(found: re.Match[str]) -> str:
        if found["quoted"] is not None:
            return '"' + found["quoted"].replace('"', '""') + '"'
        return delimiter if found[0] in marks else found[0]

    return re.sub(_QUOTED_OR_MARK, replace, line) if marks or re.search("[“「『＂]", line) else line


def _marks(line: str, is_only_line: bool) -> Iterator[str]:
    """The delimiters in a line, outside quotes. The mark after an item's number is not one."""
    bullet = None if is_only_line else re.match(_BULLET_AT_START, line)
    found = re.finditer(_QUOTED_OR_MARK, line[bullet.end() :] if bullet else line)
    return (each["mark"] for each in found if each["mark"])
