"""What the graph is made of. An item comes up when each of its needs has a provider that is up."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto

from postrender.checks.manifest import Manifest
from postrender.data.access import Map

WEBHOOK_DEADLOCK = "webhook-deadlock"
BOOTSTRAP_TAINT = "bootstrap-taint"
COLD_START = "cold-start"


class Scenario(Enum):
    """The needs of a restart count in every scenario. Each of the others adds its own, and never another's."""

    RESTART = "after a restart"
    NEW_NODES = "on new nodes"
    REPAIR = "when the webhook's backend is broken"


class Cost(IntEnum):
    """How invasive an edit is, the least first."""

    EARLY_TOLERATION = auto()  # of a pod that is built to run before the node is ready
    SETTING = auto()
    EXEMPTION = auto()
    TOLERATION = auto()
    WIDER_POLICY = auto()
    BY_HAND = auto()


@dataclass(frozen=True)
class Remedy:
    """What takes a need away."""

    manifest: Manifest  # where the finding goes
    cost: Cost
    step: Map | None = None
    advice: str = ""  # where no step can do it


@dataclass(eq=False)
class Need:
    words: str  # between the waiter's title and the provider's; without providers, the rest of the sentence
    providers: Sequence["Item"]  # any one of them will do
    remedy: Remedy | None = None
    rule: str = COLD_START
    scenario: Scenario = Scenario.RESTART
    doubts: Sequence[str] = ()  # assumptions that make a finding a warning
    defaults: Sequence[str] = ()  # assumptions that are only named: the worst case, for want of an option
    key: Hashable = field(init=False)  # the same for all needs that one step takes away

    def __post_init__(self) -> None:
        self.key = repr(self.remedy.step) if self.remedy and self.remedy.step else id(self)


@dataclass(eq=False)
class Item:
    title: str = ""  # one without a title passes a need on, and shares a line of the chain with its waiter
    manifest: Manifest | None = None
    needs: list[Need] = field(default_factory=list)
