"""For `python -m desktop_app.cli`, and the desktop bundle's entry point."""

from desktop_app.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
