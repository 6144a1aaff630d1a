"""Steel: dice-pool duelling, fought in bouts and measured by the foot."""
