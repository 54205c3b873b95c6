"""Real `gleanery worker` processes on loopback, for tests and benchmarks."""

import os
import socket
import subprocess
import sys
import time


def free_address(host="127.0.0.1"):
    with socket.create_server((host, 0)) as listener:
        return f"{host}:{listener.getsockname()[1]}"


def until(condition, seconds=60):
    """Return the first true value of `condition`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return value


class Workers:
    """Starts nodes, and kills those that are left at the end."""

    def __init__(self, join_file, inside=()):
        """`inside` is a command that runs the nodes' own."""
        self.join_file = join_file
        self._inside = inside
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
            [*self._inside, *map(str, command), *map(str, options)],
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
