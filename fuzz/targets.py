"""What the fuzzer checks. Each target takes bytes, and may raise nothing but postrender.Error."""

import random
import warnings
import zlib

from styled import random_edit

import postrender
from postrender.data import paths
from postrender.data.values import same
from postrender.edits.toleration_lists import add_tolerations
from postrender.kube import image_references, selectors, taints
from postrender.yamltext.edit import edit
from postrender.yamltext.parse import parse
from postrender.yamltext.skim import is_sound, skim_metadata, skim_type
from postrender.yamltext.split import decode, split

DATA = {"a": [{"b": "c", "a": {"b": 1}}, "c", None, [1]], "b": {"a": None, "c": "text"}}
POD = "{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {a: b}}, spec: {containers: [{name: c, image: a}]}}"


def splitter(content):
    """No byte is lost, however the stream arrives."""
    whole = _split_and_join([content])
    bytewise = _split_and_join([bytes([byte]) for byte in content])
    assert whole == bytewise
    assert whole == content or content.startswith((b"\xff\xfe", b"\xfe\xff"))


def skimmer(content):
    """The shortcut never disagrees with a full parse."""
    body = b"apiVersion: v1\nkind: A\nm" + content
    found = skim_type(body)
    try:
        data = parse(decode(body)).value
    except postrender.Error:
        assert not (found and is_sound(body))
        return
    assert found in (None, (data["apiVersion"], data["kind"]))
    assert not found or skim_metadata(body) in (None, data.get("metadata"))


def splicer(content):
    """Any document that parses can be edited, and a full parse of the result gives the edited data."""
    tree = parse(decode(content))
    if isinstance(tree.value, (dict, list)) and len(tree.spans) < 200 and len(repr(tree.value)) < 20_000:
        rng = random.Random(zlib.crc32(content))
        new = random_edit(rng, random_edit(rng, tree.value))
        try:
            text = edit(tree, new)
        except postrender.Error as error:
            raise AssertionError(error) from None
        assert same(parse(text).value, new)


def path(content):
    """A path to one place reads back from its own text."""
    field = paths.FieldPath(_text(content))
    field.places(DATA)
    if all(isinstance(segment, (str, int)) for segment in field.segments):
        assert paths.FieldPath(paths.format_path(field.segments)).segments == field.segments


def selector(content):
    """A selector that parses can be evaluated."""
    selectors.selects(selectors.parse_selector(_text(content)), {"a": "b", "c": "1"})


def toleration(content):
    """Adding a toleration to itself changes nothing."""
    entry = taints.toleration(taints.parse_short(_text(content)))
    assert add_tolerations([entry], [entry]) == [entry]


def image(content):
    """An image reference reads back from its own text."""
    parsed = image_references.parse_image(_text(content))
    assert image_references.parse_image(str(parsed)) == parsed


def profile(content):
    """No step crashes its transform, which the engine would report as an Error too."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            postrender.render(POD, "steps:\n- " + _text(content))
        except postrender.Error as error:
            assert "the transform raised" not in str(error)


def _split_and_join(chunks):
    return b"".join(piece.prefix + piece.body for piece in split(chunks))


def _text(content):
    return content.decode(errors="replace")


TARGETS = {
    target.__name__: target for target in (splitter, skimmer, splicer, path, selector, toleration, image, profile)
}
