"""Python runs a file of this name as it starts. This one spares it work that no test needs."""

import gc
import sys

# The caches of a long run hold millions of objects, which each full collection would visit.
gc.set_threshold(50_000, 20, 20)

# Jupyter does without these if they are missing. Every server would spend two seconds on a grammar
# of web addresses, and every kernel would load a debugger and a completer.
for _name in ("rfc3987_syntax", "debugpy", "jedi"):
    sys.modules.setdefault(_name, None)
