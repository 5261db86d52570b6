"""The code of each warning, with what it means and what to do. Profiles name them, so a code never goes away.

The first sentence of each is its summary. `postrender explain` and docs/warnings.md are made from this.
"""

CODES = {
    "unknown-field": """
        The run wrote a field that the kind does not have.
        The API server refuses it, or drops it without a word. Fix the spelling. If the field comes from a newer
        Kubernetes than this postrender knows, ignore the warning.
    """,
    "invalid-field": """
        The run made a resource that the API server refuses.
        A value has the wrong type or format, lacks the field that goes with it, or conflicts with another. Only the
        finished resource is judged, so a later step may complete an earlier one.
    """,
    "default-left-out": """
        A default was not filled in, because the API server would refuse the result.
        Set the value with 'merge', together with what it conflicts with, or exclude the resource.
    """,
    "dangling-reference": """
        A resource names another that the run renamed, moved or dropped.
        Use 'rename' or 'namespace', which update references, or edit the reference in a later step. If the other
        resource is installed by other means, ignore the warning.
    """,
    "duplicate-identity": """
        The run gave two resources the same kind, namespace and name, or --output-dir wrote two such.
        Only one of them would remain in the cluster. Narrow the step, or drop one.
    """,
    "leftover": """
        An old namespace, name, label or registry still stands in a place whose meaning is not known.
        Look at that place. If it must change, set the chart's own value, or edit it with 'replace' or 'fields' in a
        later step.
    """,
    "system-namespace": """
        A resource was moved out of kube-system, although the stream's workloads ran elsewhere.
        The chart put it there on purpose, such as a Service for the cluster's DNS or a Role for leader election.
        Exclude it from the step, or check what relies on it.
    """,
    "immutable-selector": """
        The selector of a workload changes.
        The API server refuses that for a workload that exists, so delete it first. A first install is not affected.
    """,
    "unsure-selector": """
        A selector stays as it is, because the stream does not tell what it selects.
        Add the Namespaces that it depends on to the input, or check it by hand.
    """,
    "strategic-patch": """
        A strategic patch gave kubectl's result, which is probably not what was meant.
        It lost data, or edited an entry that has no effect. 'fields', 'pod' and 'containers' have no such traps.
    """,
    "env-order": """
        A variable uses $(NAME), but NAME comes after it.
        Kubernetes leaves the text as it is. Set both with 'env', which orders them.
    """,
    "dotted-key": """
        A path was read as nested keys, beside a key that has the dots in its name.
        Write such a key in brackets, as in data["a.b"].
    """,
    "repeated-flag": """
        A word was not appended, because the list has it already.
        A flag and its value may have come apart. 'args' knows which words belong together.
    """,
    "edit-left-out": """
        A step did only a part of what it might be expected to do.
        The message says which part is left, and why.
    """,
    "overridden-value": """
        A new value replaces one from elsewhere, rather than add to it.
        New args replace those of the image, and a new list in Helm values replaces that of a values file. Repeat
        the entries that must stay.
    """,
    "null-value": """
        A null was written into Helm values that are an object.
        Client-side apply drops it, so the chart's default stays. Apply on the server side, or keep the values as text.
    """,
    "unused-variable": """
        A variable is set to no effect.
        An including step gives that profile another value, or does not pass it on.
    """,
    "unknown-kind": """
        A kind in 'match' or 'exclude' looks like a misspelling.
        In 'exclude' that widens the step.
    """,
    "not-a-glob": """
        A pattern in 'match' or 'exclude' looks like a regular expression, and can match nothing.
        Patterns are globs: write web-* for a prefix, and a list for alternatives.
    """,
    "namespace-left-out": """
        'add' with 'each' adds a resource without a namespace, for one that is not in the release's namespace.
        An added resource does not inherit one: state it in its metadata.
    """,
    "literal-braces": """
        A string has {{ vars.NAME }}, or a variables file has an expression, which stays as text.
        An expression starts with a dollar sign: ${{ vars.NAME }}.
    """,
    "not-a-resource": """
        A document has no apiVersion and kind, so it passes unchanged.
        kubectl and Helm will refuse it. Fix the template that it comes from.
    """,
    "empty-file": """
        All documents of a file that is edited in place were dropped.
        The file stays, empty. Delete it, and take it out of any kustomization.
    """,
    "export-differs": """
        Exported patches may not give the result of the profile.
        kustomize renames references by itself, and Flux may keep Helm hooks from its patches.
    """,
    "flux-substitution": """
        Exported patches contain ${NAME}, which the postBuild substitution of Flux replaces or blanks.
        Write $${NAME}, or turn substitution off for the HelmRelease.
    """,
    "lock-out": """
        A 'check' step found a lock-out that the manifests do not prove.
        The message names the rule and the assumption. With 'strict: true' it fails the run. The code is also on a
        finding for which 'check --fix' has no step, and on an opt-out that names an unknown rule.
    """,
    "step-failed": """
        A step with 'onError: warn' failed or missed.
        This warning never fails a run.
    """,
    "import-note": """
        'postrender import' met something that may not do what its author meant, or that stays outside the profile.
        Read the message, and edit or remove the step that it is about.
    """,
    "plugin": """
        A transform from an installed package gave a warning without a code of its own.
        See that package's documentation.
    """,
}


def describe(code: str) -> tuple[str, str]:
    """The summary of a warning, and the rest of its description."""
    summary, _, rest = CODES[code].strip().partition("\n")
    return summary, " ".join(rest.split())
