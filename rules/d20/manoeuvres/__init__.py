"""One file a manoeuvre. `rules/d20/dock.py` lists them."""
