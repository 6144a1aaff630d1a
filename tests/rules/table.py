"""A fight to test rules on, set up and played in the words of a script."""

from rules.core.command import Command
from rules.core.keys import Keys
from rules.core.odds import price
from rules.core.offers import offers
from rules.core.playback import play_step, report
from rules.core.script import script_of, step_of


class Table:
    """Table("d20", {"name": "Brann", "at": [10, 10]}, ..., options={...}, map={...}, seed=1)"""

    def __init__(self, ruleset, *combatants, **script):
        read = script_of({"ruleset": ruleset, "combatant": list(combatants), **script})
        self.ruleset, self.state, self.seeded = read.ruleset, read.state, read.seeded

    def do(self, actor, do, target=None, *, odds=False, **keys):
        """Play one step, with `dice={"Brann": [15]}` and any other key of a step. Returns a Played."""
        step = step_of(self.ruleset, Keys({"actor": actor, "do": do, "target": target, **keys}))
        played = play_step(self.ruleset, self.state, step, seeded=self.seeded, odds=odds)
        self.state = played.state
        return played

    def odds(self, actor, do, target="", **params):
        return price(self.ruleset, self.state, Command(do, actor, target, params))

    def offers(self, actor, target="", **chosen):
        return {each.key: each for each in offers(self.ruleset, self.state, actor, target, chosen=chosen)}

    def __getitem__(self, name):
        """What `affray play --json` reports of a combatant."""
        return report(self.ruleset, self.state)[name]
