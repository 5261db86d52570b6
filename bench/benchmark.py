"""Prints the tables of docs/speed.md. Run it with `make bench`, on a machine that is otherwise idle."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import growth
import inputs
import peers

ROOT = Path(__file__).resolve().parent.parent
TABLES = {"peers": peers.compare, "growth": growth.scale, "directions": growth.directions, "jobs": growth.single_jobs}


def install(directory):
    """A plain install, as users have it. An editable one starts more slowly."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", directory], check=True)
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", "--python", directory / "bin/python"]
    subprocess.run([*pip, "install", ROOT], check=True, capture_output=True)
    return directory / "bin/postrender"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7, help="for the peers; the other tables take at most 3")
    parser.add_argument("--only", choices=TABLES)
    arguments = parser.parse_args()
    if not (peers.TOOLS / "yq").exists():
        raise SystemExit("The benchmark needs yq and kustomize: run 'make bench' with micromamba or conda on PATH.")
    print(f"Inputs: {'public charts' if inputs.CORPUS.is_dir() else 'generated'}. Rounds: {arguments.rounds}.\n")
    with tempfile.TemporaryDirectory() as directory:
        postrender = install(Path(directory) / "venv")
        for name, print_table in TABLES.items():
            if arguments.only in (None, name):
                rounds = arguments.rounds if name == "peers" else min(arguments.rounds, 3)
                print_table(postrender, Path(directory), rounds)


if __name__ == "__main__":
    main()
