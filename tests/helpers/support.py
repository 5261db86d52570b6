"""What the tests share: the command, the real tools, and the optional ../shared directory."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from postrender.yamltext.embedded import read_all

ROOT = Path(__file__).resolve().parents[2]
POSTRENDER = Path(sys.executable).parent / "postrender"
CORPUS = [
    "cert-manager.yaml",
    "cilium-1.13.18.yaml",
    "cilium-1.19.6.yaml",
    "ingress-nginx.yaml",
    "kube-prometheus-stack.yaml",
    "metallb.yaml",
]


def shared(path):
    """A file of the ../shared directory, which is no part of the repository."""
    found = ROOT.parent / "shared" / path
    if not found.exists():
        pytest.skip("needs the ../shared directory beside the checkout")
    return found


def corpus(name):
    return shared(f"corpus/{name}").read_text(encoding="utf-8")


def tool(name):
    """The path of a pinned program: helm3, helm4, kustomize, kubectl, helmfile, yq, etcd, kube-apiserver..."""
    pattern = f"{name}/bin/helm" if name in ("helm3", "helm4") else f"*/bin/{name}"
    found = sorted((ROOT / ".tools").glob(pattern))
    if not found:
        refuse = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        refuse("needs the real tools: run 'make test' with micromamba or conda on PATH")
    return found[0]


def environment(**extra):
    """An environment with postrender on PATH, and with nothing that points at a cluster or a profile."""
    ambient = ("POSTRENDER_", "HELM_", "KUSTOMIZE_", "KUBE", "XDG_", "NO_COLOR", "PYTHONDONTWRITEBYTECODE")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ambient)}
    path = f"{POSTRENDER.parent}{os.pathsep}{kept.get('PATH', '')}"
    return {**kept, "PATH": path, "KUBECONFIG": os.devnull, **{name: str(value) for name, value in extra.items()}}


def call(*command, stdin="", env=None, cwd=None, status=0):
    """Runs a program and checks its exit status (unless None). Text passes with its line ends untouched."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run(
        [str(word) for word in command], input=data, capture_output=True, env=env or environment(), cwd=cwd, timeout=120
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    assert status is None or done.returncode == status, f"exit {done.returncode}: {done.stderr or done.stdout}"
    return done


def postrender(*args, **options):
    return call(POSTRENDER, *args, **options)


def read(text):
    """The data of each document, as Kubernetes reads it."""
    return read_all(text, "the text")
