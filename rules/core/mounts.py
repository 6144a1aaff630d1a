"""Riding: a link from rider to mount. The two share the mount's space and movement."""

from typing import Any

from rules.core.state import AnyEncounter, C, Encounter, Id

MOUNT = "mount"


def mount_of(state: AnyEncounter, rider: Id) -> Id | None:
    link = state.link(MOUNT, a=rider)
    return link.b if link else None


def rider_of(state: AnyEncounter, mount: Id) -> Id | None:
    link = state.link(MOUNT, b=mount)
    return link.a if link else None


def body_of(state: Encounter[C, Any], who: Id) -> C:
    """Whose space `who` fills: its mount's, or its own."""
    return state.combatants[(mount_of(state, who) or who) if state.links else who]


def party_of(state: AnyEncounter, who: Id) -> list[Id]:
    """All who move when `who` does: the mount first, then its riders."""
    if not state.links:
        return [who]
    body = mount_of(state, who) or who
    return [body, *(link.a for link in state.links if link.kind == MOUNT and link.b == body)]
