"""One replica of a service, run as its part of compose.yaml says."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from ipaddress import IPv4Address
from pathlib import Path
from typing import Any

import images
import network
from network import STATE

# Any other key is refused, so that none is left out unnoticed. `restart` is not carried out: it would hide a crash.
KNOWN_KEYS = """build cap_drop command depends_on entrypoint environment extra_hosts healthcheck image logging networks
    ports read_only restart security_opt shm_size stop_grace_period user volumes"""


def seconds(duration: str) -> float:
    units = {"h": 3600, "m": 60, "s": 1, "ms": 0.001}
    return sum(float(number) * units[unit] for number, unit in re.findall(r"([\d.]+)([a-z]+)", duration))


@dataclass
class Container:
    service: str
    replica: int
    spec: dict[str, Any]

    @property
    def name(self) -> str:
        return self.service if self.replica == 1 else f"{self.service}-{self.replica}"

    @property
    def folder(self) -> Path:
        return STATE / "containers" / self.name

    @property
    def address(self) -> IPv4Address:
        return IPv4Address((self.folder / "address").read_text())

    @cached_property
    def image(self) -> images.Image:
        """With what compose.yaml overrides."""
        if unknown := self.spec.keys() - KNOWN_KEYS.split():
            raise SystemExit(f"The rehearsal does not know {', '.join(unknown)}, in the service {self.service}.")
        build = self.spec.get("build", {})
        source = images.CHECKOUT / build["dockerfile"] if build else self.spec["image"]
        image = images.provide(self.service, source, build.get("args", {}))
        return replace(
            image,
            environment=image.environment | self.spec.get("environment", {}),
            user=self.spec.get("user", image.user),
            entrypoint=self.spec["entrypoint"] or image.entrypoint,
            command=self.spec["command"] or image.command,
        )

    def pid(self) -> int | None:
        """That of its first process, while it runs."""
        with suppress(FileNotFoundError, ProcessLookupError, ValueError):
            parent = int((self.folder / "parent").read_text())
            return int(Path(f"/proc/{parent}/task/{parent}/children").read_text())
        return None

    def published(self) -> list[tuple[str, int, int]]:
        """The host's address and port, and the container's port. Each replica takes the next port of a range."""
        taken = []
        for port in self.spec.get("ports", []):
            ends = [int(end) for end in port["published"].split("-")]
            if ends[0] + self.replica - 1 > ends[-1]:
                raise SystemExit(f"{self.name}: port {port['published']} is already allocated.")
            taken.append((port["host_ip"], ends[0] + self.replica - 1, port["target"]))
        return taken

    def start(self) -> None:
        self.await_removal_from_network()
        root = f"{self.folder}/root"
        command = images.isolated(root, self.mounts(root), self.as_user(self.image.entrypoint + self.image.command))
        address = network.attach(self.name)
        (self.folder / "address").write_text(str(address))
        (self.folder / "parent").unlink(missing_ok=True)
        hosts = [("localhost", "127.0.0.1"), (self.name, str(address))]
        hosts += [
            entry.replace("host-gateway", str(network.HOST)).split("=") for entry in self.spec.get("extra_hosts", [])
        ]
        (self.folder / "changes/etc/hosts").write_text("".join(f"{ip} {name}\n" for name, ip in hosts))
        (self.folder / "changes/etc/resolv.conf").write_text(f"nameserver {network.HOST}\noptions ndots:0\n")
        entry = STATE / "names" / f"{self.service}@{address}"
        entry.touch()
        proxies = "".join(
            f"{images.PROGRAMS}/bin/socat TCP-LISTEN:{port},bind={bind},fork,reuseaddr,nodelay,backlog=128"
            f" TCP:{address}:{target},nodelay 2>/dev/null &\n"
            for bind, port, target in self.published()
        )
        script = f"""{proxies}
            nsenter --net=/run/netns/{self.name} {shlex.join(command)} &
            echo $! >{self.folder}/parent; wait $!; echo "{self.name} ended with $?."
            trap '' TERM; kill 0; rm {entry}; ip netns delete {self.name}"""
        with (STATE / "logs" / f"{self.name}.log").open("a") as log:
            subprocess.Popen(
                ["bash", "-c", script], stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
            )

    def mounts(self, root: str) -> list[list[str]]:
        for part in "root", "changes/etc", "work":
            (self.folder / part).mkdir(parents=True, exist_ok=True)
        layers = f"lowerdir={self.image.files},upperdir={self.folder}/changes,workdir={self.folder}/work"
        steps = [
            ["hostname", self.name],
            ["mount", "-t", "overlay", "-o", layers, "overlay", root],
            ["mount", "-t", "tmpfs", "-o", f"size={self.spec.get('shm_size', '64m')}", "shm", f"{root}/dev/shm"],
        ]
        for volume in self.spec.get("volumes", []):
            mode = "-r" if volume.get("read_only") else "-w"
            steps.append(["mount", "--mkdir", mode, "--bind", self.volume(volume), root + volume["target"]])
        return steps + [["mount", "-o", "remount,bind,ro", root]] * self.spec.get("read_only", False)

    def volume(self, volume: dict[str, Any]) -> str:
        """A new volume takes its content and owner from the image that first mounts it, as under Docker."""
        folder, seed = STATE / "volumes" / volume["source"], STATE / "seeds" / volume["source"]
        inside = Path(self.image.files + volume["target"])
        if not folder.exists():
            folder.mkdir(parents=True)
            if inside.exists():
                subprocess.run(["cp", "-aT", inside, folder], check=True)
            if seed.exists():
                subprocess.run(["cp", "-RT", seed, folder], check=True)
                subprocess.run(["chown", "-R", "--reference", folder, folder], check=True)
        return str(folder)

    def as_user(self, command: list[str]) -> list[str]:
        limits = [f"--bounding-set=-{capability.lower()}" for capability in self.spec.get("cap_drop", [])]
        limits += ["--no-new-privs"] * ("no-new-privileges:true" in self.spec.get("security_opt", []))
        return images.as_user(self.image, limits, command)

    def inside(self, command: list[str]) -> list[str]:
        return ["nsenter", "--target", str(self.pid()), "--all", "--root", "--wd", *self.as_user(command)]

    def await_health(self, patience: float) -> None:
        check = self.spec["healthcheck"]
        kind, *test = check["test"]
        interval = seconds(check["interval"])
        end = time.monotonic() + min(patience, seconds(check["start_period"]) + check["retries"] * interval)
        command = ["timeout", str(seconds(check["timeout"])), *(test if kind == "CMD" else ["sh", "-c", *test])]
        while subprocess.run(self.inside(command), check=False, capture_output=True).returncode != 0:
            time.sleep(1)
            if not self.pid() or time.monotonic() > end:
                raise SystemExit(f"{self.name} {'is unhealthy' if self.pid() else 'has ended'}.")

    def signal(self, name: str) -> None:
        if pid := self.pid():
            os.kill(pid, signal.Signals[name])

    def await_stop(self) -> None:
        """An engine would kill one that outstays its grace period. Here that is a failure."""
        end = time.monotonic() + seconds(self.spec["stop_grace_period"])
        while self.pid():
            if time.monotonic() > end:
                raise SystemExit(f"{self.name} did not stop within {self.spec['stop_grace_period']}.")
            time.sleep(0.1)
        self.await_removal_from_network()

    def await_removal_from_network(self) -> None:
        while Path("/run/netns", self.name).exists():
            time.sleep(0.1)

    def remove(self) -> None:
        shutil.rmtree(self.folder)
        (STATE / "logs" / f"{self.name}.log").unlink()
