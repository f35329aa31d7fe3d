#!/usr/bin/env python3
"""The rehearsal's `docker` command. Compose itself reads compose.yaml, and this stands in for the engine.

It has the commands that the smoke test and the fault run use, and `compose link`, which breaks the network.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from graphlib import TopologicalSorter
from itertools import product
from typing import Any

import images
import network
from containers import Container
from network import STATE

# The .env file is the rehearsal's own, and never the checkout's.
COMPOSE = [
    f"{images.PROGRAMS}/bin/docker-compose",
    f"--file={images.CHECKOUT}/compose.yaml",
    f"--project-directory={STATE}",
]
Services = dict[str, dict[str, Any]]


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="docker compose")
    commands = parser.add_subparsers(dest="action", required=True)
    up = commands.add_parser("up")
    up.add_argument("--build", action="store_true")
    up.add_argument("--wait", action="store_true", required=True)
    up.add_argument("--wait-timeout", type=float, default=900)
    up.add_argument("--scale", action="append", default=[], metavar="SERVICE=NUMBER")
    commands.add_parser("down").add_argument("--volumes", action="store_true")
    commands.add_parser("logs").add_argument("--tail", type=int, default=sys.maxsize)
    commands.add_parser("ps")
    execute = commands.add_parser("exec")
    execute.add_argument("-T", action="store_true")
    execute.add_argument("service")
    execute.add_argument("command", nargs=argparse.REMAINDER)
    link = commands.add_parser("link")
    link.add_argument("how", choices=["cut", "delay", "mend"])
    link.add_argument("ends", nargs="*", help="Two names. A service's name stands for all its replicas.")
    return parser.parse_args(sys.argv[2:])


def stages(services: Services) -> list[tuple[str, ...]]:
    """The services in groups, each of which depends only on earlier ones."""
    graph = TopologicalSorter({name: spec.get("depends_on", {}) for name, spec in services.items()})
    graph.prepare()
    groups = []
    while ready := graph.get_ready():
        groups.append(ready)
        graph.done(*ready)
    return groups


def existing(services: Services) -> list[Container]:
    every = (Container(name, replica, spec) for name, spec in services.items() for replica in range(1, 10))
    return [container for container in every if container.folder.exists()]


def up(services: Services, scale: dict[str, str], patience: float) -> None:
    wanted = {
        name: [Container(name, replica + 1, spec) for replica in range(int(scale.get(name, 1)))]
        for name, spec in services.items()
    }
    for container in (container for stage in stages(services) for name in stage for container in wanted[name]):
        if not container.pid():
            for other, need in container.spec.get("depends_on", {}).items():
                if need["condition"] == "service_healthy":
                    wanted[other][0].await_health(patience)
            container.start()
    for container in existing(services):
        container.await_health(patience)


def down(services: Services) -> None:
    for stage in reversed(stages(services)):
        stopping = [container for container in existing(services) if container.service in stage]
        for container in stopping:
            container.signal(container.image.stop_signal)
        for container in stopping:
            container.await_stop()
            container.remove()


def main() -> None:
    if sys.argv[1:3] == ["compose", "config"]:
        os.execv(COMPOSE[0], COMPOSE + sys.argv[2:])
    asked = parse()
    services = json.loads(subprocess.check_output([*COMPOSE, "config", "--format=json"]))["services"]
    match asked.action:
        case "up":
            up(services, dict(pair.split("=") for pair in asked.scale), asked.wait_timeout)
        case "down":
            down(services)
            if asked.volumes:
                shutil.rmtree(STATE / "volumes")
        case "logs":
            for log in sorted((STATE / "logs").iterdir()):
                for line in log.read_text().splitlines()[-asked.tail :]:
                    print(f"{log.stem} | {line}")
        case "ps":
            for container in existing(services):
                port = next((port for _, port, _ in container.published()), 0)
                if pid := container.pid():
                    print(json.dumps({"name": container.name, "pid": pid, "port": port}))
        case "exec":
            os.execvp("nsenter", Container(asked.service, 1, services[asked.service]).inside(asked.command))
        case "link" if asked.how == "mend":
            network.mend()
        case "link":
            ends = ([one.address for one in existing(services) if end in (one.service, one.name)] for end in asked.ends)
            for one, other in list(product(*ends)) or sys.exit(f"There is no link between {asked.ends}."):
                network.disturb(asked.how, one, other)


if __name__ == "__main__":
    main()
