import msgspec
import pytest

from rules.core.board import Board, Door, Fog
from rules.core.events import Moved
from rules.core.fog import BRUSH, IN_VIEW, REMEMBERED, SIGHT, UNKNOWN, brushed, explored, flooded, shroud_of
from rules.core.state import PARTY, Combatant, Encounter

WEST, EAST = (10, 30), (50, 30)
WALLS = (((30, 0), (30, 10)), ((30, 15), (30, 40)))


def rooms(mode=SIGHT, *, door=False, **scout):
    brann = Combatant(id="Brann", name="Brann", side=PARTY, at=(10, 10)).but(**scout)
    board = Board(60, 40, WALLS, (Door((30, 10), (30, 15), door),))
    return Encounter(ruleset="", clock=None, combatants={"Brann": brann}, board=board, fog=Fog(mode))


def moved(state, at):
    return state.with_combatant(state["Brann"].but(at=at))


def shades(state, *points):
    return [shroud_of(state).at(point) for point in points]


def test_there_is_no_shroud_without_fog_or_without_a_map():
    assert shroud_of(rooms("off")) is None
    assert shroud_of(rooms().but(mapped=False)) is None


def test_the_party_sees_its_own_room_from_the_start():
    assert shades(rooms(), WEST, EAST, (50, 12.5)) == [IN_VIEW, UNKNOWN, UNKNOWN]


def test_an_open_door_shows_only_what_is_in_line_with_it():
    assert shades(rooms(door=True), (50, 12.5), EAST) == [IN_VIEW, UNKNOWN]


def test_ground_that_was_seen_is_remembered():
    state = explored(moved(explored(rooms()), (45, 10)))
    assert shades(state, WEST, EAST) == [REMEMBERED, IN_VIEW]


@pytest.mark.parametrize(("gait", "shade"), [("walk", REMEMBERED), ("place", UNKNOWN)])
def test_the_party_looks_about_as_it_walks_but_not_as_it_is_placed(gait, shade):
    there_and_back = Moved("Brann", ((12.5, 12.5), (37.5, 12.5), (12.5, 12.5)), gait)
    assert shades(explored(rooms(), [there_and_back]), EAST) == [shade]


@pytest.mark.parametrize("scout", [{"side": "foes"}, {"hidden": True}])
def test_foes_and_hidden_friends_light_nothing(scout):
    assert shades(explored(rooms(**scout)), WEST) == [UNKNOWN]


def test_seeing_nothing_new_leaves_the_state_alone():
    state = explored(rooms())
    assert explored(state) is state
    assert shroud_of(state) is shroud_of(state.but(title="Another"))


def test_the_brush_reveals_and_hides_along_its_stroke():
    state = rooms("off")
    fog = brushed(state.fog, state.board, [WEST, EAST], 3, reveal=True)
    fog = brushed(fog, state.board, [EAST], 5, reveal=False)
    assert fog.mode == BRUSH
    assert shades(state.but(fog=fog), (30, 32), (30, 34), EAST) == [IN_VIEW, UNKNOWN, UNKNOWN]


def test_the_whole_board_can_be_revealed_and_hidden_again():
    state = rooms(BRUSH)
    fog = flooded(state.fog, state.board, reveal=True)
    assert set(shroud_of(state.but(fog=fog)).shades) == {IN_VIEW}
    assert set(shroud_of(state.but(fog=flooded(fog, state.board, reveal=False))).shades) == {UNKNOWN}


@pytest.mark.parametrize("size", [(20, 35), (200, 90), (900, 700), (5000, 5000)])
def test_explored_ground_stays_put_when_the_board_changes_size(size):
    state = rooms(BRUSH)
    fog = brushed(state.fog, state.board, [WEST], 6, reveal=True)
    assert shades(state.but(fog=fog, board=Board(*size)), WEST, (10, 10)) == [IN_VIEW, UNKNOWN]


def test_fog_is_small_and_survives_saving():
    fog = explored(rooms(door=True).but(board=Board(700, 500, WALLS))).fog
    saved = msgspec.json.encode(fog)
    assert len(saved) < 4000
    assert msgspec.json.decode(saved, type=Fog) == fog


@pytest.mark.parametrize(
    "damage",
    [{"explored": b"junk"}, {"rows": 999}, {"columns": -1, "rows": -1}, {"cell": 0}, {"rows": 10**12}],
)
def test_damaged_fog_reveals_nothing(damage):
    state = rooms(BRUSH)
    fog = msgspec.structs.replace(flooded(state.fog, state.board, reveal=True), **damage)
    assert set(shroud_of(state.but(fog=fog)).shades) == {UNKNOWN}
