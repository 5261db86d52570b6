"""Runs the example in a transform's docstring, so that what the manual shows is what happens."""

from typing import NamedTuple

from postrender.diff.compare import Comparison
from postrender.diff.unified import hunks
from postrender.engine.document import read_documents
from postrender.engine.loader import Profile
from postrender.engine.run import Run
from postrender.errors import Error


class Example(NamedTuple):
    step: str
    input: str
    diff: list[str]
    messages: list[str]  # the warnings, and the error if it failed


def run_example(text: str) -> Example:
    """`text` is a step, a line `---`, and the input."""
    step, _, manifests = text.partition("\n---\n")
    diff: list[str] = []
    messages: list[str] = []
    try:
        profile = Profile()
        profile.add_step(step + "\n")
        run = Run(profile.close(), lambda message: messages.append(f"warning: {message}"))
        documents = run.documents(read_documents([f"{manifests}\n".encode()]))
        for difference in Comparison(documents, profile):
            diff.append(f"# {difference.resource}")
            lines = list(hunks(difference))[1:]  # without the first hunk's header
            # Line numbers would mean nothing to the reader, who does not see the input.
            diff += [" ..." if line.startswith("@@") else line for line in lines]
    except Error as error:
        messages.append(str(error))
    return Example(step, manifests, diff, messages)
