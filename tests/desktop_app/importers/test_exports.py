import json
import random
import zipfile

import pytest
from msgspec.structs import replace

import rules
from desktop_app.importers import pictures
from desktop_app.importers.exports import export_encounter, import_encounter
from desktop_app.storage import archive
from desktop_app.storage.format import NewerData
from resources import FOLDER
from rules.core import limits
from rules.core.board import Art
from rules.core.errors import InputError
from tests.desktop_app.storage.playing import skirmish

PICTURE = FOLDER / "icons" / "affray.png"


def illustrated(state):
    """With a picture under the map, and one on the first token."""
    art = Art(pictures.import_picture(PICTURE).id, (0, 0), state.board.width, state.board.height)
    first = next(iter(state.combatants.values())).but(art=pictures.import_token(PICTURE).id)
    return state.with_combatant(first).but(board=replace(state.board, art=art))


@pytest.fixture
def path(tmp_path):
    export_encounter(skirmish(), tmp_path / "fight.affray")
    return tmp_path / "fight.affray"


def rewrite(path, change):
    with zipfile.ZipFile(path) as file:
        contents = json.loads(file.read("encounter.json"))
    change(contents)
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("encounter.json", json.dumps(contents))


@pytest.mark.parametrize("ruleset", rules.RULESETS)
def test_an_encounter_comes_back_as_it_was_exported(path, ruleset):
    export_encounter(skirmish(ruleset), path)
    assert import_encounter(path) == skirmish(ruleset)


def test_its_art_opens_on_another_machine(path, tmp_path, monkeypatch):
    export_encounter(state := illustrated(skirmish()), path)
    monkeypatch.setenv("AFFRAY_HOME", str(tmp_path / "elsewhere"))
    assert import_encounter(path, dry_run=True) == state
    assert not (tmp_path / "elsewhere").exists()
    arrived = import_encounter(path)
    assert arrived.board == state.board
    for image in (arrived.board.art.image, arrived["Fighter 0"].art):
        assert pictures.find_picture(image).thumbnail.is_file()


def test_an_export_that_cannot_be_written_says_so_and_leaves_nothing(tmp_path):
    (tmp_path / "taken.affray").mkdir()
    with pytest.raises(InputError, match="cannot be written"):
        export_encounter(skirmish(), tmp_path / "taken.affray")
    assert [each.name for each in tmp_path.iterdir()] == ["taken.affray"]


def test_names_in_the_archive_are_never_used_as_paths(path, tmp_path, home):
    name = "../../stray"
    rewrite(path, lambda contents: contents["encounter"]["combatants"]["Fighter 0"].update(art=name))
    with zipfile.ZipFile(path, "a") as file:
        file.writestr(f"images/{name}", PICTURE.read_bytes())
        file.writestr("../stray.txt", "text")
    assert pictures.find_picture(import_encounter(path)["Fighter 0"].art)
    assert set(tmp_path.iterdir()) == {path, home}
    assert not list(tmp_path.rglob("*stray*"))


def test_a_file_from_a_newer_version_is_refused_whatever_else_it_holds(path):
    rewrite(path, lambda contents: contents.update(format=archive.VERSION + 1, ruleset=["unheard of"]))
    with pytest.raises(NewerData, match="Update Affray"):
        import_encounter(path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda fight: fight["board"].update(width=10**5), "5,000 ft"),
        (lambda fight: fight["board"].update(walls=[[[0, 0], [10**5, 0]]]), "map: expected a number"),
        (lambda fight: fight.update(title=7), "Expected `str`"),
        (lambda fight: fight.update(links=[{"kind": "grapple", "a": "Fighter 0", "b": "Nobody"}]), "a link"),
        (lambda fight: fight["combatants"]["Fighter 0"].update(id="Other"), "another's id"),
        (
            lambda fight: fight["combatants"]["Fighter 0"].update(altitude=10**30),
            "altitude: expected a number",
        ),
        (lambda fight: fight.update(options={"deep": json.loads("[" * 50 + "]" * 50)}), "nest at most"),
        (
            lambda fight: fight.update(
                reserves={str(n): {"id": str(n), "name": "Orc"} for n in range(limits.COMBATANTS)}
            ),
            "at most 1,000 combatants",
        ),
    ],
)
def test_contents_past_a_limit_or_at_odds_with_themselves_are_refused(path, change, cause):
    rewrite(path, lambda contents: change(contents["encounter"]))
    with pytest.raises(InputError, match=cause):
        import_encounter(path)


def test_too_many_files_are_refused(path):
    with zipfile.ZipFile(path, "a") as file:
        for number in range(archive.MAX_MEMBERS):
            file.writestr(str(number), "")
    with pytest.raises(InputError, match="at most 2,000 files"):
        import_encounter(path)


def test_a_small_file_that_unpacks_to_too_much_is_refused(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        file.writestr("encounter.json", bytes(archive.MAX_ENCOUNTER + 1))
    with pytest.raises(InputError, match="over the limit of 50 MB"):
        import_encounter(path)


def test_a_damaged_file_reads_right_or_gives_a_clear_error(path):
    data, chance, refused = path.read_bytes(), random.Random(1), 0
    for _ in range(300):
        at = chance.randrange(len(data))
        path.write_bytes(data[:at] + chance.choice([b"", chance.randbytes(1) + data[at + 1 :]]))
        try:
            assert import_encounter(path) == skirmish()
        except InputError:
            refused += 1
    assert refused > 200
