import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QToolButton

from desktop_app import theme
from desktop_app.battlemap.viewport import Camera
from desktop_app.player.calibration import Calibration
from desktop_app.player.window import PlayersWindow
from rules.core.command import Command
from tests.desktop_app.fight.show import BRANN, ORC, ROOMS, fight_of
from tests.desktop_app.player.booth import Booth

Key = Qt.Key


@pytest.fixture
def booth_of(qtbot, themed):
    def make(*cast, settings=None, shown=True, **script):
        booth = Booth(
            fight_of(*(cast or (BRANN, ORC)), seed=1, **script), {} if settings is None else settings
        )
        qtbot.addWidget(booth)
        with qtbot.waitActive(booth):
            booth.activateWindow()
        if shown:
            qtbot.keyClick(booth, Key.Key_F5)
        return booth

    return make


def names(booth):
    return [seat.token.name for seat in booth.players.window.shown.order]


def hide(booth, who, hidden=True):
    booth.desk.do(Command("edit", target=who, params={"values": {"hidden": hidden}}))


def test_nothing_is_built_until_it_is_wanted(booth_of):
    def windows():
        return {each for each in QApplication.topLevelWidgets() if isinstance(each, PlayersWindow)}

    before = windows()
    booth = booth_of(shown=False)
    preview = booth.players.preview()
    booth.battlemap.pinged.emit((5, 5))
    booth.players.close()
    assert windows() <= before and preview.status.text().startswith("Not shown")


def test_with_one_display_f5_opens_a_plain_window_and_closes_it_again(booth_of, qtbot):
    booth = booth_of()
    window = booth.players.window
    assert window.isVisible() and not window.isFullScreen() and names(booth) == ["Brann", "Orc"]
    qtbot.keyClick(booth, Key.Key_F5)
    assert not window.isVisible()


@pytest.mark.parametrize(
    "dismiss", [lambda bot, window: bot.keyClick(window, Key.Key_Escape), lambda _, window: window.close()]
)
def test_it_can_be_closed_from_its_own_side(booth_of, qtbot, dismiss):
    booth = booth_of()
    dismiss(qtbot, booth.players.window)
    assert not (booth.players.toggle.isChecked() or booth.players.window.isVisible())


def test_it_reopens_on_the_fight_as_it_is_now(booth_of):
    booth = booth_of()
    booth.players.close()
    hide(booth, "Orc")
    booth.players.toggle.trigger()
    assert names(booth) == ["Brann"]


def test_an_action_is_animated_and_an_undo_is_not(booth_of, monkeypatch):
    booth = booth_of()
    monkeypatch.setattr(theme.look, "animated", True)
    booth.desk.do(Command("move", "Brann", params={"path": [[10, 5]]}))
    assert booth.players.window.canvas.animating
    booth.desk.undo()
    assert not booth.players.window.canvas.animating


def test_frozen_it_shows_no_change_until_it_is_thawed(booth_of, qtbot):
    booth = booth_of(BRANN, ORC | {"hidden": True})
    window, preview = booth.players.window, booth.players.preview()
    qtbot.keyClick(booth, Key.Key_F6)
    held = window.grab().toImage()
    hide(booth, "Orc", False)
    booth.battlemap.pinged.emit((5, 5))
    booth.choose("Health as bars")
    booth.desk.open(fight_of({"name": "Dragon", "at": [0, 0]}))
    assert window.grab().toImage() == held and preview.status.text().startswith("Frozen")
    qtbot.keyClick(booth, Key.Key_F6)
    assert names(booth) == ["Dragon"] and preview.status.text() == "Live in a window."


def test_blank_it_is_black_all_over(booth_of, qtbot):
    booth = booth_of()
    qtbot.keyClick(booth, Key.Key_F7)
    booth.desk.do(Command("use-map", params={"on": False}))
    booth.desk.undo()
    shown = booth.players.window.grab().toImage()
    black = shown.copy()
    black.fill(QColor("black"))
    assert shown == black and booth.players.preview().status.text().startswith("Blank")


def test_a_ping_on_the_gms_map_shows_on_theirs(booth_of):
    booth = booth_of()
    booth.battlemap.pinged.emit((40, 40))
    assert booth.players.window.canvas.overlays["pings"]


def test_the_preview_follows_the_fight_while_the_window_is_closed(booth_of, qtbot):
    booth = booth_of(shown=False)
    preview = booth.players.preview()
    qtbot.addWidget(preview)
    preview.show()
    qtbot.waitUntil(lambda: not preview.thumbnail.image.isNull())
    first = preview.thumbnail.image
    hide(booth, "Orc")
    qtbot.waitUntil(lambda: preview.thumbnail.image != first)
    assert not booth.players.window.isVisible()
    qtbot.mouseClick(preview.findChild(QToolButton), Qt.MouseButton.LeftButton)
    assert booth.players.window.isVisible()


