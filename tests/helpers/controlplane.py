"""A real Kubernetes control plane on loopback ports, with fake nodes in place of kubelets.

    with ControlPlane() as cluster:
        cluster.kubectl("apply", "--dry-run=server", "-f", "-", stdin=manifests)

Pods are bound to nodes but never start. To keep all traffic on loopback, give a webhook either a 127.0.0.1 URL or a
Service that does not exist, create no APIService, and give nodes no addresses.
"""

import json
import secrets
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from http import HTTPStatus
from http.client import HTTPSConnection
from pathlib import Path

from support import call, environment, tool

LOOPBACK = "127.0.0.1"
CONTROLLERS = "daemonset,deployment,replicaset,statefulset,job,disruption,serviceaccount,garbagecollector,namespace"
_IDLE_SECONDS = 30
# Runs a server until its own stdin closes, which also happens when the tests are killed.
_TETHER = """
import subprocess, sys
server = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
try:
    sys.stdin.read()
finally:
    server.kill()
    server.wait()
"""


def eventually(condition, what, seconds=60):
    """Polls until `condition()` gives something true, and returns that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return result


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server((LOOPBACK, 0))).getsockname()[1] for _ in range(count)]


class ControlPlane:
    """etcd, kube-apiserver, kube-controller-manager and kube-scheduler. `env` points kubectl and Helm at them."""

    def __enter__(self):
        with ExitStack() as self._stack:
            self.directory = Path(self._stack.enter_context(tempfile.TemporaryDirectory(prefix="controlplane-")))
            self.certificate, self.key = self.directory / "tls.crt", self.directory / "tls.key"
            self.kubeconfig = self.directory / "kubeconfig"
            self.env = environment(KUBECONFIG=self.kubeconfig, HOME=self.directory, NO_PROXY="*", no_proxy="*")
            self._start()
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, *error):
        self._stack.close()

    def kubectl(self, *words, stdin="", status=0):
        return call(tool("kubectl"), "--kubeconfig", self.kubeconfig, *words, stdin=stdin, env=self.env, status=status)

    def apply(self, text, *words, status=0):
        return self.kubectl("apply", "-f", "-", *words, stdin=text, status=status)

    def request(self, method, path, body=None):
        """Calls the API without the cost of starting kubectl. Returns the answer, which on a refusal is a Status."""
        sort = "application/merge-patch+json" if method == "PATCH" else "application/json"
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": sort}
        data = None if body is None else json.dumps(body).encode()
        return json.loads(self._exchange(method, path, data, headers)[1])

    def _exchange(self, method, path, data, headers):
        """Keeps the connection, since a handshake costs more than most requests. The server closes an idle one."""
        if self._connection.sock and time.monotonic() - self._last_use > _IDLE_SECONDS:
            self._connection.close()
        self._last_use = time.monotonic()
        try:
            self._connection.request(method, path, data, headers)
            with self._connection.getresponse() as answer:
                return answer.status, answer.read()
        except BaseException:
            self._connection.close()
            raise

    def create(self, path, body):
        answer = self.request("POST", path, body)
        assert answer["kind"] != "Status", answer["message"]
        return answer

    def add_namespace(self, name, labels=None):
        """Returns once pods can be created there."""
        self.create("/api/v1/namespaces", {"metadata": {"name": name, "labels": labels}})
        self._await_account(name)
        return name

    def add_node(self, name, taints=()):
        room = {"cpu": "8", "memory": "32Gi", "pods": "110"}
        status = {"capacity": room, "conditions": [{"type": "Ready", "status": "True"}]}
        metadata = {"name": name, "labels": {"kubernetes.io/os": "linux", "kubernetes.io/hostname": name}}
        self.create("/api/v1/nodes", {"metadata": metadata, "spec": {"taints": list(taints)}, "status": status})

    def _start(self):
        client, peer, secure = free_ports(3)
        clients, peers, self.url = (
            f"http://{LOOPBACK}:{client}",
            f"http://{LOOPBACK}:{peer}",
            f"https://{LOOPBACK}:{secure}",
        )
        self._write_credentials()
        trust = ssl.create_default_context(cafile=self.certificate)
        self._connection = HTTPSConnection(LOOPBACK, secure, timeout=60, context=trust)
        self._run(
            "etcd",
            f"--data-dir={self.directory / 'etcd'}",
            f"--listen-client-urls={clients}",
            f"--advertise-client-urls={clients}",
            f"--listen-peer-urls={peers}",
            f"--initial-advertise-peer-urls={peers}",
            f"--initial-cluster=default={peers}",
        )
        self._run(
            "kube-apiserver",
            f"--etcd-servers={clients}",
            f"--bind-address={LOOPBACK}",
            f"--advertise-address={LOOPBACK}",
            f"--secure-port={secure}",
            "--endpoint-reconciler-type=none",
            f"--tls-cert-file={self.certificate}",
            f"--tls-private-key-file={self.key}",
            f"--token-auth-file={self.directory / 'tokens.csv'}",
            f"--service-account-issuer={self.url}",
            f"--service-account-key-file={self.key}",
            f"--service-account-signing-key-file={self.key}",
            "--allow-privileged=true",
            "--disable-admission-plugins=TaintNodesByCondition",
            "--authorization-mode=RBAC",
            "--service-cluster-ip-range=10.0.0.0/24",
        )
        self._stack.callback(self._connection.close)
        self._await(self._is_ready, "the API server")
        common = (f"--kubeconfig={self.kubeconfig}", "--leader-elect=false", "--secure-port=0")
        self._run("kube-controller-manager", *common, f"--controllers={CONTROLLERS}")
        self._run("kube-scheduler", *common)
        self._await_account("default")

    def _write_credentials(self):
        subject = ("-subj", "/CN=test", "-addext", f"subjectAltName=IP:{LOOPBACK}")
        files = ("-keyout", self.key, "-out", self.certificate)
        call(tool("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "2", *subject, *files)
        self._token = secrets.token_hex(16)
        (self.directory / "tokens.csv").write_text(f"{self._token},admin,admin,system:masters\n")
        server = {"server": self.url, "certificate-authority": str(self.certificate)}
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "test", "cluster": server}],
            "users": [{"name": "test", "user": {"token": self._token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "current-context": "test",
        }
        self.kubeconfig.touch(mode=0o600)
        self.kubeconfig.write_text(json.dumps(config))

    def _run(self, name, *flags):
        command = [sys.executable, "-c", _TETHER, tool(name), *flags]
        log = self._stack.enter_context(open(self.directory / f"{name}.log", "wb"))  # noqa: SIM115
        # Leaving a Popen closes its stdin, and waits.
        self._stack.enter_context(
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=log, stderr=log, env=self.env)
        )

    def _is_ready(self):
        try:
            return self._exchange("GET", "/readyz", None, {})[0] == HTTPStatus.OK
        except OSError:
            return False

    def _await_account(self, namespace):
        path = f"/api/v1/namespaces/{namespace}/serviceaccounts/default"
        self._await(lambda: self.request("GET", path)["kind"] == "ServiceAccount", f"the namespace {namespace}")

    def _await(self, condition, what):
        try:
            eventually(condition, what, seconds=120)
        except AssertionError as error:
            logs = [f"{log.name}:\n{log.read_text(errors='replace')[-1500:]}" for log in self.directory.glob("*.log")]
            raise AssertionError("\n".join([str(error), *logs])) from None
