import os
import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True, scope="session")
def _binary() -> None:
    """The tests use MOTIVE_BINARY if it is set, and otherwise the checkout's debug build."""
    built = Path(__file__).parents[2] / "target" / "debug" / "motive"
    if not shutil.which(os.environ.setdefault("MOTIVE_BINARY", str(built))):
        pytest.exit("run `cargo build` first, or set MOTIVE_BINARY", returncode=1)
