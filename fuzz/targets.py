"""What the fuzzer checks. Each target takes bytes, and may raise nothing but postrender.Error."""

import random
import warnings
import zlib

from styled import random_edit

import postrender
from postrender.data import paths
from postrender.data.values import same
from postrender.kube import image_references, selectors, taints
from postrender.yamltext.edit import edit
from postrender.yamltext.parse import parse
from postrender.yamltext.skim import is_sound, skim_metadata, skim_type
from postrender.yamltext.split import decode, split

DATA = {"a": [{"b": "c", "a": {"b": 1}}, "c", None, [1]], "b": {"a": None, "c": "text"}}
POD = "{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {a: b}}, spec: {containers: [{name: c, image: a}]}}"


def splitter(content):
    """No byte is lost, however the stream arrives."""
    whole, bytewise = (
        b"".join(prefix + body for prefix, body, _ in split(chunks))
        for chunks in ([content], [content[at : at + 1] for at in range(len(content))])
    )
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
    field = paths.FieldPath(_text(content))
    field.places(DATA)
    if all(isinstance(segment, (str, int)) for segment in field.segments):
        assert paths.FieldPath(paths.spell(field.segments)).segments == field.segments


def selector(content):
    selectors.selects(selectors.parse_selector(_text(content)), {"a": "b", "c": "1"})


def toleration(content):
    entry = taints.toleration(taints.parse_short(_text(content)))
    assert taints.add_tolerations([entry], [entry]) == [entry]


def image(content):
    parsed = image_references.parse_image(_text(content))
    assert image_references.parse_image(str(parsed)) == parsed


def profile(content):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            postrender.render(POD, "steps:\n- " + _text(content))
        except postrender.Error as error:
            assert "transform broke" not in str(error)


def _text(content):
    return content.decode(errors="replace")


TARGETS = {
    target.__name__: target for target in (splitter, skimmer, splicer, path, selector, toleration, image, profile)
}
