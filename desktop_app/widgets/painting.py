"""Shapes that the hand-painted widgets share."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPaintDevice, QPainter, QPen, QPolygonF

from desktop_app import theme
from rules.core.state import PARTY

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def smooth(device: QPaintDevice) -> QPainter:
    painter = QPainter(device)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def width_of(text: str, font: QFont) -> int:
    return QFontMetrics(font).horizontalAdvance(text) + 1 if text else 0


def write(
    painter: QPainter, box: QRectF, text: str, font: QFont, role: str, align: Qt.AlignmentFlag = LEFT
) -> int:
    """One line, shortened to fit; a number at its end is spared. Returns the width that it took."""
    if not text or box.width() <= 0:
        return 0
    metrics = QFontMetrics(font)
    cut = Qt.TextElideMode.ElideMiddle if text[-1].isdigit() else Qt.TextElideMode.ElideRight
    shown = metrics.elidedText(text, cut, int(box.width()))
    painter.setFont(font)
    painter.setPen(theme.colour(role))
    painter.drawText(box, align | Qt.TextFlag.TextSingleLine, shown)
    return metrics.horizontalAdvance(shown)


def plate(painter: QPainter, box: QRectF, fill: str = "", edge: str = "", radius: float = 6) -> None:
    if fill or edge:
        painter.setPen(QPen(theme.colour(edge), 1) if edge else Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(fill) if fill else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)


def bar(painter: QPainter, box: QRectF, share: float, colour: QColor) -> None:
    radius = box.height() / 2
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour("line"))
    painter.drawRoundedRect(box, radius, radius)
    if share > 0:
        painter.setBrush(colour)
        width = max(box.height(), box.width() * min(1.0, share))
        painter.drawRoundedRect(QRectF(box.x(), box.y(), width, box.height()), radius, radius)


def side_badge(painter: QPainter, centre: QPointF, side: str, radius: float = 4.5) -> None:
    """A disc for the party and a diamond for anyone else, so that colour is not the only signal."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.side_colour(side))
    if side == PARTY:
        painter.drawEllipse(centre, radius, radius)
    else:
        far = radius * 1.2
        corners = ((0, -far), (far, 0), (0, far), (-far, 0))
        painter.drawPolygon(QPolygonF([centre + QPointF(*corner) for corner in corners]))


def key_cap(painter: QPainter, right: float, middle: float, key: str) -> float:
    """Draw a keyboard key ending at `right`, and return where it starts."""
    text, font = key.replace("Shift+", "⇧"), theme.font(10, bold=True)
    width = max(18, width_of(text, font) + 7)
    box = QRectF(right - width, middle - 9, width, 18)
    plate(painter, box, edge="line", radius=4)
    write(painter, box, text, font, "muted", CENTRE)
    return box.left()
