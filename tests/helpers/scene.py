"""One test's share of the cluster: a namespace, and the nodes and webhooks that must go away after it."""

import base64
import json
import ssl
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

from controlplane import LOOPBACK, eventually
from support import postrender

CONFIGURATIONS = "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations"
_numbers = count()


def predicted(manifests, *args):
    """The rule and the name of each finding."""
    done = postrender("check", "--format=json", *args, stdin=manifests, status=None)
    return [(finding["rule"], finding["name"]) for finding in json.loads(done.stdout)]


class Scene(ExitStack):
    def __init__(self, cluster):
        super().__init__()
        self.cluster = cluster
        self.namespace = self.add_namespace()

    def add_namespace(self, labels=None):
        name = self.cluster.add_namespace(f"scene-{next(_numbers)}", labels)
        self.callback(self.cluster.request, "DELETE", f"/api/v1/namespaces/{name}")
        return name

    def add_node(self, taints=()):
        self.cluster.add_node(self.namespace, taints)
        self.callback(self.cluster.request, "DELETE", f"/api/v1/nodes/{self.namespace}")
        return self.namespace

    def kubectl(self, *words, **options):
        return self.cluster.kubectl("-n", self.namespace, *words, **options)

    def apply(self, text, *words, status=0):
        return self.cluster.apply(text, "-n", self.namespace, *words, status=status)

    def path(self, plural, namespace=None):
        api = {"pods": "api/v1", "events": "api/v1", "jobs": "apis/batch/v1"}.get(plural, "apis/apps/v1")
        return f"/{api}/namespaces/{namespace or self.namespace}/{plural}"

    def list(self, plural):
        return self.cluster.request("GET", self.path(plural))["items"]

    def await_event(self, words):
        eventually(lambda: any(words in event["message"] for event in self.list("events")), f"the event {words!r}")

    def refusal(self, labels=None, namespace=None):
        """Why a new pod would not be admitted, or ""."""
        pod = {"metadata": {"name": "probe", "labels": labels}, "spec": {"containers": [{"name": "c", "image": "x"}]}}
        return self.cluster.request("POST", self.path("pods", namespace) + "?dryRun=All", pod).get("message", "")

    def own_configuration(self, name, probe_labels=None):
        """Removes a webhook configuration after the test, and waits until the API server has noticed."""
        self.callback(eventually, lambda: not self.refusal(probe_labels), "the webhook to go")
        self.callback(self.cluster.request, "DELETE", f"{CONFIGURATIONS}/{name}")

    def serve(self, allows):
        """Runs a webhook that answers with `allows(name, request)`. Returns a function from a name to an entry."""
        server = self.enter_context(_Server((LOOPBACK, 0), _Handler))
        server.allows = allows
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.cluster.certificate, self.cluster.key)
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        self.callback(server.shutdown)
        bundle = base64.b64encode(self.cluster.certificate.read_bytes()).decode()
        return lambda name: {
            "name": name,
            "clientConfig": {"url": f"https://{LOOPBACK}:{server.server_port}/{name}", "caBundle": bundle},
            "sideEffects": "None",
            "admissionReviewVersions": ["v1"],
            "timeoutSeconds": 30,
        }


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def server_bind(self):
        """Without the reverse lookup of its own address."""
        self.socket.bind(self.server_address)
        self.server_port = self.socket.getsockname()[1]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        review = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = review.pop("request")
        allowed = self.server.allows(self.path[1:].partition("?")[0], request)
        body = json.dumps({**review, "response": {"uid": request["uid"], "allowed": allowed}}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *words):
        pass
