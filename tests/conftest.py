import compileall
import gc
import os
from contextlib import ExitStack
from pathlib import Path
from uuid import uuid4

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

# Files run in this order. The longest and those that mostly wait come first, beside the browsers,
# which can use every core. The processes of a run then finish together on the short ones.
FIRST = (
    *("browser/test_phone", "browser/test_download", "test_", "platforms/", "guests/"),
    *(
        "history/test_kills",
        "history/test_faults",
        "browser/",
        "exchange/",
        "tournaments/",
        "match/",
    ),
)


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, which works while another waits for a browser or a timer."""
    return (yield) + 1


def pytest_configure(config):
    """Where PYTHONDONTWRITEBYTECODE is set, each process that a test starts would compile anew."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(Path(__file__).parents[1] / "scorekeeper", quiet=2)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(f"tests/{each}") for each in FIRST])


def pytest_collection_finish():
    """The modules and tests stay to the end, so the garbage collector need not look at them."""
    gc.freeze()


@pytest.fixture(autouse=True)
def _own_data_and_english(tmp_path_factory, monkeypatch):
    """No test may reach the developer's real history, or inherit another test's language."""
    unused = tmp_path_factory.getbasetemp() / "default" / uuid4().hex / "data"
    monkeypatch.setenv("SCOREKEEPER_DATA_DIR", str(unused))
    use_locale("en")


@pytest.fixture(autouse=True)
def _typing_is_stored_at_once(monkeypatch):
    """A test in this process takes the app for idle while it only waits for a timer."""
    monkeypatch.setattr("scorekeeper.history.live.writer._AFTER_DRAWING", 0)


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
def serve_app():
    """`serve_app(store)` is the address of the app on that data, run inside this process."""
    from scorekeeper.platforms.serving.listener import open_port
    from tests.local import LocalApp

    with ExitStack() as running:

        def serve(store):
            with open_port("127.0.0.1", 0) as port:
                return running.enter_context(LocalApp(store.folder.path)).serve(port)

        yield serve


@pytest.fixture
def table(tmp_path, caplog):
    """Ann, Bob and Cy's match, shared on loopback. An error in the log fails the test."""
    from tests.sharing import SharedTable

    shared = SharedTable(tmp_path / "data")
    yield shared
    shared.close()
    logged = caplog.get_records("call") + caplog.records
    assert [each.getMessage() for each in logged if each.levelname == "ERROR"] == []
