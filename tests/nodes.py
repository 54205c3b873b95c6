"""Real `gleanery worker` processes on loopback, for tests and benchmarks."""

import os
import socket
import subprocess
import sys
import time


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return f"127.0.0.1:{listener.getsockname()[1]}"


def until(condition, seconds=60):
    """Return the first true value of `condition`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return value


class Workers:
    """Starts nodes, and kills those that are left at the end."""

    def __init__(self, join_file):
        self.join_file = join_file
        self.started = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for worker in self.started:
            worker.kill()
            worker.communicate()

    def start(self, name, *options, join_file=None, program=("-m", "gleanery"), **environment):
        command = [sys.executable, *program, "worker", join_file or self.join_file, "--name", name]
        worker = subprocess.Popen(
            [*map(str, command), *map(str, options)],
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | environment,
        )
        self.started.append(worker)
        return worker

    @staticmethod
    def ready(*workers):
        """Wait until each is dialling."""
        for worker in workers:
            assert "Waiting for a run" in (line := worker.stderr.readline()), line
        return workers
