"""Benchmarks of a built `tenon` binary. Run `python3 -m bench --help`."""
