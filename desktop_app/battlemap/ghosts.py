"""What a manoeuvre would do, drawn faintly over what is."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from desktop_app.battlemap.layout import arrange, mark_shapes, rim, tie_shapes
from desktop_app.battlemap.lens import Piece, Shape
from desktop_app.battlemap.shapes import Label, Line
from desktop_app.fight.stage import Stage
from rules.core.events import Dropped, Event, Fell, Moved
from rules.core.words import shortened


def ghosts(now: Stage, pieces: Mapping[str, Piece], then: Stage, events: Iterable[Event]) -> list[Shape]:
    """`pieces` are those of `now`."""
    paths: list[Shape] = []
    words: dict[str, list[str]] = {}
    for event in events:
        if isinstance(event, Moved) and len(path := event.path) > 1 and event.who in pieces:
            size = pieces[event.who].size
            trimmed = (rim(path[0], path[1], size), *path[1:-1], rim(path[-1], path[-2], size * 1.3))
            paths.append(Line(trimmed, style="dashed", width=2.5, arrow=True))
        elif isinstance(event, Fell) and event.over_edge:
            words.setdefault(event.who, []).append("falls")
        elif isinstance(event, Dropped):
            words.setdefault(event.who, []).append(f"drops {event.item}")
    figures: list[Shape] = []
    labels: list[Shape] = []
    later = arrange(then.tokens)
    for key, piece in later.items():
        token, before = piece.token, pieces[key].token if key in pieces else None
        if not before or tuple(before.centre) != tuple(token.centre):
            plain = replace(token, acting=False, picked="")
            figures.append(replace(piece, token=plain, named=False, opacity=0.65))
        else:
            piece = later[key] = pieces[key]
        gained = [name for name in token.conditions if before and name not in before.conditions]
        if news := ["falls"] if "falls" in words.get(key, ()) else [*words.get(key, ()), *gained]:
            x, y = piece.centre
            # Two who share a square, or stand side by side, would otherwise cover each other's words.
            drop = -12 - 19 * (len(labels) % 2)
            labels.append(Label((x, y - piece.size / 2), shortened(", ".join(news)), "accent", drop, 12))
    figures += (
        shape for tie in then.ties if tie not in now.ties for shape in tie_shapes(tie, later, "accent")
    )
    figures += (
        shape for mark in then.marks if mark not in now.marks for shape in mark_shapes(mark, "accent")
    )
    return [*paths, *figures, *labels]
