"""Jobs and CronJobs."""

import re

from postrender.kube import names
from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.formats import (
    LABEL_KEY,
    Format,
)
from postrender.kube.validation.problem import UNRESOLVED
from postrender.kube.validation.rule import (
    Problems,
    at_least_one,
    exactly_one,
    formatted,
    not_negative,
    one_of,
    only_if,
    reads,
    required,
)

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("sun", "mon", "tue", "wed", "thu", "fri", "sat")
# For each field of a schedule: its lowest and highest value, and the names of its values.
_CRON_FIELDS = ((0, 59, ()), (0, 23, ()), (1, 31, ()), (1, 12, _MONTHS), (0, 6, _WEEKDAYS))
_MACRO = r"@(yearly|annually|monthly|weekly|daily|midnight|hourly|every [-+]?(0|([0-9.]+(ns|us|µs|ms|s|m|h))+))"
_MANAGER = Format(
    "a domain, '/' and a path, in at most 63 characters",
    lambda text: len(text) <= 63 and names.is_dns_subdomain(text.partition("/")[0]) and text.partition("/")[2],
)


def _is_schedule(text: str) -> bool:
    if text.startswith("@"):
        return re.fullmatch(_MACRO, text) is not None
    fields = text.lower().split()
    return len(fields) == len(_CRON_FIELDS) and all(
        _is_cron_range(part, *limits)
        for field, limits in zip(fields, _CRON_FIELDS, strict=True)
        for part in filter(None, field.split(","))
    )


def _is_cron_range(text: str, low: int, high: int, words: tuple[str, ...]) -> bool:
    found = re.fullmatch(r"(?:[*?](?:-\w+)?|\+?(\w{1,9})(?:-(\w{1,9}))?)(?:/0*[1-9][0-9]*)?", text, re.ASCII)
    if found is None:
        return False
    ends = []
    for word in filter(None, found.groups()):
        if not word.isdigit() and word not in words:
            return False
        ends.append(int(word) if word.isdigit() else low + words.index(word))
    return [low, *ends, high] == sorted([low, *ends, high])


def _is_time_zone(text: str) -> bool:
    """Where this machine has no database of zones, any name passes."""
    from zoneinfo import available_timezones

    zones = available_timezones()
    return text in zones or (not zones and text.lower() not in ("", "local"))


@reads("metadata.name", "spec.manualSelector")
def name_fits_label(job: Cursor) -> Problems:
    if len(job["metadata.name"].text) > 63 and not job["spec.manualSelector"]:
        yield job["metadata.name"].wrong("must have at most 63 characters, since it becomes a label of the pods")


@reads("metadata.name", "spec.manualSelector", "spec.template.metadata.labels")
def name_labels_fit(job: Cursor) -> Problems:
    for key in ("job-name", "batch.kubernetes.io/job-name"):
        label = job["spec.template.metadata.labels"].child(key)
        if label.is_set and label.text != job["metadata.name"].text and not job["spec.manualSelector"]:
            yield label.wrong("must be the name of the Job", "remove it")


@reads("metadata.name")
def name_leaves_room(cron_job: Cursor) -> Problems:
    if len(cron_job["metadata.name"].text) > 52:
        yield cron_job["metadata.name"].wrong("must have at most 52 characters, since the names of its Jobs add 11")


@reads("template.spec.restartPolicy", "podFailurePolicy")
def pods_finish(spec: Cursor) -> Problems:
    policy = spec["template.spec.restartPolicy"]
    if not policy:
        yield policy.missing("must be Never or OnFailure in a Job")
    elif policy.text == "Always":
        yield policy.wrong("must be Never or OnFailure in a Job")
    elif spec["podFailurePolicy"].is_set and policy.text != "Never":
        yield policy.wrong("must be Never with a podFailurePolicy")


