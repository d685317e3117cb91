"""The parts of the agreement suite: its samples, each language's own tool, and Tenon's verdicts."""
