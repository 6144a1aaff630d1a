from tests.rules.table import Table


def test_a_free_form_action_on_oneself_is_against_a_fixed_difficulty():
    table = Table("d20", {"name": "Brann"})
    check = table.ruleset.checks(resisting=True)[0]
    played = table.do("Brann", "free-form", "Brann", against=check, dc=12, dice={"Brann": [12]})
    assert played.outcome == "success"
