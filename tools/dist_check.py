"""Installs Grandline as a user would, from a wheel and from a git URL, and runs it with next to nothing writable.

The wheel is of the working tree, and the git URL of the last commit. Both get the locked dependencies,
so that kernels which this computer has compiled already serve them too.
"""

import contextlib
import json
import os
import re
import shutil
import stat
import subprocess
import sys
import tempfile
import time
import tomllib
import venv
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from simcore.jit.cache_folder import cache_folder

CHECKOUT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
PACKAGES = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
ON_WINDOWS = sys.platform == "win32"

COMPILING = "Compiling the game"
QUICKEST_TO_COMPILE = ("island", "fight", "Crocodile", "Bentham", "--exact", "--cards", "none", "--json")
LEGACY_CONSOLE = {"PYTHONIOENCODING": "cp437", "PYTHONUTF8": "0", "LC_ALL": "C"}
TRY_TO_WRITE = """
import pathlib, sys
try:
    pathlib.Path(sys.argv[1]).open("ab").close()
except PermissionError:
    print("refused")
"""

Word = str | Path


def require(holds: object, complaint: str) -> None:
    if not holds:
        sys.exit(f"dist-check failed: {complaint}")


def run(*command: Word, folder: Path = CHECKOUT, variables: Mapping[str, str] | None = None) -> tuple[str, str]:
    """Standard output and standard error of a command that must succeed."""
    done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, encoding="utf-8", errors="replace")
    require(done.returncode == 0, f"{' '.join(map(str, command))} ended with {done.returncode}.\n{done.stderr}")
    return done.stdout, done.stderr


@contextlib.contextmanager
def step(what: str) -> Iterator[None]:
    started = time.monotonic()
    yield
    print(f"ok  {what} ({time.monotonic() - started:.0f} s)", flush=True)


