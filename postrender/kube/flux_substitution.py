"""How a resource opts out of the substitution of variables in Flux's postBuild."""

from postrender.data.access import Map, peek

SUBSTITUTE = "kustomize.toolkit.fluxcd.io/substitute"


def disables_substitution(data: Map | None) -> bool:
    return any(peek(data, "metadata", field, SUBSTITUTE) == "disabled" for field in ("annotations", "labels"))
