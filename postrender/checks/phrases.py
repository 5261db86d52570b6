"""Parts of sentences that the rules' messages share."""

from collections.abc import Iterable

from postrender.errors import first_few
from postrender.kube.webhooks.admission import Assumption

_MOST_LISTED = 3


def assuming(assumptions: Iterable[Assumption]) -> str:
    """The end of a message that names what was assumed, or "" if nothing was."""
    texts = [assumption.value for assumption in dict.fromkeys(assumptions)]
    if not texts:
        return ""
    return f"; this assumes {' and '.join(texts)}"


def listing(names: Iterable[object]) -> str:
    """The distinct names, as in "a, b, c and 2 more"."""
    distinct = list(dict.fromkeys(str(name) for name in names))
    return first_few(distinct, _MOST_LISTED)
