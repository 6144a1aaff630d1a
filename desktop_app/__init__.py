"""The Affray application: the window, storage and command line around the rules."""
