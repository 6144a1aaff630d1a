from rules.core.board import Board, Zone
from rules.core.closing import charge_lines, first_threatened, threatened_with, to_the_edge, way_into
from rules.core.grid import Box
from rules.core.state import Combatant, Encounter
from rules.core.walking import Walker

ROW = [Box(x, 0) for x in range(6)]


def fight(board=None, **places):
    everyone = {who: Combatant(id=who, name=who, side=who, at=at) for who, at in places.items()}
    return Encounter(ruleset="", clock=None, combatants=everyone, board=board or Board())


def test_a_charge_may_end_on_any_nearest_square_and_prefers_the_direct_one():
    walker = Walker(fight(a=(0, 10), b=(30, 10)), "a")
    assert [run.end.at for run in charge_lines(walker, Box(6, 2), (5, -1))] == [(25, 10), (25, 5), (25, 15)]
    assert charge_lines(walker, Box(6, 2), (10, 5))[0].end.at == (20, 10)
    assert charge_lines(walker, Box(1, 2), (5, -1))[0].feet == 0


def test_the_way_into_a_space_is_barred_by_a_wall_or_by_a_stranger_in_it():
    assert way_into(fight(a=(0, 0), b=(10, 0)), "a", "b") == ROW[1:3]
    assert way_into(fight(Board(walls=(((5, 0), (5, 20)),)), a=(0, 0), b=(5, 0)), "a", "b") is None
    crowded = fight(a=(0, 0), b=(5, 0), c=(5, 0))
    assert (way_into(crowded, "a", "b"), way_into(crowded, "a", "b", ("c",))) == (None, ROW[1:2])


def test_the_first_threatened_square_is_that_of_the_longest_weapon():
    assert first_threatened(Board(), Box(4, 1), [(5, -1)], ROW) == 3
    assert first_threatened(Board(), Box(4, 1), [(5, -1), (10, 5)], ROW) == 2
    assert first_threatened(Board(), Box(4, 9), [(5, -1)], ROW) is None


def test_several_weapons_threaten_each_square_once():
    assert len(threatened_with(Board(), Box(5, 5), [(5, -1), (10, 5), (10, -1)])) == 24


def test_a_way_ends_on_its_first_square_over_a_drop():
    assert to_the_edge(Board(zones=(Zone("drop", (15, 0), (50, 50)),)), ROW) == (ROW[:4], True)
    assert to_the_edge(Board(), ROW) == (ROW, False)
