"""What is known about a workload beyond its manifest: from components.yaml, and from the user's annotations."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

import yaml

from postrender.errors import StepError, suggest
from postrender.kube.annotation_values import listed_words
from postrender.kube.images.image_references import try_image
from postrender.kube.names import qualified_name

POD_NETWORK = "pod-network"
SERVICE_ADDRESSES = "service-addresses"
DNS = "dns"
NODES = "nodes"
LOAD_BALANCER = "load-balancer"
WEBHOOK_TUNNEL = "webhook-tunnel"
DELIVERY = "delivery"
API_SERVER = "api-server"
_USER_ROLES = (POD_NETWORK, SERVICE_ADDRESSES, DNS, NODES, LOAD_BALANCER, WEBHOOK_TUNNEL, DELIVERY)

# Some mirrors put the whole name into the last segment: quay.io_cilium_cilium, mirrored-coredns-coredns.
_FLATTENED = r"^(.*\.(io|com|aws)[-_]|mirrored-)"
_PLATFORM_SUFFIX = r"(-(amd64|arm64|arm|ppc64le|s390x|fips))+$"


@dataclass(frozen=True, eq=False)
class Component:
    """The head of components.yaml describes the fields."""

    name: str
    source: str = ""
    images: Sequence[str] = ()
    kind: str = ""
    config: str = ""
    provides: Sequence[str] = ()
    provides_if: Mapping[str, Mapping[str, Sequence[str]]] = field(default_factory=dict)
    installs_into: str = ""
    needs: Sequence[str] = ()
    dials_services: bool = False
    needs_on_new_nodes: Sequence[str] = ()
    writes: Sequence[str] = ()
    lifts: Sequence[str] = ()
    lifts_setting: str = ""
    drivers: Sequence[str] = ()
    provisions: Sequence[str] = ()
    makes: Sequence[str] = ()
    registers_webhooks: bool = False
    holds_data: bool = False
    is_bystander: bool = False
    is_declared: bool = False  # by the user's annotations


@dataclass(frozen=True)
class Catalogue:
    roles: Mapping[str, str]  # each with its name in a sentence
    components: Sequence[Component]
    by_image: Mapping[str, Component]
    start_up_taints: frozenset[str]
    issuing_kinds: frozenset[str]


@cache
def catalogue() -> Catalogue:
    table = yaml.load(files(__package__).joinpath("components.yaml").read_bytes(), yaml.CSafeLoader)
    components = [
        Component(**{re.sub("([A-Z])", r"_\1", key).lower(): value for key, value in entry.items()})
        for entry in table["components"]
    ]
    by_image = {image.replace("/", "-"): component for component in components for image in component.images}
    taints = frozenset(key for component in components for key in component.lifts)
    kinds = frozenset(kind for component in components for kind in component.makes)
    return Catalogue(table["roles"], components, by_image, taints, kinds)


@cache
def component_of(reference: str) -> Component | None:
    """Goes by the last segments of the image's name, the more of them the better."""
    image = try_image(reference)
    if image is None:
        return None
    *parents, last = image.path.split("/")
    last, is_flattened = re.subn(_FLATTENED, "", last.removeprefix("hardened-"))
    last = re.sub(_PLATFORM_SUFFIX, "", last).replace("_", "-")
    segments = last.split("-") if is_flattened else [*parents, last]
    names = ("-".join(segments[start:]) for start in range(len(segments)))
    return next(filter(None, map(catalogue().by_image.get, names)), None)


def declared_component(title: str, annotations: Mapping[str, str]) -> Component | None:
    """What the user states about a workload."""
    provides, needs, lifts = (
        listed_words(annotations, f"postrender.dev/{key}") for key in ("provides", "needs", "lifts")
    )
    for word in provides:
        if word not in _USER_ROLES:
            raise StepError(f"postrender.dev/provides has the unknown word {word!r}", suggest(word, _USER_ROLES))
    for word in needs:
        if word not in _USER_ROLES and not re.fullmatch(r"Service/[^/]+/[^/]+", word):
            hint = "write Service/NAMESPACE/NAME" if "/" in word else suggest(word, _USER_ROLES)
            raise StepError(f"postrender.dev/needs has the unknown word {word!r}", hint)
    for word in lifts:
        try:
            qualified_name(word)
        except StepError:
            hint = "write keys alone, without a value or an effect"
            raise StepError(f"postrender.dev/lifts has {word!r}, which is not a taint's key", hint) from None
    if not (provides or needs or lifts):
        return None
    dials_services = any(word.startswith("Service/") for word in needs)
    return Component(
        title, provides=provides, needs=needs, dials_services=dials_services, lifts=lifts, is_declared=True
    )
