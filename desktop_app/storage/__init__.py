"""The library on disk: fights, prepared entries, settings, backups and exports. No Qt."""
