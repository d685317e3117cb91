"""Prints the acceptance cases of some files, less those that start one of Linux's programs."""

import json
import sys
from pathlib import Path

STARTS_PROGRAMS = ("--format", "--language-servers", "--allow-exec")

cases = [case for name in sys.argv[1:] for case in json.loads(Path(name).read_text())]
kept = [it for it in cases if not any(f.startswith(STARTS_PROGRAMS) for f in it.get("flags", []))]
print(f"{len(cases) - len(kept)} cases that start other programs are left out", file=sys.stderr)
json.dump(kept, sys.stdout)
