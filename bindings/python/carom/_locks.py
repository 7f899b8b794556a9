"""The settings of `_native.Lock`, which lets one thread at a time into an object."""

import os

from ._native import Lock as Lock
from ._native import after_fork

# In seconds. A callback cannot wait for ever, since the thread that it waits for may be waiting for its own world.
CALLBACK_PATIENCE = 5.0

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=after_fork)
