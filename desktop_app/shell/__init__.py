"""The pieces that make panels into an application: docks, bar, menus, files and help."""
