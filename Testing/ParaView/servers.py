"""A pvserver on this machine, with the environment as it is at the start."""

import contextlib
import os
import re
import socket
import subprocess

OWN_JOB = re.compile("PMIX_|ORTE_|OMPI_(APP|ARGV|COMMAND|MCA_(ess|orte|pmix))")

# Keeps the pipes open that the servers write to.
SERVERS = []


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def start_server(*launcher):
    """Gives the port. The server ends by itself when its client does, or here after a failure."""
    port = free_port()
    command = [*launcher, os.environ["CUDAFILTERS_PVSERVER"], "--dr", "--force-offscreen-rendering"]
    # pvpython has joined an MPI job of its own, in which no other can start.
    environment = {name: value for name, value in os.environ.items() if not OWN_JOB.match(name)}
    command.append(f"--server-port={port}")
    server = subprocess.Popen(command, stdout=subprocess.PIPE, env=environment)
    SERVERS.append(server)
    try:
        assert any(b"Accepting connection" in line for line in server.stdout)
        yield port
    except BaseException:
        server.terminate()
        raise