def test_choices_are_remembered(booth_of):
    first = booth_of()
    first.choose("Health as bars")
    first.close()
    assert booth_of(settings=first.settings).players.window.shown.order[0].token.health == 1


def test_saved_nonsense_reads_as_the_defaults(booth_of):
    booth = booth_of(
        settings={"players.camera": [], "players.health": "x", "players.screen": 3, "players.diagonal.": 0}
    )
    assert booth.players.window.follows and booth.players.window.shown.order[0].health == "Unhurt"


def test_it_mirrors_the_gm_and_then_stays_locked(booth_of):
    booth = booth_of()
    theirs, mine = booth.players.window.canvas, booth.battlemap.canvas
    booth.choose("Mirror")
    mine.set_camera(Camera((70, 30), 20))
    assert theirs.camera.centre == (70, 30)
    booth.choose("Lock")
    mine.set_camera(Camera((20, 20), 5))
    booth.desk.do(Command("next"))
    assert theirs.camera.centre == (70, 30)
    booth.choose("Follow")
    assert theirs.camera.centre == (50, 50)


def test_the_mirror_does_not_follow_the_gm_to_a_hidden_creature(booth_of):
    booth = booth_of(BRANN, ORC | {"at": [90, 90], "hidden": True}, settings={"players.camera": "mirror"})
    booth.battlemap.canvas.set_camera(Camera((10, 10), 20))
    booth.desk.do(Command("next"))
    assert booth.battlemap.canvas.camera.centre != (10, 10) == booth.players.window.canvas.camera.centre
    assert "The mirror waits" in booth.players.preview().status.text()


def test_the_mirror_does_not_follow_the_gm_into_the_fog(booth_of):
    booth = booth_of(map=ROOMS, settings={"players.camera": "mirror"})
    for centre in ((10, 10), (50, 30)):
        booth.battlemap.canvas.set_camera(Camera(centre, 20))
    assert booth.players.window.canvas.camera.centre == (10, 10)


def test_calibrating_fixes_the_scale_until_it_is_freed(booth_of, qtbot):
    booth = booth_of()
    canvas, size = booth.players.window.canvas, booth.screen().size()
    free = canvas.camera.scale
    booth.choose("Calibrate")
    dialog = booth.findChild(Calibration)
    assert not dialog.isModal()
    qtbot.keyClicks(dialog.diagonal, "20")
    qtbot.keyClick(dialog.diagonal, Key.Key_Return)
    assert canvas.camera.scale * 5 == pytest.approx(abs(complex(*size.toTuple())) / 20)
    booth.choose("Calibrate")
    dialog = next(each for each in booth.findChildren(Calibration) if each.isVisible())
    assert dialog.diagonal.value() == 20
    qtbot.mouseClick(dialog.free, Qt.MouseButton.LeftButton)
    assert canvas.camera.scale == free


def test_the_gm_is_told_of_a_frozen_screen_without_the_preview(booth_of, qtbot):
    booth = booth_of()
    with qtbot.waitSignal(booth.desk.noticed) as notice:
        qtbot.keyClick(booth, Key.Key_F6)
    assert "frozen" in notice.args[0].text


def test_a_locked_view_keeps_its_ground_when_the_window_grows(booth_of):
    window = booth_of(settings={"players.camera": "locked"}).players.window
    ground = window.height() / window.canvas.camera.scale
    window.resize(window.size() * 2)
    assert window.height() / window.canvas.camera.scale == pytest.approx(ground) == 104


def test_the_gms_token_tells_the_number_that_the_players_have_for_it(booth_of):
    goblins = [{"name": f"Goblin {n}", "at": [20, 5 * n], "hidden": n == 1} for n in (1, 2, 3)]
    booth = booth_of(BRANN, *goblins)
    assert names(booth) == ["Brann", "Goblin 1", "Goblin 2"]
    assert [token.tag for token in booth.battlemap.canvas.stage.tokens] == ["", "", "seen as 1", "seen as 2"]


def test_what_is_set_up_behind_a_blank_screen_leaves_no_trace(booth_of):
    foes = ("Goblin 1", "Goblin 2", "Stalker")
    booth = booth_of(BRANN, *({"name": who, "at": [20, 5 * n], "hidden": True} for n, who in enumerate(foes)))
    booth.players.blank.trigger()
    for who in foes:
        hide(booth, who, False)
    hide(booth, "Goblin 1")
    booth.desk.do(Command("condition", target="Stalker", params={"name": "invisible"}))
    booth.players.blank.trigger()
    assert (sorted(names(booth)), booth.players.window.shown.stage.marks) == (["Brann", "Goblin"], ())
