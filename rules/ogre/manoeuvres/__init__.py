"""What a combatant can do, one file a manoeuvre."""
