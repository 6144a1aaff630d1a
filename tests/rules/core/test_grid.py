import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.board import Board, Door, Zone
from rules.core.geometry import meeting
from rules.core.grid import Box, cover, distance, flanking, heading, range_increments, reaches
from rules.core.pushing import free_spot, trace_push
from rules.core.state import Combatant, Encounter
from rules.core.walking import Walker


class Body(Combatant, frozen=True, kw_only=True):
    feet: int = 5

    @property
    def space(self):
        return self.feet


def field(*others, me=(10, 10), feet=5, **board):
    bodies = [Body(id="me", name="Me", side="party", at=me, feet=feet)]
    bodies += [Body(id=f"{side}{n}", name=side, side=side, at=at) for n, (side, at) in enumerate(others)]
    return Encounter(ruleset="", clock=None, combatants={b.id: b for b in bodies}, board=Board(**board))


def test_diagonals_count_five_ten_five():
    assert [distance(Box(0, 0), Box(n, n)) for n in (1, 2, 3, 4)] == [5, 15, 20, 30]
    assert Walker(field(), "me").trace([(30, 30)]).spent == (5, 15, 20, 30)


def test_distance_is_from_the_nearest_square_of_a_large_space():
    assert distance(Box(0, 0, 2), Box(2, 1)) == 5


def test_a_ten_foot_reach_covers_the_second_diagonal_and_a_reach_weapon_nothing_adjacent():
    assert reaches(Box(0, 0), Box(2, 2), 10)
    assert not reaches(Box(0, 0), Box(3, 0), 10)
    assert not reaches(Box(0, 0), Box(1, 1), 10, beyond=5)


def test_altitude_counts_for_reach():
    assert reaches(Box(0, 0), Box(1, 0, z=1), 5)
    assert not reaches(Box(0, 0), Box(1, 0, z=2), 5)


@pytest.mark.parametrize(("ally", "flanks"), [((2, 1), True), ((2, 2), False), ((1, 0), False)])
def test_flanking_needs_opposite_borders(ally, flanks):
    assert flanking(Box(0, 1), Box(*ally), Box(1, 1)) is flanks


def test_opposite_corners_flank():
    assert flanking(Box(0, 0), Box(2, 2), Box(1, 1))


def test_difficult_ground_costs_double_and_fifteen_feet_diagonally():
    walker = Walker(field(zones=(Zone("difficult", (15, 0), (25, 50)),)), "me")
    assert walker.trace([(25, 10)]).spent == (10, 20, 25)
    assert walker.trace([(15, 15)]).feet == 15


def test_a_diagonal_may_not_cut_a_walls_corner():
    walker = Walker(field(walls=(((15, 0), (15, 15)),)), "me")
    assert walker.trace([(15, 15)]).obstacle == "a wall is in the way"
    assert walker.through([(15, 15)]).points == ((10, 15), (15, 15))


def test_a_large_body_cannot_straddle_a_wall():
    assert Walker(field(feet=10, walls=(((20, 15), (40, 15)),)), "me").trace([(20, 10)]).obstacle


@pytest.mark.parametrize("is_open", [True, False])
def test_only_a_shut_door_bars_the_way(is_open):
    walk = Walker(field(doors=(Door((15, 10), (15, 15), is_open),)), "me").trace([(15, 10)])
    assert (walk.obstacle is None) is is_open


def test_allies_can_be_passed_but_not_stood_on_and_foes_neither():
    assert Walker(field(("party", (15, 10))), "me").trace([(20, 10)]).obstacle is None
    assert Walker(field(("party", (15, 10))), "me").trace([(15, 10)]).obstacle == "party stands there"
    assert Walker(field(("foes", (15, 10))), "me").trace([(20, 10)]).obstacle == "foes is in the way"


def test_a_found_path_goes_round_a_drop():
    walk = Walker(field(zones=(Zone("drop", (15, 0), (20, 20)),)), "me").through([(20, 10)])
    assert (15, 20) in walk.points
    assert walk.obstacle is None


def test_a_diagonal_push_pays_five_ten_five():
    assert trace_push(field(), "me", (1, 1), 14).path == ((15, 15),)
    assert trace_push(field(), "me", (1, 1), 20).path == ((15, 15), (20, 20), (25, 25))


@pytest.mark.parametrize(
    ("state", "stopped_by"),
    [
        (field(("foes", (20, 10))), "foes"),
        (field(walls=(((20, 0), (20, 50)),)), "a wall"),
        (field(width=20), "the map's edge"),
    ],
)
def test_a_push_is_stopped(state, stopped_by):
    assert trace_push(state, "me", (1, 0), 30) == (((15, 10),), stopped_by, False)


def test_a_push_ends_in_a_drop():
    assert trace_push(field(zones=(Zone("drop", (15, 0), (50, 50)),)), "me", (1, 0), 30) == (
        ((15, 10),),
        "",
        True,
    )


def test_a_push_from_a_large_body_goes_straight_out_of_the_face_it_touches():
    assert heading(Box(0, 0, 2), Box(2, 1)) == (1, 0)
    assert heading(Box(0, 0, 2), Box(2, 2)) == (1, 1)


def test_a_creature_gives_cover_at_range_and_a_whole_wall_total_cover():
    assert cover(field(("foes", (40, 10))), "me", "foes0", ranged=True) == "none"
    assert cover(field(("foes", (40, 10)), ("party", (35, 10))), "me", "foes0", ranged=True) == "cover"
    assert (
        cover(field(("foes", (40, 10)), walls=(((30, 0), (30, 99)),)), "me", "foes0", ranged=True) == "total"
    )


def test_a_corner_gives_cover_in_melee_and_a_wall_alongside_does_not():
    assert (
        cover(field(("foes", (15, 15)), walls=(((15, 0), (15, 15)),)), "me", "foes0", ranged=False) == "cover"
    )
    assert (
        cover(field(("foes", (15, 10)), walls=(((0, 10), (50, 10)),)), "me", "foes0", ranged=False) == "none"
    )


def test_each_full_increment_short_of_the_target_counts():
    assert [range_increments(feet, 30) for feet in (5, 30, 35, 60, 65)] == [0, 0, 1, 1, 2]


def test_a_newcomer_stands_beside_whoever_has_its_square():
    at = free_spot(field(), Body(id="new", name="New"), (10, 10))
    assert distance(Box(2, 2), Box(0, 0).placed(at)) == 5


points = st.tuples(st.integers(-10, 110), st.integers(-10, 110))


@given(st.lists(st.tuples(points, points), max_size=8), points, points)
def test_the_wall_index_misses_no_wall(walls, start, end):
    expected = any(meeting(start, end, wall) is not None for wall in walls)
    assert Board(walls=tuple(walls)).blocks(start, end) is expected


@given(st.integers(0, 19), st.integers(0, 19))
def test_a_found_path_over_open_ground_is_as_long_as_the_distance(x, y):
    assert Walker(field(), "me").through([(x * 5, y * 5)]).feet == distance(Box(2, 2), Box(x, y))
