"""The players know only what they have watched."""

import pytest

from rules.core.events import Attempted, Rolled
from rules.core.state import Link
from rules.d20.clock import SWALLOW, Area
from tests.desktop_app.fight.show import BRANN, ORC, ROOMS, Show, happen

ARMED = {"weapons": [{"name": "sword", "damage": "1d8"}]}


def goblins(*numbers, hidden=()):
    return [{"name": f"Goblin {n}", "at": [15, 5 * n], "hidden": n in hidden} for n in numbers]


def markers(show):
    return [mark.at for mark in show.seen().stage.marks if mark.kind == "last-seen"]


def test_a_number_gives_away_no_hidden_namesake():
    ambush = Show(BRANN, *goblins(1, 2, 3, 4, hidden=(1, 2, 3)))
    assert ambush.names == ["Brann", "Goblin"]
    assert ambush.seen() == Show(BRANN, {"name": "Goblin", "at": [15, 20]}).seen()


def test_namesakes_are_numbered_as_they_are_met_and_keep_their_numbers():
    show = Show(BRANN, *goblins(1, 2, 3, 4, hidden=(1, 2)))
    assert show.names == ["Brann", "Goblin 1", "Goblin 2"]
    show.edit("Goblin 1", hidden=False)
    show.do("remove", target="Goblin 3")
    assert show.names == ["Brann", "Goblin 3", "Goblin 2"]
    assert show.projector.roll.renumbered(show.fight.state) == {"Goblin 1": "3", "Goblin 4": "2"}


def test_with_all_in_view_both_screens_have_the_same_numbers():
    show = Show(BRANN, *goblins(3, 1, 2), ORC, ORC | {"name": "Orc 2", "at": [30, 30]}, map={"fog": "off"})
    assert show.names == ["Brann", "Goblin 3", "Goblin 1", "Goblin 2", "Orc", "Orc 2"]
    assert not show.projector.roll.renumbered(show.fight.state)


def test_an_alias_and_a_party_members_name_keep_their_numbers():
    show = Show(BRANN | {"name": "Unit 7"}, ORC | {"alias": "Prisoner 24601"})
    assert show.names == ["Unit 7", "Prisoner 24601"]


def test_the_log_uses_the_players_numbers():
    show = Show(BRANN | ARMED, *goblins(1, 2, hidden=(1,)), seed=1)
    show.do("attack", "Brann", "Goblin 2")
    assert any("→ Goblin:" in line for line in show.log) and "Goblin 2" not in repr(show.seen())


def test_a_foe_that_was_never_on_the_screen_leaves_no_marker():
    from_the_start = Show(BRANN, ORC | {"conditions": ["invisible"]})
    assert markers(from_the_start) == []
    show = Show(BRANN, ORC | {"hidden": True})
    show.seen()
    show.do("condition", target="Orc", name="invisible")
    show.edit("Orc", hidden=False)
    assert markers(show) == []


def test_a_foe_that_vanished_in_the_fog_leaves_no_marker_to_find():
    show = Show(BRANN, ORC | {"at": [45, 10]}, map=ROOMS)
    show.seen()
    show.do("condition", target="Orc", name="invisible")
    show.do("place", target="Brann", at=[40, 10])
    assert markers(show) == []


def test_an_invisible_foe_that_strikes_leaves_a_marker():
    lurker = ORC | ARMED | {"conditions": ["greater-invisibility"]}
    show = Show(lurker, BRANN, seed=1)
    show.do("attack", "Orc", "Brann")
    assert (show.names, markers(show)) == (["Brann"], [(17.5, 12.5)])


@pytest.mark.parametrize("plight", ["blinded", "dead", "swallowed"])
def test_one_who_cannot_see_shows_the_players_nothing(plight):
    scout = {"name": "Ysolde", "side": "party", "at": [45, 10]}
    show = Show(BRANN, scout, ORC | {"at": [50, 10]}, map=ROOMS)
    assert "Orc" in show.names
    if plight == "swallowed":
        state = show.fight.state.but(links=(Link(SWALLOW, "Orc", "Ysolde"),))
    else:
        show.do("condition", target="Ysolde", name=plight)
        state = show.fight.state
    for party in (state, state.without("Brann")):
        seen = show.projector.project(show.fight.ruleset, party)
        assert "Orc" not in [token.name for token in seen.stage.tokens]


@pytest.mark.parametrize("ruleset", ["d20", "ogre"])
@pytest.mark.parametrize(
    ("who", "whom", "works", "told"),
    [("Orc", "Brann", True, False), ("Orc", "Brann", False, True), ("Brann", "Orc", True, True)],
)
def test_a_foes_feint_is_told_only_if_it_is_seen_through(ruleset, who, whom, works, told):
    show = Show(BRANN, ORC, ruleset=ruleset)
    seen = happen(show, Attempted(who, whom, "feint", works))
    assert bool(seen.lines) == bool(seen.events) == told


@pytest.mark.parametrize("hidden", [False, True])
def test_a_hidden_casters_spell_shows_neither_its_area_nor_the_saves(hidden):
    show = Show(BRANN, ORC | {"hidden": hidden})
    state = show.fight.state
    area = Area("web", (15, 10), ((10, 10), (5, 10)), 3, "Orc")
    cast = Attempted("Orc", None, "spell", True), Rolled("", "Brann", "Will save", 14)
    seen = happen(show, *cast, after=state.but(clock=state.clock.but(areas=(area,))))
    assert (len(seen.lines), len(seen.stage.marks)) == ((0, 0) if hidden else (2, 1))
