"""The rule engine: loads and validates rules, matches them against facts, and ranks findings."""
