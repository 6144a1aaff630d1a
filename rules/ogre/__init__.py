"""The Ogre Character Codex: a d20 variant with a timeline in place of rounds."""
