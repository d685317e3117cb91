"""Benchmarks of a built `tenon` binary. Run `python3 -m tests.bench --help`."""