@dataclass(frozen=True)
class User:
    """Someone with a home and temporary files of their own, and none of our variables."""

    home: Path
    temp: Path

    def run(self, *command: Word, folder: Path, **more: str) -> tuple[str, str]:
        variables = {name: os.environ[name] for name in ("SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ}
        variables |= dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA"), str(self.home))
        variables |= dict.fromkeys(("TMPDIR", "TEMP"), str(self.temp)) | {"PATH": os.defpath} | more
        if ON_WINDOWS:  # which has no private temporary folder to fall back on
            variables["GRANDLINE_CACHE"] = str(self.cache)
        return run(*_without_privileges(), *command, folder=folder, variables=variables)

    @property
    def cache(self) -> Path:
        return self.temp / ("grandline" if ON_WINDOWS else f"grandline-{os.geteuid()}")


def _without_privileges() -> list[str]:
    """Root gives up its power to ignore permissions. Another user might not reach a Python in root's home."""
    if ON_WINDOWS or os.geteuid() != 0:
        return []
    setpriv = shutil.which("setpriv")
    require(setpriv, "root ignores permissions. Run this as another user, or install setpriv (util-linux).")
    return [str(setpriv), "--bounding-set=-all", "--inh-caps=-all"]


@dataclass(frozen=True)
class Installation:
    folder: Path

    @classmethod
    def of(cls, source: Word, folder: Path, pins: Path) -> "Installation":
        """With no bytecode, so that Python too would write into the package if it could."""
        venv.create(folder, symlinks=not ON_WINDOWS)
        made = cls(folder)
        run(*PIP, "--python", made.program("python"), "install", "--no-compile", "--constraint", pins, source)
        return made

    def program(self, name: str) -> Path:
        return self.folder / "Scripts" / f"{name}.exe" if ON_WINDOWS else self.folder / "bin" / name

    @property
    def library(self) -> Path:
        return next(self.folder.glob("[Ll]ib/**/site-packages"))


def contents(folder: Path) -> dict[Path, tuple[int, int]]:
    return {path: (found.st_size, found.st_mtime_ns) for path in folder.rglob("*") if (found := path.lstat())}


@contextlib.contextmanager
def read_only(folder: Path) -> Iterator[None]:
    """Also requires that nothing in it has changed by the end."""
    before = contents(folder)
    modes = {path: path.stat().st_mode for path in (folder, *before) if not path.is_symlink()}
    with contextlib.ExitStack() as undo:
        if ON_WINDOWS:  # where a folder's own read-only mark means nothing
            everyone = "*S-1-1-0"
            run("icacls", folder, "/deny", f"{everyone}:(OI)(CI)(WD,AD)")
            undo.callback(run, "icacls", folder, "/remove:d", everyone)
        else:
            for path, mode in modes.items():
                path.chmod(mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
                undo.callback(path.chmod, mode)
        yield
    require(contents(folder) == before, f"something was written into {folder}.")


def pinned_versions() -> str:
    """Without their hashes, since pip would then ask for one of the git URL too."""
    lock = (CHECKOUT / "requirements-dev.lock").read_text(encoding="utf-8")
    return "\n".join(re.findall(r"^(\w.*?) \\$", lock, re.MULTILINE))


def check_files(installed: Installation, sources: Sequence[str]) -> None:
    """Each file of each package, whether code, data or template, and the licence."""
    for package in PACKAGES:
        names = [Path(name).relative_to(Path(package).parent) for name in sources if name.startswith(f"{package}/")]
        missing = [str(name) for name in names if not (installed.library / name).is_file()]
        require(names and not missing, f"{package} was installed without {', '.join(missing) or 'any file'}.")
    require(any(installed.library.glob("grandline-*.dist-info/licenses/LICENSE")), "the licence was not installed.")


def check_enforced(installed: Installation, user: User) -> None:
    """The same trial succeeds among the temporary files, so it can tell the two apart."""
    package = installed.library / "simcore"
    refused = {package / "new": True, package / "__init__.py": True, user.home / "new": True, user.temp / "new": False}
    for path, expected in refused.items():
        said, _ = user.run(installed.program("python"), "-c", TRY_TO_WRITE, path, folder=user.temp)
        require(("refused" in said) == expected, f"{path} should {'not ' * expected}be writable.")


def check_cache(installed: Installation, user: User) -> None:
    """From a folder that is read-only too."""
    command = installed.program("simulate"), *QUICKEST_TO_COMPILE
    first, second = (user.run(*command, folder=installed.library) for _ in range(2))
    require(COMPILING in first[1], "the first run did not compile, so it found a cache that is not its own.")
    require(second == (first[0], ""), f"the second run should give the same answer, and say nothing else.\n{second[1]}")
    require(any(user.cache.glob("*.kernel")), f"no kernel was kept in {user.cache}.")
    require(ON_WINDOWS or stat.S_IMODE(user.cache.stat().st_mode) == stat.S_IRWXU, f"{user.cache} is not private.")


def lend_kernels(user: User) -> None:
    """A kernel is named by its sources, so one that does not fit is merely not used."""
    for kernel in cache_folder().glob("*.kernel"):
        with contextlib.suppress(FileNotFoundError):  # another run has just tidied it away
            shutil.copy(kernel, user.cache)


def check_report(installed: Installation, user: User, folder: Path, out: Path | None = None, **variables: str) -> None:
    simulate, to_out = installed.program("simulate"), ("--out", out) if out else ()
    version, _ = user.run(simulate, "--version", folder=folder)
    require(PROJECT["project"]["version"] in version.split(), f"--version says {version}")
    answer, notices = user.run(simulate, "report", "--quick", *to_out, folder=folder, **variables)
    waits = COMPILING, "The bots are practising"  # for a fuller bag, which the tracker tries
    require(all(line.startswith(waits) for line in notices.splitlines()), f"the report was not quiet.\n{notices}")
    (results,) = [out] if out else (folder / "results").iterdir()
    endings = {path.suffix for path in results.rglob("*") if path.stat().st_size}
    require(endings >= {".html", ".xlsx", ".csv", ".png", ".svg", ".json"}, f"the report wrote only {sorted(endings)}.")
    require(ON_WINDOWS or any(user.cache.glob("matplotlib/fontlist*")), "the list of fonts was not kept.")
    require(results.name in answer, f"the report does not say where it is.\n{answer}")
    document = json.loads((results / "data" / "report.json").read_text(encoding="utf-8"))
    require(document["headlines"] and not document["partial"], "the report is unfinished.")


def git(*words: str) -> list[str]:
    return [word for word in re.split("[\0\n]", run("git", *words)[0]) if word]


def check(scratch: Path) -> None:
    user, pins = User(scratch / "home", scratch / "temp"), scratch / "pins.txt"
    user.home.mkdir()
    user.temp.mkdir(stat.S_IRWXU)
    pins.write_text(pinned_versions(), encoding="utf-8")

    with step("a wheel builds, and installs with all its files"):
        run(*PIP, "wheel", "--no-deps", "--wheel-dir", scratch, CHECKOUT)
        from_wheel = Installation.of(next(scratch.glob("grandline-*.whl")), scratch / "from wheel", pins)
        in_tree = git("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        check_files(from_wheel, [name for name in in_tree if (CHECKOUT / name).exists()])
    with step("a git URL installs with all its files"):
        (commit,) = git("rev-parse", "HEAD")
        from_git = Installation.of(f"git+{CHECKOUT.as_uri()}@{commit}", scratch / "from git", pins)
        check_files(from_git, git("ls-tree", "-z", "-r", "--name-only", commit))

    with read_only(user.home), read_only(from_wheel.folder), read_only(from_git.folder):
        with step("the packages and the home folder refuse to be written to"):
            check_enforced(from_wheel, user)
            check_enforced(from_git, user)
        with step("a kernel is compiled once, and kept in a private temporary folder"):
            check_cache(from_wheel, user)
        lend_kernels(user)
        with step("the wheel's quick report, from a folder with an awkward name"):
            (folder := scratch / "Zoë's cards ルフィ").mkdir()
            check_report(from_wheel, user, folder)
        with step("the git URL's quick report, from the home folder with --out, on a legacy console"):
            check_report(from_git, user, user.home, scratch / "elsewhere", **LEGACY_CONSOLE)
    print("ok  nothing was written into the packages or the home folder")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="grandline-dist-") as name:
        check(Path(name).resolve())
