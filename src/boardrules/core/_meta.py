"""The host's own JSON, which a match keeps as text so that nobody can change it."""

import json
from typing import Any

from ._errors import FormatError
from ._json import check_json, dump_json

MAX_META_DEPTH = 64
MAX_META_CHARS = 2**20


def freeze_meta(meta: object) -> str | None:
    """`meta` as JSON text, refused now if a log could not give it back."""
    if meta is None:
        return None
    try:
        check_json(meta, MAX_META_DEPTH)
        text = dump_json(meta)
        if len(text) > MAX_META_CHARS:
            message = f"It is longer than the limit of {MAX_META_CHARS:,} characters."
            raise FormatError("too_large", message, {"limit": MAX_META_CHARS})
    except FormatError as error:
        error.details["path"] = ["meta"]
        raise error.within("meta") from None
    return text


def thaw(meta: str | None) -> Any:
    return None if meta is None else json.loads(meta)
