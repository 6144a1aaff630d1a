"""The map: a canvas that draws a Stage, and the GM's tools around it."""
