"""Telling a picture's format from its bytes, and finding damage without decoding it."""

import mmap
from zlib import crc32

from rules.core.errors import InputError

Content = bytes | mmap.mmap

_PNG = b"\x89PNG\r\n\x1a\n"
_START_OF_SCAN = 0xDA
_MOST_PARTS = 1_000_000


def checked_format(content: Content) -> str:
    """One of png, jpeg and webp, whatever the file is called. Raises InputError."""
    head = content[:12]
    if head.startswith(_PNG):
        _check_png(content)
        return "png"
    if head.startswith(b"\xff\xd8\xff"):
        _check_jpeg(content)
        return "jpeg"
    if head.startswith(b"RIFF") and head.endswith(b"WEBP"):
        if len(content) < 8 + int.from_bytes(head[4:8], "little"):
            raise _cut_short("WebP")
        return "webp"
    raise InputError("this is not a PNG, JPEG or WebP picture")


def _cut_short(kind: str) -> InputError:
    return InputError(f"the {kind} picture is damaged: it is cut short, as by an unfinished download")


def _check_png(content: Content) -> None:
    start = len(_PNG)
    for _ in range(_MOST_PARTS):
        kind = content[start + 4 : start + 8]
        end = start + 8 + int.from_bytes(content[start : start + 4], "big")
        if end + 4 > len(content):
            raise _cut_short("PNG")
        if kind == b"IEND":
            return
        # Only a chunk that starts with a capital is needed to draw the picture.
        if kind[:1].isupper() and _crc(content, start + 4, end) != int.from_bytes(
            content[end : end + 4], "big"
        ):
            raise InputError(f"the PNG picture is damaged: its checksum fails at byte {end:,}")
        start = end + 4
    raise InputError(f"the PNG picture is damaged: it has over {_MOST_PARTS:,} chunks")


def _crc(content: Content, start: int, end: int) -> int:
    with memoryview(content) as view:
        return crc32(view[start:end])


def _check_jpeg(content: Content) -> None:
    """Step over the headers, whose thumbnail has an end marker of its own, and look for the real one."""
    start = 2
    for _ in range(_MOST_PARTS):
        start = content.find(b"\xff", start)
        if start < 0 or start + 4 > len(content):
            break
        marker = content[start + 1]
        if marker == _START_OF_SCAN:
            if content.find(b"\xff\xd9", start) > 0:
                return
            break
        start += 1 if marker in (0, 0xFF) else 2 + int.from_bytes(content[start + 2 : start + 4], "big")
    raise _cut_short("JPEG")
