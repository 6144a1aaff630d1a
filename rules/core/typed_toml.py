"""TOML as people type it in word processors and paste it from chats, with errors in plain words."""

import re
import tomllib
from typing import Any

from rules.core import limits
from rules.core.errors import InputError
from rules.core.words import PLAIN_DASHES, shortened

# Every closing quote is optional, so that no stretch of text is ever scanned twice.
_TOKEN = re.compile(
    r"""
      (?P<kept> \#[^\n]*
        | "{3} (?:[^"\\]|\\.|"(?!""))*+ "{0,5}  | '{3} (?:[^']|'(?!''))*+ '{0,5}
        | " (?:[^"\\\n]|\\.)*+ "?  | ' [^'\n]*+ '? )
    | [“”„]{3} (?P<long> (?:(?![“”"]{3}).)*+ ) [“”"]{0,3}
    | [“”„] (?P<double> (?:[^“”"\n]|[“”"](?![^\S\n]*+(?:[,.=\]}\#\n]|\Z)))*+ ) [“”"]?
    | [‘’] (?P<single> (?:[^‘’'\n]|[‘’'](?![^\S\n]*+(?:[,.=\]}\#\n]|\Z)))*+ ) [‘’']?
    | (?P<key> [\w-]++ (?=[^\S\n]*[=.]) )
    | (?P<word> [\w-]++ )
    | (?P<fence> ^`{3}\w*$ )
    | (?P<other> [^\x00-\x7f] )
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_INVISIBLE = "\ufeff\u200b\u200c\u200d\u2060\xad"
_DOTTED = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{limits.NESTING}}}")
_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_TOO_DEEP = f"tables and lists nest at most {limits.NESTING} deep"
_QUOTES = 'text and dice go in quotes, as in damage = "1d8"'
_CAUSES = {
    "Invalid value": f"a value is missing or unquoted; {_QUOTES}",
    "Expected newline": f"more follows the value; {_QUOTES}",
    "Unclosed inline table": f"a comma or }} is missing, or a value is unquoted; {_QUOTES}",
    "Unclosed array": "a comma or ] is missing",
    "Cannot overwrite": "this key is given twice; is a [[combatant]] or [[step]] line missing above it?",
    "Duplicate inline table key": "a key is given twice",
    "Cannot declare": "this table is given twice; combatants and steps take two brackets, as in [[step]]",
    "Expected '='": 'expected key = value; a key with a space goes in quotes, as in "Orc 2"',
    "Illegal character '\\n'": "a closing quote is missing",
    "Unterminated string": "a closing quote is missing",
    "Invalid initial character": "a key is missing; a { } table stays on one line, with no last comma",
}


def read_toml(text: str) -> dict[str, Any]:
    """Raises InputError, naming the line and the cause."""
    plain = _TOKEN.sub(_straightened, text)
    if _DOTTED.search(plain) and _DOTTED.search(
        _TOKEN.sub(lambda token: "x" if token["kept"] else token[0], plain)
    ):
        raise InputError(_TOO_DEEP)
    try:
        table = tomllib.loads(plain)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(_explained(str(error), text)) from None
    except ValueError:
        raise InputError("a number has too many digits") from None
    check_nesting(table)
    return table


def check_nesting(value: object, depth: int = limits.NESTING) -> None:
    if isinstance(value, dict | list):
        if not depth:
            raise InputError(_TOO_DEEP)
        for inner in value.values() if isinstance(value, dict) else value:
            check_nesting(inner, depth - 1)


def _straightened(token: re.Match[str]) -> str:
    """Valid TOML passes unchanged, and every line keeps its number."""
    kind, text = token.lastgroup, token[token.lastgroup or 0]
    if kind in ("long", "double", "single"):
        quote = '"""' if kind == "long" else '"'
        return quote + text.replace("\\", "\\\\").replace('"', '\\"') + quote
    if kind == "key":
        return text if text.isascii() else f'"{text}"'
    if kind == "word":
        return text.lower() if text.lower() in ("true", "false") else text
    if kind == "other":
        return " " if text.isspace() else "" if text in _INVISIBLE else text.translate(PLAIN_DASHES)
    return "" if kind == "fence" else text


def _explained(message: str, text: str) -> str:
    if not (found := _PLACE.fullmatch(message)):
        return f"not valid TOML: {message}"
    lines = text.rstrip().split("\n")
    number = min(int(found[2] or len(lines)), len(lines))
    cause = next((ours for theirs, ours in _CAUSES.items() if found[1].startswith(theirs)), None)
    cause = cause or f"not valid TOML: {shortened(found[1].lower(), 100)}"
    column = f", column {found[3]}" if found[3] else ""
    return f"line {number}{column} ({shortened(lines[number - 1].strip(), 60)}): {cause}"
