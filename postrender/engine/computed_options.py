"""The options of a step that are known only in a run, since they read the resource or call `find`."""

from collections.abc import Callable
from typing import Any

from postrender.config.expressions import stand_in_without_secrets
from postrender.config.nodes import ConfigNode
from postrender.config.templates import fill, templates_in
from postrender.engine.scope import StepScope
from postrender.engine.transform import Transform
from postrender.errors import Error, StepError
from postrender.kube.resource import Resource


class ComputedOptions:
    """Makes a step's transform. It notes in the step's statistics where the options hold any part of a Secret."""

    def __init__(
        self,
        node: ConfigNode,
        decode: Callable[[ConfigNode], Any],
        scope: StepScope,
        when_known: Callable[[Transform], None],
    ) -> None:
        """`when_known` is called with the transform if one serves all resources, as soon as it is made."""
        self._when_known = when_known
        self._node = node
        self._decode = decode
        self._scope = scope
        templates = list(templates_in(node, in_overrides=True))
        self.reads_resource = any(template.reads_resource for template in templates)
        self.reads_stream = any(template.reads_stream for template in templates)
        self._for_all: Transform | None = None

    def settle(self, no_resource: Resource) -> None:
        """Works out options that read only the stream. A failure waits for a resource that the step applies to."""
        if self.reads_resource:
            return
        try:
            self.transform_for(no_resource)
        except Error as error:
            if error.aborts_run:
                raise

    def transform_for(self, resource: Resource) -> Transform:
        if self.reads_resource:
            transform: Transform = self._decode(self._fill(resource))
            return transform
        if self._for_all is None:
            transform = self._decode(fill(self._node, resource))
            self._when_known(transform)
            self._for_all = transform
        return self._for_all

    def _fill(self, resource: Resource) -> ConfigNode:
        """The options for this resource. They hold nothing secret if they come out the same without the Secrets."""
        try:
            options = fill(self._node, resource)
        except StepError:
            raise  # an expression's own errors quote no data
        except Error as error:
            self._compare_without_secrets(resource, str(error))
            raise
        self._compare_without_secrets(resource, options.to_raw())
        return options

    def _compare_without_secrets(self, resource: Resource, outcome: Any) -> None:
        stand_in = stand_in_without_secrets(resource)
        if stand_in is None:
            return
        try:
            public_outcome = fill(self._node, stand_in).to_raw()
        except Error as error:
            public_outcome = str(error)
        if public_outcome != outcome:
            self._scope.expectation.stats.with_secret_options.add(resource.serial)
