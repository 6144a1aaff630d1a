"""The command line. It loads Qt only to open or draw a window."""
