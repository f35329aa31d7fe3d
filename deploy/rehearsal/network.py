"""The containers' network. The host routes every packet between them, so it can drop or hold back those of one link.

Run as a program, this sets the host up, and leaves behind a name server and a delay line.
"""

import fcntl
import os
import queue
import random
import socket
import struct
import subprocess
import threading
import time
from ipaddress import IPv4Address
from pathlib import Path

STATE = Path(os.environ["REHEARSAL"])
HOST = IPv4Address("10.87.0.1")
DELAYED = 100
DELAY_SECONDS = 0.1
# As long as Docker lets its answers be kept.
NAME_SECONDS = 600


def ip(*commands: str, within: str | None = None) -> None:
    options = ["-netns", within] if within else []
    subprocess.run(["ip", *options, "-batch", "-"], input="\n".join(commands), text=True, check=True)


def attach(container: str) -> IPv4Address:
    """Makes the container's namespace. Every start gets a new address, as it may under Docker."""
    counter = STATE / "addresses"
    number = int(counter.read_text()) + 1
    counter.write_text(str(number))
    address, cable = HOST + number, f"veth{number}"
    ip(
        f"netns add {container}",
        f"link add {cable} up type veth peer eth0 netns {container}",
        f"route add {address} dev {cable}",
    )
    ip(
        "link set lo up",
        "link set eth0 up",
        f"address add {address} peer {HOST} dev eth0",
        f"route add default via {HOST}",
        within=container,
    )
    return address


def disturb(how: str, one: IPv4Address, other: IPv4Address) -> None:
    """Cuts or delays both directions. A cut is silent: neither end is told."""
    action = {"cut": "blackhole", "delay": f"lookup {DELAYED}"}[how]
    for source, target in (one, other), (other, one):
        # Naming the cable lets through what comes back from the delay line.
        ip(f"rule add from {source} to {target} iif veth{int(source) - int(HOST)} priority {DELAYED} {action}")


def mend() -> None:
    ip(f"rule flush priority {DELAYED}")


def addresses(service: str) -> list[IPv4Address]:
    """A running container has a file there, named SERVICE@ADDRESS."""
    entries = (entry.split("@") for entry in os.listdir(STATE / "names"))
    return [IPv4Address(address) for name, address in entries if name == service]


def serve_names(server: socket.socket) -> None:
    """Answers as Docker does: with every running replica, in any order."""
    while True:
        query, client = server.recvfrom(512)
        end = query.index(0, 12)
        found = addresses(query[13:end].decode(errors="replace").lower())
        answers = random.sample(found, len(found)) if query[end + 1 : end + 3] == b"\0\1" else []
        header = query[:2] + struct.pack("!5H", 0x8180 if found else 0x8183, 1, len(answers), 0, 0)
        records = (struct.pack("!3HIH", 0xC00C, 1, 1, NAME_SECONDS, 4) + address.packed for address in answers)
        server.sendto(header + query[12 : end + 5] + b"".join(records), client)


def delay_packets(device: int) -> None:
    """Hands each packet back a little later. Not every kernel has netem, which would do this."""
    held: queue.SimpleQueue[tuple[float, bytes]] = queue.SimpleQueue()

    def release() -> None:
        while True:
            due, packet = held.get()
            time.sleep(max(0, due - time.monotonic()))
            os.write(device, packet)

    threading.Thread(target=release).start()
    while True:
        packet = os.read(device, 65536)
        held.put((time.monotonic() + DELAY_SECONDS, packet))


def main() -> None:
    (STATE / "addresses").write_text("0")
    (STATE / "names").mkdir()
    for setting, value in ("ip_forward", "1"), ("conf/all/rp_filter", "0"), ("conf/default/rp_filter", "0"):
        Path("/proc/sys/net/ipv4", setting).write_text(value)
    device = os.open("/dev/net/tun", os.O_RDWR)
    set_interface, bare_packets = 0x400454CA, 0x1001
    fcntl.ioctl(device, set_interface, struct.pack("16sH22x", b"delay", bare_packets))
    ip(
        f"address add {HOST}/32 dev lo",
        f"route add blackhole {HOST - 1}/16",
        "link set delay up",
        f"route add default dev delay table {DELAYED}",
    )
    server = socket.socket(type=socket.SOCK_DGRAM)
    server.bind((str(HOST), 53))
    if os.fork() == 0:
        threading.Thread(target=serve_names, args=[server]).start()
        delay_packets(device)


if __name__ == "__main__":
    main()
