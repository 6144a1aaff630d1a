"""The tool of play: pick tokens, drag them, and open doors."""

from math import dist

from PySide6.QtCore import Qt

from desktop_app.battlemap import edits
from desktop_app.battlemap.canvas import MapCanvas
from desktop_app.battlemap.lens import Piece
from desktop_app.battlemap.shapes import Frame, Squares
from desktop_app.battlemap.tools.tool import Tool
from desktop_app.battlemap.tools.trip import Trip, escort
from desktop_app.models.desk import Desk
from rules.core.board import Door, Zone
from rules.core.command import NOBODY, Command
from rules.core.geometry import Point
from rules.core.mounts import body_of, party_of
from rules.core.state import Id

_SLACK = 5  # pixels that a click may stray


class Select(Tool):
    name, icon, pointer = "Select and move", "cursor-default", Qt.CursorShape.ArrowCursor
    hint = "Drag a token to move it. Space drops a waypoint; Shift places it freely. Right-drag pans."

    def __init__(self, desk: Desk, canvas: MapCanvas, *, arranging: bool = False) -> None:
        super().__init__(desk, canvas)
        self.arranging = arranging
        if arranging:
            self.hint = "Drag a token to place it. Drag a box to pick several, and place them together."
        self._held: Piece | None = None
        self._dragging = False
        self._trip: Trip | None = None
        self._hovered: Id = NOBODY

    def refresh(self) -> None:
        self.cancel()

    def press(self, point: Point) -> None:
        self.stroke, self._held = [point], self.canvas.piece_at(point)

    def move(self, point: Point) -> None:
        if not self.stroke:
            self._hover(point)
            return
        start = self.stroke[0]
        self._dragging = self._dragging or dist(start, point) > self.feet(_SLACK)
        if self._dragging and self._held:
            self._trip = self._trip or Trip(self.desk, self.canvas, Command("move", self._mover(self._held)))
            x, y = self._trip.body.centre
            placing = self.shift or self.arranging or self.desk.agenda.acting is None
            if self._hovered:
                self._light(NOBODY)
            self._trip.aim((x + point[0] - start[0], y + point[1] - start[1]), placing=placing)
        elif self._dragging:
            self.show([Frame(start, point)])

    def release(self, point: Point) -> None:
        if not self.stroke:
            return
        self.move(point)
        start, held, dragged, trip = self.stroke[0], self._held, self._dragging, self._trip
        self.cancel()
        if trip:
            if command := trip.command():
                self.desk.do(command)
        elif dragged:
            band = Zone.spanning("", start, point)
            caught = [token.key for token in self.canvas.stage.tokens if band.holds(token.centre)]
            self.desk.pick_group([*(self.desk.group if self.control else ()), *caught])
        elif held:
            (self.desk.toggle if self.control else self.desk.pick)(held.token.key)
        elif door := self._door_at(point):
            self.edit("A door shuts." if door.open else "A door opens.", board=edits.swung(self.board, door))
        elif not self.control:
            self.desk.pick(NOBODY)

    def nudge(self, direction: tuple[int, int]) -> None:
        """Place whoever is picked one step away."""
        for who in self.desk.subjects[:1]:
            body = body_of(self.desk.state, who)
            at = body.at[0] + direction[0] * self.step, body.at[1] + direction[1] * self.step
            self.desk.do(Command("place", target=body.id, params={"at": at}, group=escort(self.desk, who)))

    def pin(self) -> bool:
        if self._trip:
            self._trip.pin()
        return self._trip is not None

    def unpin(self) -> None:
        if self._trip:
            self._trip.unpin()

    def leave(self) -> None:
        self._light(NOBODY)

    def cancel(self) -> None:
        super().cancel()
        if self._trip:
            self._trip.clear()
        self._held, self._dragging, self._trip = None, False, None
        self._light(NOBODY)

    def _mover(self, piece: Piece) -> Id:
        """A mount and its rider are dragged as whichever of them acts."""
        who = piece.token.key
        return self.desk.actor if self.desk.actor in party_of(self.desk.state, who) else who

    def _door_at(self, point: Point) -> Door | None:
        return edits.door_at(self.board, point, max(0.8, self.feet(7)))

    def _hover(self, point: Point) -> None:
        piece = self.canvas.piece_at(point)
        self.canvas.setCursor(
            Qt.CursorShape.PointingHandCursor if piece or self._door_at(point) else self.pointer
        )
        self._light(piece.token.key if piece else NOBODY)

    def _light(self, who: Id) -> None:
        """Show the squares that `who` threatens."""
        if who != self._hovered:
            self._hovered = who
            squares = self.desk.ruleset.threatened(self.desk.state, who) if who else ()
            self.canvas.set_underlay("reach", [Squares(squares, "warning", 0.13)] if squares else [])
