import json
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.errors import InputError
from rules.core.typed_toml import read_toml


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("name = “Orc”", {"name": "Orc"}),
        ("name = ‘Orc’s axe’ # it’s “sharp”", {"name": "Orc’s axe"}),
        ("name = “Red “Ned” Smith”", {"name": "Red “Ned” Smith"}),
        ('name = "Red “Ned”"', {"name": "Red “Ned”"}),
        ("feats = [“Dodge”, „Cleave“]", {"feats": ["Dodge", "Cleave"]}),
        ("notes = “““One\nTwo”””", {"notes": "One\nTwo"}),
        ("\u00a0bab\u00a0=\u200b −2", {"bab": -2}),
        ("hidden = TRUE", {"hidden": True}),
        ("dice = { Björn = [3], “Orc 2” = [4] }", {"dice": {"Björn": [3], "Orc 2": [4]}}),
        ("```toml\nseed = 1\n```", {"seed": 1}),
    ],
)
def test_what_a_word_processor_or_a_chat_makes_of_a_script_reads_as_meant(typed, meant):
    assert read_toml(typed) == meant


@given(st.text("“”‘’'\"\\#=−\u00a0 Truea\n"))
def test_text_inside_straight_quotes_is_never_touched(text):
    assert read_toml(f"notes = {json.dumps(text, ensure_ascii=False)}") == {"notes": text}


def test_valid_scripts_read_exactly_as_toml():
    texts = [
        path.read_text(encoding="utf-8") for path in (Path(__file__).parents[2] / "cases").glob("*.toml")
    ]
    assert list(map(read_toml, texts)) == list(map(tomllib.loads, texts)) != []


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("hp = 3\ndamage = 1d8", r"line 2, column 11 \(damage = 1d8\): .*go in quotes"),
        ('name = "Orc\nhp = 3', "line 1.*closing quote is missing"),
        ("hp = 3\nhp = 4\n", "line 2.*given twice"),
        ("[step]\n[step]\n", r"line 2.*two brackets"),
        ("dice = { Orc 2 = [3] }", "a key with a space goes in quotes"),
        ("at = " + "[" * 5000, "nest at most 32 deep"),
        ("a." * 50_000 + "a = 1", "nest at most 32 deep"),
        ("hp = " + "9" * 5000, "too many digits"),
    ],
    ids=range(8),
)
def test_a_mistake_is_named_with_its_line(typed, told):
    with pytest.raises(InputError, match=told):
        read_toml(typed)


@settings(max_examples=300)
@given(st.text("[]{}=.,\"'“”‘’#\\\n a1-−`\0"))
def test_any_text_gives_a_table_or_a_clear_error(text):
    try:
        assert isinstance(read_toml(text), dict)
    except InputError as error:
        assert str(error).startswith("line ")
