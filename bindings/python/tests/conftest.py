import os
import sys

import pytest

pytest.register_assert_rewrite("support")

from support import ROOT  # noqa: E402

sys.path.append(str(ROOT / "examples"))
os.environ |= {"MPLBACKEND": "agg", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
