"""Tolerations."""

from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.formats import (
    LABEL_KEY,
    LABEL_VALUE,
)
from postrender.kube.validation.rule import (
    Problems,
    formatted,
    only_if,
    reads,
)


@reads("key", "operator", "value")
def operator_fits(toleration: Cursor) -> Problems:
    if not toleration["key"] and toleration["operator"].text != "Exists":
        yield toleration["operator"].wrong("must be Exists where there is no key")
    if toleration["value"] and toleration["operator"].text == "Exists":
        yield toleration["value"].wrong("must be empty for the operator Exists")


RULES = {
    "Toleration": [
        formatted("key", LABEL_KEY),
        formatted("value", LABEL_VALUE),
        only_if("tolerationSeconds", "effect", "NoExecute"),
        operator_fits,
    ],
}
