"""The app as users start it: a process of its own, on a data folder."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

SCOREKEEPER = (sys.executable, "-m", "scorekeeper")
ROOT = Path(__file__).resolve().parent.parent


def on_a_system(*, that_tells_users):
    """The command, as it runs where the system can or cannot say whose a connection is."""
    script = f"""if True:
        from scorekeeper.cli import main
        from scorekeeper.platforms.desktop import other_users
        other_users.can_be_told = lambda: {that_tells_users}
        main()
    """
    return (sys.executable, "-c", script)


def wait_until(condition, seconds=30):
    """The first true value of `condition()`."""
    began = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - began
        assert waited < seconds, f"Still not so after {seconds} s: {condition}"
        # Often at first, and then seldom: asking takes processor time from what is waited for.
        time.sleep(min(0.002 + waited / 5, 0.1))
    return value


class Server:
    """Sharing is held to loopback. The log lies beside the data folder.

    `address` is the one that it printed. Only with a `command` can that have a secret.
    """

    def __init__(self, data_dir, *options, command=None, cwd=ROOT, env=None):
        command = command or on_a_system(that_tells_users=True)
        self.data_dir = Path(data_dir)
        self.port = 0
        self.process = None
        self._command = [*command, "app", "--no-browser", "--share-host", "127.0.0.1", *options]
        self._cwd = cwd
        self._env = os.environ | {"SCOREKEEPER_DATA_DIR": str(data_dir)} | (env or {})
        self._log_file = self.data_dir.with_suffix(".log")
        self._log_file.write_text("")

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        """All that it has printed, over all restarts."""
        return self._log_file.read_text(encoding="utf-8", errors="replace")

    def start(self):
        """On any free port the first time, and on that port again after a stop."""
        seen = len(self.log)
        with self._log_file.open("ab") as log:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port)],
                stdout=log,
                stderr=log,
                cwd=self._cwd,
                env=self._env,
            )

        def address():
            found = re.search(r"http://127\.0\.0\.1:(\d+)/\S*(?=\s)", self.log[seen:])
            assert found or self.process.poll() is None, f"The server ended:\n{self.log}"
            return found

        found = wait_until(address, 60)
        self.address, self.port = found[0], int(found[1])
        return self

    def stop(self, *, kill=False):
        if self.process and self.process.poll() is None:
            (self.process.kill if kill else self.process.terminate)()
            try:
                self.process.wait(15)
            finally:
                self.process.kill()

    def restart(self, *, kill=False):
        port = self.port
        self.stop(kill=kill)
        assert self.start().port == port

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.stop(kill=True)
            raise

    def __exit__(self, *_error):
        self.stop()
        assert "Traceback" not in self.log, self.log
