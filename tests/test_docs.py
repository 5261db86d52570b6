"""Runs the examples in README.md and docs/, page by page, in a scratch directory that holds a copy of examples/.

  ```yaml title=FILE   is saved as FILE
  ```console           is run by one bash. A line that starts with `$ ` is a command, continued by `\\` or by an open
                       here-document. The other lines are its stdout and stderr, where `...` stands for any lines
  ```yaml              must load as a profile if it has a top-level `steps:`

Other blocks are not run. The pinned helm (version 4), kustomize and kubectl are on PATH where a block names them.
"""

import re
import shutil
import textwrap

import pytest
from searchpath import without_helm
from support import ROOT, call, environment, tool

from postrender.config.reader import read_config
from postrender.engine.loader import Profile

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
TOOLS = {"helm": "helm4", "kustomize": "kustomize", "kubectl": "kubectl", "helmfile": "helmfile", "yq": "yq"}
FENCE = re.compile(r"^( *)(`{3,})([^`\n]*)\n(.*?)^\1\2$", re.MULTILINE | re.DOTALL)
BOUNDARY = "<end of the command>\n"

each_page = pytest.mark.parametrize("page", PAGES, ids=[page.name for page in PAGES])


def blocks(page):
    """Each fenced block's place, info string and text."""
    text = page.read_text(encoding="utf-8")
    for found in FENCE.finditer(text):
        line = text.count("\n", 0, found.start()) + 1
        yield f"{page.name}:{line}", found[3].strip(), textwrap.dedent(found[4]) if found[1] else found[4]


def commands(block):
    """Each command of a console block, with the lines that it must print."""
    found, lines = [], iter(block.splitlines())
    for line in lines:
        if not line.startswith("$ "):
            assert found, "a console block must start with '$ '"
            found[-1][1].append(line)
            continue
        command = [line[2:]]
        while command[-1].endswith("\\"):
            command.append(next(lines))
        if here := re.search(r"(?<!<)<< ?'?(\w+)", "\n".join(command)):
            command += [*iter(lines.__next__, here[1]), here[1]]
        found.append(("\n".join(command), []))
    return found


def fits(expected, printed):
    def trimmed(lines):
        return "\n".join(line.rstrip() for line in lines).rstrip().splitlines()

    pattern = "".join("(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + "\n" for line in trimmed(expected))
    return re.fullmatch(pattern, "".join(line + "\n" for line in trimmed(printed.splitlines()))) is not None


def run_console(place, block, directory):
    steps = commands(block)
    programs = directory.parent / "bin"
    for name, pinned in TOOLS.items():
        named = any(re.search(rf"(?:^|[|;&(] *){name} ", command, re.MULTILINE) for command, _ in steps)
        if named and not (programs / name).exists():
            (programs / name).symlink_to(tool(pinned))
    env = environment(HOME=directory.parent / "home")
    env["PATH"] = f"{programs}:{without_helm(env['PATH'])}"
    # The boundary keeps the command's status, for a following `echo $?`.
    boundary = f"(status=$?; printf '{BOUNDARY}'; exit $status)"
    script = "exec 2>&1\n" + "".join(f"{command}\n{boundary}\n" for command, _ in steps)
    printed = call("bash", "-c", script, cwd=directory, env=env, status=None).stdout.split(BOUNDARY)
    assert len(printed) == len(steps) + 1, f"{place}: the shell stopped early:\n{printed[-1]}"
    for (command, expected), output in zip(steps, printed, strict=False):
        assert fits(expected, output), f"{place}: $ {command}\nprinted:\n{output}"


def load_profile(place, block, directory):
    item = read_config(block.encode(), place)
    declared = item.plain().get("vars") or {}
    required = {name: "example" for name, default in declared.items() if default is None}
    Profile(required).add_node(item, place, str(directory))


@each_page
def test_the_examples_work(page, tmp_path):
    directory = tmp_path / "work"
    shutil.copytree(ROOT / "examples", directory / "examples")
    for name in ("bin", "home"):
        (tmp_path / name).mkdir()
    for place, info, block in blocks(page):
        if title := re.fullmatch(r"\w+ title=(\S+)", info):
            (directory / title[1]).parent.mkdir(parents=True, exist_ok=True)
            (directory / title[1]).write_text(block, encoding="utf-8")
        elif info == "console":
            run_console(place, block, directory)
        elif info == "yaml" and re.search(r"^steps:", block, re.MULTILINE):
            load_profile(place, block, directory)


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


@each_page
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)(?:#([^)\s]*))?\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), f"there is no {path}"
        if anchor and target.suffix == ".md":
            headings = re.findall(r"^#+ (.*)", prose(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(
    ("expected", "printed", "verdict"),
    [
        (["a", "...", "d"], "a\nb\nc\nd\n", True),
        (["a", "..."], "a\n", True),
        (["a", ""], "a  \n", True),
        (["a"], "a\nb\n", False),
        ([], "a\n", False),
        (["a.c"], "abc\n", False),
    ],
)
def test_output_is_compared_line_by_line(expected, printed, verdict):
    assert fits(expected, printed) is verdict


def test_a_console_block_is_checked(tmp_path):
    (tmp_path / "work").mkdir()
    block = "$ cat <<'EOF' >file\n$ one\nEOF\n$ cat file \\\n  >&2; false\n...\n$ echo $?\n"
    run_console("page", block + "1\n", tmp_path / "work")
    with pytest.raises(AssertionError):
        run_console("page", block + "0\n", tmp_path / "work")
