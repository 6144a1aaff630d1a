"""The players' screen. Its window is given a Projection, and never the fight."""
