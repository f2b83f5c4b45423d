import os

import pytest
from hypothesis import HealthCheck, settings

from scorekeeper.i18n import use_locale

# Seeded, so that a failure is the change's fault. HYPOTHESIS_PROFILE=long searches much further.
settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=5000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(autouse=True)
def _own_data_and_english(tmp_path_factory, monkeypatch):
    """No test may reach the developer's real history, or inherit another test's language."""
    monkeypatch.setenv("SCOREKEEPER_DATA_DIR", str(tmp_path_factory.mktemp("default") / "data"))
    use_locale("en")


def pytest_terminal_summary(terminalreporter):
    """A green run without the browser tests proves little, so say so where it cannot be missed."""
    skipped = terminalreporter.stats.get("skipped", [])
    if missed := [report for report in skipped if "No browser: " in str(report.longrepr)]:
        terminalreporter.section(f"{len(missed)} BROWSER TESTS DID NOT RUN", "!", red=True)
        for report in missed:
            terminalreporter.line(report.nodeid)
        for reason in sorted({report.longrepr[2] for report in missed}):
            terminalreporter.line(reason, red=True, bold=True)


@pytest.fixture
def table(tmp_path, caplog):
    """Ann, Bob and Cy's match, shared on loopback. An error in the log fails the test."""
    from tests.sharing import SharedTable

    shared = SharedTable(tmp_path / "data")
    yield shared
    shared.close()
    logged = caplog.get_records("call") + caplog.records
    assert [each.getMessage() for each in logged if each.levelname == "ERROR"] == []
