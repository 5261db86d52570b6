"""What the fuzzer checks. Each target takes bytes, and may raise nothing but postrender.Error."""

import random
import re
import tempfile
import warnings
import zlib
from contextlib import contextmanager
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

import test_cel
import test_folded_lists
import test_head_edits
import test_plain_program
from styled import random_edit
from support import ROOT

import postrender
from postrender.checks.graph.components import component_of
from postrender.data import paths
from postrender.data.values import same
from postrender.edits.text_replacement import PatternReplacement, TextReplacement
from postrender.edits.toleration_lists import add_tolerations
from postrender.importer.profile_text import profile_text
from postrender.importer.refinement import check_steps, refine
from postrender.importer.source_file import read_draft
from postrender.importer.target_patterns import as_globs
from postrender.importer.trial import Trial
from postrender.io.reading import list_files, read_files
from postrender.kube import selectors, taints
from postrender.kube.cel.cel_evaluation import decide
from postrender.kube.images import image_references
from postrender.yamltext.edit import edit
from postrender.yamltext.embedded import read_all
from postrender.yamltext.parse import parse
from postrender.yamltext.skim import is_sound, skim_head, skim_type
from postrender.yamltext.split import decode, split

MANIFESTS = ROOT / "fuzz" / "import_manifests.yaml"
HEAD_STEPS = [{"labels": {"set": {"a": "new"}}}, {"annotations": {"remove": ["*"]}, "expect": "any"}]
FOLDED_STEPS = [{"tolerations": {"remove": ["old"], "add": ["new"]}}, {"fields": {"remove": ["spec.affinity"]}}]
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
    if found and (head := skim_head(body)):
        assert same(head.value["metadata"], data["metadata"])


def head_edit(content):
    """An edit of the metadata alone gives the text, the warnings and the error that it gives after a full parse."""
    test_head_edits.check_agreement("apiVersion: v1\nkind: A\nmetadata:\n" + _text(content), {"steps": HEAD_STEPS})


def folded_edit(content):
    """The same for an edit beside containers and volumes that stay text."""
    text = "apiVersion: v1\nkind: Pod\nspec:\n  containers:\n  - " + _text(content)
    found, expected, _ = test_folded_lists.both_outcomes(text, {"steps": FOLDED_STEPS})
    if "?" in text and expected[0] != "failed":  # a map with an explicit key is written anew, but for its folded lists
        assert same(read_all(found[0], "the output"), read_all(expected[0], "the output"))
        assert found[1] == expected[1]
    else:
        assert found == expected


def splicer(content):
    """Any document that parses can be edited, and a full parse of the result gives the edited data."""
    tree = parse(decode(content))
    if isinstance(tree.value, (dict, list)) and len(tree.spans) < 200 and len(repr(tree.value)) < 20_000:
        rng = random.Random(zlib.crc32(content))
        new = random_edit(rng, random_edit(rng, tree.value))
        with _never_failing():
            text = edit(tree, new)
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
            assert "the transform raised" not in str(error), error


def replace(content):
    """A second run changes nothing, and literal text is replaced as its escaped pattern is, and as by str.replace."""
    old, new, text = _three_parts(content)
    literal = _replaced_twice(TextReplacement(old, new), text)
    assert (literal is None) == (old not in text)
    if old not in new:
        assert literal in (None, text.replace(old, new))
    with _never_failing():
        assert literal == PatternReplacement(re.escape(old), new.replace("\\", "\\\\")).apply(text)


def replace_pattern(content):
    """A second run changes nothing."""
    old, new, text = _three_parts(content)
    _replaced_twice(PatternReplacement(old, new), text)


def importer(content):
    """The printed profile loads, and gives the same data whether or not the manifests were used to make it plainer."""
    with tempfile.TemporaryDirectory() as directory, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        (Path(directory) / "kustomization.yaml").write_bytes(content)
        draft = read_draft(directory, lambda note: None)
        trial = Trial(draft.variables, {})
        check_steps(draft, trial)
        if draft.variables.defaults:
            return
        literal = profile_text(draft)
        refine(draft, trial, list(read_files(list_files([str(MANIFESTS)]))))
        with _never_failing():
            outputs = [postrender.render(MANIFESTS.read_text(), text) for text in (literal, profile_text(draft))]
        assert same(*(read_all(output.encode(), "<output>") for output in outputs))


def import_target(content):
    """The globs for a target's regular expression select the names that it selects."""
    pattern, *names = _three_parts(content)
    globs = as_globs(pattern)
    if globs is None or not content.isascii() or re.fullmatch(r"[\w-]+(\.[\w-]+){2,}", pattern):  # a domain name
        return
    try:
        compiled = re.compile(pattern)
    except re.error:
        return  # such as [z-a], for which kustomize builds nothing
    for name in " ".join(names).split():
        assert any(fnmatchcase(name, glob) for glob in globs) == bool(compiled.fullmatch(name))


def component(content):
    """An image is the same component behind a mirror, and with any tag."""
    reference = _text(content)
    found = component_of(reference)
    name = image_references.parse_image(reference).path
    assert component_of(f"registry.example.com/{name}:v1") is found
    if found and (mirrored := image_references.try_image(f"mirror.example.com:5000/cache/{name}")):
        assert component_of(str(mirrored)) is found


def cel(content):
    """A decided condition has the result of Google's CEL, whatever an unknown field holds."""
    expression = _text(content)
    answer = decide(expression, test_cel.VARIABLES)
    if answer is None:
        return
    try:
        program = _google_cel().compile(expression, disable_check=True)
    except RuntimeError:
        return  # the API server would not have stored the webhook
    for more in ({}, {"other": "a"}):
        result = program.eval(data={"object": test_cel.KNOWN | more, "oldObject": None}).value()
        if "invalid regular expression" in str(result):
            return  # as above: Python knows patterns that RE2 does not
        assert result is answer, result


def expression(content):
    """A plain expression has the same result with and without Jinja2."""
    with _never_failing():
        for lenient in (True, False):
            test_plain_program.compare_expression(_text(content), lenient)


@cache
def _google_cel():
    from cel_expr_python.cel import NewEnv, Type
    from cel_expr_python.ext import ext_optional, ext_strings

    extensions = [ext_optional.ExtOptional(), ext_strings.ExtStrings()]
    return NewEnv(variables=dict.fromkeys(test_cel.VARIABLES, Type.DYN), extensions=extensions)


def _replaced_twice(replacement, text):
    result = replacement.apply(text)
    if result is not None:
        assert replacement.apply(result) in (None, result)
    return result


def _three_parts(content):
    """The first line, the second, and the rest."""
    return [*_text(content).split("\n", 2), "", ""][:3]


@contextmanager
def _never_failing():
    """Here even a postrender.Error is a finding."""
    try:
        yield
    except postrender.Error as error:
        raise AssertionError(error) from None


def _split_and_join(chunks):
    return b"".join(prefix + body for prefix, body, _ in split(chunks))


def _text(content):
    return content.decode(errors="replace")


TARGETS = {
    target.__name__: target
    for target in (
        *(splitter, skimmer, head_edit, folded_edit, splicer, path, selector, toleration, image, profile),
        *(replace, replace_pattern, importer, import_target, component, cel, expression),
    )
}
