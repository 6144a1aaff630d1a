"""The log as Markdown."""

import re

from desktop_app.fight.amendments import LineRef, amended
from desktop_app.fight.history import History
from rules.core.events import Rolled, Said

_MARKUP = re.compile(r"([\\`*_\[\]<>#|~&!$]|^[+-]|(?<=^[0-9])[.)]|(?<=^[0-9]{2})[.)])")


def log_as_markdown(history: History) -> str:
    """Turns are headings, actions are bold, and amended lines are struck out."""
    steps = history.lines(0, history.position)
    struck = amended(steps)
    page = [f"# {_escaped(history.state.title)}", ""]
    for number, step in enumerate(steps):
        for index, line in enumerate(step):
            text, tone = _escaped(line.text), line.tone if isinstance(line, Said) else ""
            if tone == "turn":
                page += [*([""] if page[-1] else []), f"## {text}", ""]
            elif LineRef(number, index) in struck:
                page.append(f"- ~~{text}~~")
            elif tone == "action":
                page.append(f"- **{text}**")
            else:
                page.append(f"- *{text}*" if isinstance(line, Rolled) else f"- {text}")
    return "\n".join(page).rstrip() + "\n"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\1", " ".join(text.split()))
