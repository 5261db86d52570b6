"""`--format markdown` fits a comment, says what it cut, and lets no text become markup."""

import json
import re

import pytest
from support import postrender

from postrender.diff.markdown_format import MAX_SIZE

OWN_HTML = re.compile(r"</?(?:details|summary|code)>")


def comment(resources, *flags):
    text = "".join(
        json.dumps({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}, "data": {"key": value}})
        for name, value in resources
    )
    command = ["diff", "--format", "markdown", "--against", "/dev/null", "--allow-empty", *flags]
    return postrender(*command, stdin=text).stdout


def outside_code_blocks(markdown):
    lines, fence = [], ""
    for line in markdown.splitlines():
        if fence:
            fence = "" if re.fullmatch(f" {{0,3}}{fence}+ *", line) else fence
        elif opening := re.fullmatch("(```+)diff", line):
            fence = opening[1]
        else:
            lines.append(line)
    assert not fence
    return "\n".join(lines)


def test_names_and_values_stay_text():
    hostile = "x\n```\n````\r</details><img src=a>|[a](b) *c*\n::error::x\u2028# h www.a.example https://a.example"
    outside = outside_code_blocks(comment([(hostile, hostile)]))
    assert outside.count("</details>") == 1
    assert not re.search(r"[<>`\[\]]|^::|^# h|www\.|://", OWN_HTML.sub("", outside), re.MULTILINE)
    assert {line.count("|") for line in outside.splitlines() if "|" in line} == {4}


def test_what_fits_is_not_cut():
    markdown = comment([("a", "x" * 40_000), *((f"small-{number}", "x") for number in range(20))])
    assert "x" * 40_000 in markdown and markdown.count("<details>") == 21 and "Cut" not in markdown


def test_a_large_diff_leaves_room_for_the_small_ones():
    markdown = comment([("large", "line\n" * 10_000), ("small", "the end")])
    assert MAX_SIZE * 0.9 < len(markdown) <= MAX_SIZE
    assert "diffs shortened: 1" in markdown and "of 10007 lines" in markdown and "the end" in markdown


@pytest.mark.parametrize(
    "resources",
    [
        [(f"name-{number}", "x") for number in range(600)],
        [(f"name-{number}", "é€" * 1000) for number in range(60)],
        [("<" * 5000 + str(number), "`" * 900 + "\n" * 99) for number in range(40)],
        [("a", "`" * 70_000)],
    ],
    ids=["many", "wide characters", "long names", "backticks"],
)
def test_a_comment_fits_and_counts_what_it_cut(resources):
    markdown = comment(resources)
    assert len(markdown.encode()) <= MAX_SIZE
    outside = outside_code_blocks(markdown)
    cut = {what: int(count) for what, count in re.findall(r"(table|left out|shortened): (\d+)", outside)}
    assert cut
    assert outside.count("| added |") + cut.get("table", 0) == len(resources)
    assert outside.count("</details>") + cut.get("left out", 0) == len(resources)
    assert outside.count("\nCut: ") == cut.get("shortened", 0)


def test_stat_gives_the_table_alone():
    assert comment([("a", "x")], "--stat").endswith("|---|---|---|\n| <code>ConfigMap a</code> | added |  |\n")