@reads("selector", "manualSelector", "template.metadata.labels")
def selector_is_generated(spec: Cursor) -> Problems:
    selector, is_manual = spec["selector"], spec["manualSelector"]
    if spec.parent.key == "jobTemplate":
        if selector.is_set or is_manual:
            yield (selector if selector.is_set else is_manual).wrong("is not allowed in a CronJob")
    elif not is_manual:
        if selector["matchLabels"]:
            yield selector.wrong("is generated for a Job", "remove it, or set manualSelector: true")
    elif not selector.is_set:
        yield selector.missing("is required with manualSelector: true")
    elif selector:
        from postrender.kube.validation.rules.workload_rules import selector_matches_template

        yield from selector_matches_template.check(spec)


@reads("completionMode", "completions", "parallelism", "maxFailedIndexes", "backoffLimitPerIndex")
def indexes(spec: Cursor) -> Problems:
    # A Job that has neither gets one completion.
    has_completions = spec["completions"].is_set or not (spec["parallelism"].is_set or spec.parent.key == "jobTemplate")
    if spec["completionMode"].text == "Indexed" and not has_completions:
        yield spec["completions"].missing("is required if completionMode is Indexed")
    failed = spec["maxFailedIndexes"]
    if failed.is_set and not spec["backoffLimitPerIndex"].is_set:
        yield failed.wrong("needs backoffLimitPerIndex")
    elif (failed.number or 0) > (spec["completions"].number or 1):
        yield failed.wrong("is above completions")


@reads(
    "podFailurePolicy",
    "podReplacementPolicy",
    "backoffLimitPerIndex",
    "template.spec.containers.name",
    "template.spec.initContainers.name",
)
def failure_policy(spec: Cursor) -> Problems:
    if spec["podFailurePolicy"].is_set and spec["podReplacementPolicy"].text == "TerminatingOrFailed":
        yield spec["podReplacementPolicy"].wrong("must be Failed with a podFailurePolicy")
    pod = spec["template.spec"]
    known = {name.text for name in (*pod.each("containers.name"), *pod.each("initContainers.name"))}
    for rule in spec.each("podFailurePolicy.rules"):
        if rule["action"].text == "FailIndex" and not spec["backoffLimitPerIndex"].is_set:
            yield rule["action"].wrong("can be FailIndex only with backoffLimitPerIndex")
        name = rule["onExitCodes.containerName"]
        if name.is_set and name.text not in known:
            yield name.wrong("is {value}, but the pod has no such container", cause=UNRESOLVED)


@reads("operator", "values")
def exit_codes(requirement: Cursor) -> Problems:
    codes = [code.number or 0 for code in requirement["values"]]
    if codes != sorted(set(codes)):
        yield requirement["values"].wrong("must be in rising order, without repeats")
    if 0 in codes and requirement["operator"].text == "In":
        yield requirement["values"].wrong("cannot contain 0 for the operator In")


RULES = {
    "Job": [required("spec"), name_fits_label, name_labels_fit],
    "JobTemplateSpec": [required("spec")],
    "JobSpec": [
        *not_negative("parallelism", "completions", "activeDeadlineSeconds", "ttlSecondsAfterFinished"),
        *not_negative("backoffLimit", "backoffLimitPerIndex", "maxFailedIndexes"),
        only_if("backoffLimitPerIndex", "completionMode", "Indexed"),
        only_if("successPolicy", "completionMode", "Indexed"),
        formatted("managedBy", _MANAGER, may_be_empty=False),
        pods_finish,
        selector_is_generated,
        indexes,
        failure_policy,
    ],
    "PodFailurePolicyRule": exactly_one("onExitCodes", "onPodConditions"),
    "PodFailurePolicyOnPodConditionsPattern": [
        formatted("type", LABEL_KEY),
        one_of("status", "True", "False", "Unknown"),
    ],
    "PodFailurePolicyOnExitCodesRequirement": [exit_codes],
    "SuccessPolicyRule": [at_least_one("succeededCount", "succeededIndexes")],
    "CronJob": [required("spec"), name_leaves_room],
    "CronJobSpec": [
        formatted("schedule", Format("five cron fields, such as '0 3 * * 1-5', or a macro like @daily", _is_schedule)),
        formatted("timeZone", Format("a zone such as Europe/Berlin", _is_time_zone), may_be_empty=False),
        *not_negative("startingDeadlineSeconds", "successfulJobsHistoryLimit", "failedJobsHistoryLimit"),
    ],
}
