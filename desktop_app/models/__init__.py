"""Qt models over the running fight."""
