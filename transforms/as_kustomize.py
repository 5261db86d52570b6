from collections.abc import Mapping, Sequence

from postrender.api import Options, RawValue, Resource, Transform, ensure_map
from postrender.edits.kustomize import kustomize_fields
from postrender.edits.kustomize.kustomize_merge import apply_as_kustomize, check_patch


class Image(Options):
    """An entry of a kustomization's `images`.

    Options:
        name: A regular expression for the whole name, as it is written in the manifests.
        newName: The name that replaces it.
        newTag: The new tag. The old digest goes.
        digest: The new digest. The old tag goes.
    """

    name: str
    new_name: str = ""
    new_tag: str = ""
    digest: str = ""


class AsKustomize(Transform):
    """Make one of kustomize's edits with kustomize's very result, where other transforms would differ.

    `postrender import` writes it; docs/importing.md lists the differences. References follow a new name or namespace
    only in a later followRenames step. A second run adds a prefix or suffix again.

    Options:
        patch: A strategic merge patch. Its entries go first in a list that merges, and it replaces the lists of a
            custom resource. A kind or name in it is set, and selects nothing.
        images: Replacements for the images of containers, init containers and image volumes.
        namespace: The namespace, also of custom kinds that have none. It is the new name of each Namespace.
        namePrefix: Text to put before each name, but those of Namespaces, CRDs and APIServices.
        nameSuffix: Text to put after those names.
        templateLabels: Labels for objects, and for their templates of pods, jobs and volume claims.
        commonLabels: As templateLabels, and for selectors too.

    Example:
        asKustomize: {commonLabels: {team: shop}}
        ---
        apiVersion: v1
        kind: Service
        metadata:
          name: web
        spec:
          selector:
            app: web
    """

    needs_one = ("patch", "images", "namespace", "namePrefix", "nameSuffix", "templateLabels", "commonLabels")
    miss_reason = "none of the images, or a name that kustomize keeps"

    patch: RawValue = None
    images: Sequence[Image] = ()
    namespace: str = ""
    name_prefix: str = ""
    name_suffix: str = ""
    template_labels: Mapping[str, str] = {}
    common_labels: Mapping[str, str] = {}

    def validate(self) -> None:
        if self.patch is not None:
            check_patch(self.patch)

    def apply(self, resource: Resource) -> bool:
        if self.patch is not None:
            apply_as_kustomize(resource, self.patch)
        elif self.namespace:
            kustomize_fields.set_namespace(resource, self.namespace)
        elif self.template_labels:
            kustomize_fields.set_labels(resource, self.template_labels, kustomize_fields.TEMPLATE_LABELS)
        elif self.common_labels:
            places = [*kustomize_fields.TEMPLATE_LABELS, *kustomize_fields.SELECTOR_LABELS]
            kustomize_fields.set_labels(resource, self.common_labels, places)
        elif self.images:
            found = [
                kustomize_fields.set_image(resource, image.name, image.new_name, image.new_tag, image.digest)
                for image in self.images
            ]
            return any(found)
        elif resource.kind in kustomize_fields.UNPREFIXED_KINDS:
            return False
        else:
            ensure_map(resource.data, "metadata")["name"] = self.name_prefix + resource.name + self.name_suffix
        return True
