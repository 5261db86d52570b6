"""The option type for parts of manifests, in which numbers and booleans keep their spelling."""

from typing import Annotated, Any

from postrender.config.nodes import ConfigNode
from postrender.config.options import Parsed
from postrender.yamltext.scalars import key_text


def _parse(item: ConfigNode) -> Any:
    # Imported here, so that a run whose steps take no draft does not load the table of types.
    from postrender.config.decode import OPEN
    from postrender.config.expressions import is_open
    from postrender.data.raw import RawScalar

    def draft(item: ConfigNode) -> Any:
        if isinstance(item.value, dict):
            return {key_text(inner.key.value): draft(inner) for inner in item.value.values()}
        if isinstance(item.value, list):
            return [draft(inner) for inner in item.value]
        return RawScalar(item.value, item.text) if isinstance(item.value, (bool, int, float)) else item.value

    return OPEN if is_open(item) else draft(item)


RawValue = Annotated[Any, Parsed(ConfigNode, _parse)]
