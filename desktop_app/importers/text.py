"""Text files, however they were saved."""

import codecs
import unicodedata
from pathlib import Path

from rules.core.errors import InputError

MAX_BYTES = 10_000_000

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOCUMENTS = {
    b"%PDF": "a PDF",
    b"{\\rtf": "a rich-text document",
    b"PK\x03\x04": "an office document or an archive",
    b"\xd0\xcf\x11\xe0": "an office document",
}
_WINDOWS_1252 = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
_BREAKS = str.maketrans({**dict.fromkeys("\r\x85\u2028\u2029\f\v", "\n"), "\ufeff": None})


def read_text(path: Path) -> str:
    """Raises InputError, whose message leaves the file's name to the caller."""
    try:
        if path.is_dir():
            raise InputError("this is a folder, not a file")
        with path.open("rb") as file:
            return decode(file.read(MAX_BYTES + 1))
    except FileNotFoundError:
        raise InputError("there is no such file") from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None


def decode(content: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, and else Windows-1252."""
    _check_size(len(content))
    for start, kind in _DOCUMENTS.items():
        if content.startswith(start):
            raise InputError(f"this is {kind}, not plain text; copy its text and paste that")
    if encoding := _wide_encoding(content):
        return tidy(content.decode(encoding, "replace"))
    # Byte by byte, since a file edited in two programs can hold both.
    return tidy(content.decode("utf-8", "surrogateescape").translate(_WINDOWS_1252))


def tidy(text: str) -> str:
    """Pasted or decoded text with one kind of line end, and nothing that could not be saved."""
    _check_size(len(text))
    text = text.rstrip("\0\x1a")
    if "\0" in text:
        raise InputError("this is not a text file")
    text = text.encode(errors="replace").decode().replace("\r\r\n", "\n").replace("\r\n", "\n")
    return unicodedata.normalize("NFC", text.translate(_BREAKS))


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"text is limited to {MAX_BYTES // 10**6} MB")


def _wide_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows itself by the zero that it pairs with each Latin letter.
    head = content[:4096].rstrip(b"\0")
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 8 and max(even, odd) > 8 * min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None
