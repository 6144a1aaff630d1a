"""The running fight, its undo history, and what each screen may see of it. No Qt."""
