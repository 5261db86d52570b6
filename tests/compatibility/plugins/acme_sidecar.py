from postrender.api import Resource, StepError, Transform, get_maps


class Sidecar(Transform):
    """Put an authenticating proxy in front of a pod's named port.

    Options:
        image: The proxy's image.
        port: The name of the container port to protect.

    Example:
        acme/sidecar: {image: "registry.example.com/proxy:1.4"}
        ---
        apiVersion: v1
        kind: Pod
        metadata: {name: web}
        spec:
          containers:
          - name: web
            ports: [{name: http, containerPort: 8080}]
    """

    subject = "no such port"

    image: str
    port: str = "http"

    def apply(self, resource: Resource) -> bool:
        found = False
        for pod in resource.pods():
            others = [container for container in pod.containers() if container.get("name") != "proxy"]
            ports = [port for other in others for port in get_maps(other, "ports") if port.get("name") == self.port]
            if not ports:
                continue
            if pod.spec.get("hostNetwork"):
                raise StepError("it is on the host network, where the proxy could be bypassed", "exclude it")
            upstream = f"--upstream=127.0.0.1:{ports[0]['containerPort']}"
            pod.spec["containers"] = [*others, {"name": "proxy", "image": self.image, "args": [upstream]}]
            found = True
        return found
