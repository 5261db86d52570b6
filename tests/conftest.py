import os
from collections import Counter

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support", "cases")

from slowness import is_slow, needs_control_plane  # noqa: E402 - `support` must be registered before its import

# Seeded and quick by default. POSTRENDER_EXAMPLES=20000 searches further, with a new seed each time.
examples = int(os.environ.get("POSTRENDER_EXAMPLES", 0))
settings.register_profile(
    "default",
    max_examples=examples or 150,
    derandomize=not examples,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("quick", settings.get_profile("default"), max_examples=15)
settings.load_profile("default")


@pytest.hookimpl(tryfirst=True)  # before -m and xdist read the markers
def pytest_collection_modifyitems(items):
    for item in items:
        if is_slow(item):
            item.add_marker(pytest.mark.slow)
        if needs_control_plane(item):
            # One worker runs all of these, so that they share a control plane.
            item.add_marker(pytest.mark.xdist_group("cluster"))


def pytest_terminal_summary(terminalreporter):
    """One line for each reason to skip, however many tests it holds for."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", ()))
    for reason, count in reasons.items():
        terminalreporter.write_line(f"{reason} ({count} tests)")
