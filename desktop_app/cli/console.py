"""Printing that survives any console."""

import codecs
import io
import json
import os
import re
import sys
import unicodedata

_PLAIN = {"×": "x", "→": "->", "≥": ">=", "≤": "<=", "·": "-", "½": "1/2"}
_PLAIN |= dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("‘’", "'") | dict.fromkeys("“”", '"')
# A name from a file must not be able to steer the terminal.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def prepare() -> None:
    codecs.register_error("plain", _plain)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # started from a desktop, with no console
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8", "plain"))
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain")


def say(text: str = "") -> None:
    print(_CONTROLS.sub("?", text))


def say_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def complain(text: str) -> None:
    print(f"affray: {_CONTROLS.sub('?', text)}", file=sys.stderr)


def _plain(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letters = (
        _PLAIN.get(letter) or unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode() or "?"
        for letter in error.object[error.start : error.end]
    )
    return "".join(letters), error.end
