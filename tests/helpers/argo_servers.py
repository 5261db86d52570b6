"""A real Argo CD with our plugin: the controller, the repo-server, plugin servers and Redis, on a control plane.

The controller binds its metrics port to every address, and has no flag against that. So all of it runs in a network
namespace that has loopback alone.
"""

import ctypes
import fcntl
import json
import os
import socket
import struct
from contextlib import contextmanager

from controlplane import LOOPBACK, ControlPlane, free_ports
from support import commit_all, unavailable
from workbench import home, lay

APPLICATIONS = "/apis/argoproj.io/v1alpha1/namespaces/argocd/applications"
_REFRESH = "argocd.argoproj.io/refresh"
_CLONE_NEWNET = 0x40000000
_SIOCSIFFLAGS, _IFF_UP = 0x8914, 1


@contextmanager
def loopback_only():
    """Moves this thread, and so the processes that it starts, into a new network namespace."""
    libc = ctypes.CDLL(None)
    if not hasattr(libc, "unshare"):
        unavailable("needs Linux's network namespaces")
    with open("/proc/thread-self/ns/net") as original:
        if libc.unshare(_CLONE_NEWNET):
            unavailable("needs the right to make a network namespace: run the tests as root")
        try:
            with socket.socket() as control:
                fcntl.ioctl(control, _SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", _IFF_UP))
            yield
        finally:
            assert libc.setns(original.fileno(), _CLONE_NEWNET) == 0


def open_crd(group, kind, version):
    """A CRD that keeps every field."""
    plural = f"{kind.lower()}s"
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    spec = {
        "group": group,
        "scope": "Namespaced",
        "names": {"kind": kind, "plural": plural},
        "versions": [{"name": version, "served": True, "storage": True, "schema": schema}],
    }
    metadata = {"name": f"{plural}.{group}"}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": metadata,
        "spec": spec,
    }


class ArgoCD(ControlPlane):
    """Start it inside `loopback_only`. Each of `plugins`, the text of a plugin.yaml, gets a plugin server."""

    def __init__(self, *plugins):
        self._plugins = plugins

    def commit(self, repository):
        """Commits all that is in a directory, and returns its URL."""
        commit_all(repository, self._env)
        return repository.as_uri()

    def sync(self, name, source):
        """Creates an Application for the namespace `name`, and returns its errors, or "" once it has synced."""
        self.create("/api/v1/namespaces", {"metadata": {"name": name}})
        spec = {
            "project": "default",
            "destination": {"server": "https://kubernetes.default.svc", "namespace": name},
            "source": source,
            "syncPolicy": {"automated": {}},
        }
        application = {"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": {"name": name}}
        self.create(APPLICATIONS, {**application, "spec": spec})
        self._await(lambda: self._errors(name) is not None, f"the Application {name}")
        return self._errors(name)

    def refresh(self, name, until):
        """Has Argo CD look at the repository now, and waits for the result."""
        self.request("PATCH", f"{APPLICATIONS}/{name}", {"metadata": {"annotations": {_REFRESH: "normal"}}})
        self._await(until, f"the refresh of {name}")

    def config_maps(self, namespace):
        found = self.request("GET", f"/api/v1/namespaces/{namespace}/configmaps")["items"]
        return {item["metadata"]["name"]: item for item in found}

    def _errors(self, name):
        """None until Argo CD has synced the Application or given up."""
        status = self.request("GET", f"{APPLICATIONS}/{name}").get("status", {})
        if status.get("conditions"):
            return "\n".join(condition["message"] for condition in status["conditions"])
        return "" if status.get("sync", {}).get("status") == "Synced" else None

    def _install(self):
        crds = [open_crd("argoproj.io", kind, "v1alpha1") for kind in ("Application", "ApplicationSet", "AppProject")]
        self.apply("".join(json.dumps(crd) for crd in crds))
        self.kubectl("wait", "--for=condition=Established", "crd", "--all")
        self.add_namespace("argocd")
        settings = """
            apiVersion: v1
            kind: List
            items:
              - apiVersion: v1
                kind: ConfigMap
                metadata: {name: argocd-cm, labels: {app.kubernetes.io/part-of: argocd}}
              - apiVersion: v1
                kind: Secret
                metadata: {name: argocd-secret, labels: {app.kubernetes.io/part-of: argocd}}
                stringData: {server.secretkey: test}
              - apiVersion: argoproj.io/v1alpha1
                kind: AppProject
                metadata: {name: default}
                spec:
                  sourceRepos: ['*']
                  destinations: [{server: '*', namespace: '*'}]
                  clusterResourceWhitelist: [{group: '*', kind: '*'}]
        """
        self.apply(settings, "--namespace=argocd")

    def _start(self):
        super()._start()
        self._install()
        paths = {
            "ARGOCD_PLUGINSOCKFILEPATH": self.directory / "sockets",
            "ARGOCD_GNUPGHOME": self.directory / "gpg",
            "ARGOCD_TLS_DATA_PATH": self.directory / "tls",
            "ARGOCD_SSH_DATA_PATH": self.directory / "ssh",
            "TMPDIR": self.directory / "tmp",
        }
        for path in paths.values():
            path.mkdir()
        self._env = home(self.directory, "helm3", **paths, ARGOCD_GPG_ENABLED="false", NO_PROXY="*", no_proxy="*")
        redis, server, server_metrics, controller_metrics = free_ports(4)
        self._run("redis-server", "--bind", LOOPBACK, "--port", str(redis), "--save", "")
        for number, plugin in enumerate(self._plugins):
            own = lay(self.directory / f"sidecar-{number}", {"plugin.yaml": plugin})
            self._run_part("cmp-server", f"--config-dir-path={own}", ARGOCD_CMP_WORKDIR=str(own))
        self._run_part(
            "repo-server",
            f"--address={LOOPBACK}",
            f"--port={server}",
            f"--metrics-address={LOOPBACK}",
            f"--metrics-port={server_metrics}",
            f"--redis={LOOPBACK}:{redis}",
        )
        self._await(lambda: len(os.listdir(self.directory / "sockets")) == len(self._plugins), "the plugin servers")
        self._await(lambda: _is_listening(server) and _is_listening(redis), "the repo-server and Redis")
        self._run_part(
            "application-controller",
            "--namespace=argocd",
            f"--kubeconfig={self.kubeconfig}",
            f"--repo-server={LOOPBACK}:{server}",
            f"--commit-server={LOOPBACK}:1",  # never used
            f"--redis={LOOPBACK}:{redis}",
            f"--metrics-port={controller_metrics}",
            # With these, the destination "in-cluster" is the kubeconfig's server.
            ARGOCD_FAKE_IN_CLUSTER="true",
            KUBECONFIG=str(self.kubeconfig),
        )

    def _run_part(self, part, *flags, **settings):
        """One program is all of Argo CD's servers."""
        usual, self.env = self.env, {**self._env, "ARGOCD_BINARY_NAME": f"argocd-{part}", **settings}
        self._run("argocd", *flags)
        self.env = usual
        # The next part must not write to the same log.
        (self.directory / "argocd.log").rename(self.directory / f"{part}-{len(os.listdir(self.directory))}.log")


def _is_listening(port):
    with socket.socket() as client:
        return client.connect_ex((LOOPBACK, port)) == 0
