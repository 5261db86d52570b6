"""Parts of manifests that a profile supplies, inline or as text. Their numbers and booleans keep their spelling."""

from typing import Annotated, Any

from postrender.config.nodes import ConfigNode
from postrender.config.options import Parsed
from postrender.config.reader import TreeConverter
from postrender.config.templates import UNRESOLVED, has_templates
from postrender.yamltext.embedded import EmbeddedTextError, trees
from postrender.yamltext.limits import TextError


def _raw_value(node: ConfigNode) -> Any:
    node = node.as_manifest()
    return UNRESOLVED if has_templates(node) else node.to_raw()


# As an option's type: a part of a manifest.
RawValue = Annotated[Any, Parsed(ConfigNode, _raw_value)]


def read_raw_values(content: str | bytes, what: str) -> list[Any]:
    """The raw value of each document in a YAML or JSON text that is not empty. `what` names the text in errors."""
    if isinstance(content, str):
        content = content.encode(errors="surrogatepass")
    try:
        return [
            TreeConverter(tree, what, is_manifest=True).convert(tree.root).to_raw()
            for _, tree, _ in trees(content)
            if tree.value is not None
        ]
    except TextError as error:
        raise EmbeddedTextError.from_text_error(error, what) from None
