"""Builds an image's files from the last stage of its Dockerfile, and runs commands among them."""

import json
import os
import re
import shlex
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from string import Template

from network import STATE

CHECKOUT = Path(__file__).resolve().parents[2]
PROGRAMS = os.environ["REHEARSAL_PROGRAMS"]
# Every image has this machine's own system and JDK, read-only, in place of its distribution's.
SYSTEM = ["/usr/bin", "/usr/sbin", "/usr/lib", "/usr/lib64", "/usr/share", os.environ["JAVA_HOME"], PROGRAMS]
EMPTY_SYSTEM = """
mkdir -p etc dev/shm proc sys usr/local/bin var/lib var/cache
mkdir -m 1777 tmp
ln -s usr/bin usr/sbin usr/lib usr/lib64 .
cp -a /dev/null /dev/zero /dev/random /dev/urandom dev
ln -s /proc/self/fd dev/fd
for kept in /etc/alternatives /etc/ld.so.cache /etc/login.defs /etc/java* /etc/ssl/certs; do
  [ ! -e "$kept" ] || cp -a --parents "$kept" .
done
echo root:x:0:0::/root:/bin/sh >etc/passwd
echo root:x:0: >etc/group
"""


@dataclass
class Image:
    files: str
    environment: dict[str, str]
    user: str = "0:0"
    folder: str = "/"
    stop_signal: str = "SIGTERM"
    entrypoint: list[str] = field(default_factory=list)
    command: list[str] = field(default_factory=list)


def isolated(root: str, setup: list[list[str]], command: list[str]) -> list[str]:
    """The command line that makes `command` the first process of new namespaces, with `root` as its root."""
    steps = [*setup, ["mount", "-t", "proc", "proc", f"{root}/proc"], ["mount", "-rt", "sysfs", "sys", f"{root}/sys"]]
    steps += [["mount", "--mkdir", "-r", "--bind", path, root + path] for path in SYSTEM if os.path.exists(path)]
    script = "\n".join(shlex.join(step) for step in [*steps, ["exec", "chroot", root, *command]])
    return ["unshare", "--mount", "--pid", "--uts", "--ipc", "--kill-child", "sh", "-ec", script]


def as_user(image: Image, limits: list[str], command: list[str]) -> list[str]:
    user, group = image.user.split(":")
    variables = [f"{name}={value}" for name, value in image.environment.items()]
    identity = ["setpriv", "--reuid", user, "--regid", group, "--clear-groups", *limits]
    return [*identity, "env", "--ignore-environment", "--chdir", image.folder, *variables, *command]


def base(reference: str, files: Path) -> Image:
    """No registry is asked: each upstream image has a stand-in in the folder `bases`."""
    if reference != "scratch":
        name = reference.split(":")[0].split("/")[-1]
        return build(Path(__file__).with_name("bases") / f"{name}.Dockerfile", {}, files)
    files.mkdir(parents=True)
    subprocess.run(["sh", "-ec", EMPTY_SYSTEM], cwd=files, check=True)
    path = f"{os.environ['JAVA_HOME']}/bin:/usr/local/bin:/usr/sbin:/usr/bin"
    return Image(str(files), {"PATH": path, "LANG": "C.UTF-8"})


def build(dockerfile: Path, arguments: dict[str, str], files: Path) -> Image:
    text = re.sub(r"(?m)^#.*\n", "", dockerfile.read_text()).replace("\\\n", "")
    reference, *lines = filter(None, re.split(r"(?m)^FROM ", text)[-1].splitlines())
    image = base(reference, files)
    declared = {"PROGRAMS": PROGRAMS}
    for line in lines:
        instruction, rest = line.split(maxsplit=1)
        words = shlex.split(Template(rest).safe_substitute(declared | image.environment))
        match instruction:
            case "RUN":
                subprocess.run(isolated(image.files, [], as_user(image, [], ["sh", "-c", rest])), check=True)
            case "COPY":
                copy(words, image)
            case "ARG":
                declared[rest] = arguments.get(rest, "")
            case "ENV":
                image.environment.update(dict(word.split("=", 1) for word in words))
            case "USER":
                image.user = rest
            case "WORKDIR":
                image.folder = rest
            case "STOPSIGNAL":
                image.stop_signal = rest
            case "ENTRYPOINT":
                image.entrypoint, image.command = json.loads(rest), []
            case "CMD":
                image.command = json.loads(rest)
            case "EXPOSE":
                pass
            case _:
                raise SystemExit(f"The rehearsal does not know {instruction}, in {dockerfile}.")
    return image


def copy(words: list[str], image: Image) -> None:
    """What the first stage would have made is taken from the checkout's own build."""
    options = dict(word.split("=") for word in words if word.startswith("--"))
    *sources, destination = (word for word in words if not word.startswith("--"))
    for name in sources:
        source = CHECKOUT / (name.removeprefix("/src").lstrip("/") if "--from" in options else name)
        target = Path(image.files + destination, source.name if destination.endswith("/") and source.is_file() else "")
        target.parent.mkdir(parents=True, exist_ok=True)
        if name == "/certificates" and not source.exists():
            target.mkdir()
        else:
            subprocess.run(["cp", "-RT", source, target], check=True)
            subprocess.run(["chmod", "-R", options.get("--chmod", "a+rX"), target], check=True)


def provide(name: str, dockerfile: Path | str, arguments: dict[str, str]) -> Image:
    """Builds a service's image once in a rehearsal. A string names an upstream image."""
    files, record = STATE / "images" / name, STATE / "images" / f"{name}.json"
    if not record.exists():
        image = base(dockerfile, files) if isinstance(dockerfile, str) else build(dockerfile, arguments, files)
        record.write_text(json.dumps(vars(image)))
    return Image(**json.loads(record.read_text()))
