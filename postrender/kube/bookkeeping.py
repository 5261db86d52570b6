"""The annotations that Helm and kustomize keep on a resource for their own use. Each entry is the start of a key."""

# Without these, Helm loses hooks and file names, and kustomize loses hash suffixes and references.
BOOKKEEPING = (
    "helm.sh/hook",
    "helm.sh/resource-policy",
    "meta.helm.sh/",
    "postrenderer.helm.sh/",
    "config.kubernetes.io/",
    "internal.config.kubernetes.io/",
    "config.k8s.io/",
    "internal.config.k8s.io/",
    "kustomize.config.k8s.io/",
)
# The part that a host adds on the way in and takes off on the way out, so that a profile's author never sees it.
TRACKING = (
    "postrenderer.helm.sh/",
    "config.kubernetes.io/index",
    "config.kubernetes.io/path",
    "internal.config.kubernetes.io/",
    "config.k8s.io/id",
    "internal.config.k8s.io/",
    "kustomize.config.k8s.io/id",
)
HELM_FILENAME = "postrenderer.helm.sh/postrender-filename"


def is_bookkeeping(annotation: str) -> bool:
    return annotation.startswith(BOOKKEEPING)
