"""What the tests share: the command, the real tools, and the optional ../shared directory."""

import json
import os
import subprocess
import sys
import warnings
from pathlib import Path

import pytest
from inprocess import can_run_in_process, run_in_process

from postrender import Error, render
from postrender.kube.resource import Resource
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
    """The path of a pinned program: helm3, helm4, kustomize, kubectl, helmfile, yq, etcd, argocd, tofu, flux..."""
    pattern = f"{name}/bin/helm" if name in ("helm3", "helm4") else f"*/bin/{name}"
    found = sorted((ROOT / ".tools").glob(pattern))
    if not found:
        unavailable("needs the real tools: run 'make test' with micromamba or conda on PATH")
    return found[0]


def unavailable(reason):
    """Skips the test, or fails it in CI."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def environment(**extra):
    """An environment with postrender on PATH, and with nothing that points at a cluster or a profile."""
    ambient = (
        "POSTRENDER_",
        "HELM_",
        "KUSTOMIZE_",
        "KUBE",
        "ARGOCD_",
        "TF_",
        "XDG_",
        "NO_COLOR",
        "PYTHONDONTWRITEBYTECODE",
    )
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ambient)}
    path = f"{POSTRENDER.parent}{os.pathsep}{kept.get('PATH', '')}"
    return {**kept, "PATH": path, "KUBECONFIG": os.devnull, **{name: str(value) for name, value in extra.items()}}


def call(*command, stdin="", env=None, cwd=None, status=0):
    """Runs a program and checks its exit status (unless None). Text passes with its line ends untouched."""
    words = [str(word) for word in command]
    env = env or environment()
    done = subprocess.run(words, input=_as_bytes(stdin), capture_output=True, env=env, cwd=cwd, timeout=120)
    return _checked(done, status)


def postrender(*args, stdin="", env=None, cwd=None, status=0, process=False):
    """Like `call`, for our command. It runs in this process, unless `process` or `env` calls for a real one."""
    env = env or environment()
    if process or not can_run_in_process(env):
        return call(POSTRENDER, *args, stdin=stdin, env=env, cwd=cwd, status=status)
    words = [str(word) for word in (POSTRENDER, *args)]
    return _checked(run_in_process(words, _as_bytes(stdin), env, cwd), status)


def outcome(text, profile):
    """The library's output and warnings, or "failed" and its error."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = render(text, profile, namespace="default")
        except Error as error:
            return "failed", str(error)
    return result, [str(warning.message) for warning in caught]


def _as_bytes(text):
    return text.encode() if isinstance(text, str) else text


def _checked(done, status):
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    assert status is None or done.returncode == status, f"exit {done.returncode}: {done.stderr or done.stdout}"
    return done


def read(text):
    """The data of each document, as Kubernetes reads it."""
    return read_all(text, "the text")


def text_of(objects):
    """A stream with one document for each object."""
    return "".join(f"---\n{json.dumps(data)}\n" for data in objects)


def resource_of(data):
    return Resource(data["apiVersion"], data["kind"], data)


def commit_all(directory, env=None):
    """Makes the directory a Git repository if it is none, commits all that is in it, and returns the commit's id."""
    author = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for words in (["init", "--initial-branch=main"], ["add", "--all"], [*author, "commit", "--message=All"]):
        call("git", *words, cwd=directory, env=env)
    return call("git", "rev-parse", "HEAD", cwd=directory, env=env).stdout.strip()
