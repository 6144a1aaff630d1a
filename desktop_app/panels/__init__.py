"""The docks of the GM's window."""
