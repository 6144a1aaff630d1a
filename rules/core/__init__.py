"""What every ruleset shares: dice, the grid, the state, requests, odds and the Ruleset protocol."""
