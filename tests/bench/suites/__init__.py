"""One module for each suite, with `add_arguments(parser)` and `run(arguments)`."""
