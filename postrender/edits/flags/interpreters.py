"""Programs that run another: where their own options end, and the other program's begin."""

import re
from collections.abc import Sequence

from postrender.edits.flags.flag_spelling import Flag

_INIT_WRAPPERS = ("tini", "tini-static", "dumb-init", "catatonit", "docker-init")
# These take a subcommand, and hand all that follows `--` to another program.
_LAUNCHERS = "aws-vault|berglas|bws|cargo|chamber|doppler|dotenvx|infisical|npm|op|pdm|pipenv|pixi|pnpm|poetry|uv|yarn"
_NPM_FLAG = (
    "--(?:silent|quiet|loglevel|logs-.+|prefix|workspaces?|cache|if-present|ignore-scripts|node-options|omit|production"
    "|offline|registry|script-shell|unsafe-perm|(?:no-)?update-notifier)"
)


class _Interpreter:
    """Patterns on whole words."""

    def __init__(self, name: str, own_flag: str, takes_word: str, names_program: str) -> None:
        self.name = name
        self.own_flag = own_flag  # only those that a script is unlikely to have too; one with a value ends in `=`
        self.takes_word = takes_word  # options whose value is the next word
        self.names_program = names_program  # options that stand in place of a script's name


_JAVA = _Interpreter(
    name="javaw?",
    own_flag=r"-[DX].+|-(?:javaagent|agentlib|agentpath|verbose):.+|-(?:ea|da)(?::.+)?|-server|-cp=|-classpath="
    r"|--add-(?:opens|exports|modules|reads)=|--enable-(?:preview|native-access=)|--(?:class|module)-path=",
    takes_word=r"-cp|-classpath|-p|--add-(?:opens|exports|modules|reads)|--(?:class|module)-path|--patch-module",
    names_program=r"-jar|-m|--module(?:=.*)?",
)
_INTERPRETERS = (
    _JAVA,
    _Interpreter("python[0-9.]*", own_flag=r"-(?:u|B|OO?|[XW].*)", takes_word="-[XW]", names_program="-[cm]"),
    _Interpreter(
        name="node(?:js)?",
        own_flag=r"--max[-_](?:old|semi)[-_]space[-_]size=|--max-http-header-size=|--inspect(?:-brk)?=?|--expose[-_]gc"
        r"|--enable-source-maps|--no-(?:warnings|deprecation)|--trace-warnings|--use-(?:openssl|system)-ca"
        r"|--dns-result-order=|--unhandled-rejections=|--openssl-legacy-provider",
        takes_word="-[rC]|--(?:require|import|(?:experimental-)?loader|env-file|conditions|title|inspect-port)"
        "|--(?:max-http-header-size|dns-result-order|unhandled-rejections)",
        names_program="-[ep]|--eval|--print",
    ),
)


def program_name(word: str) -> str:
    """The name of an executable, without its directory and `.exe`."""
    return word.rpartition("/")[2].removesuffix(".exe")


def end_of_init_wrapper(words: Sequence[str]) -> int:
    """The index of the real program, if the words start like `tini -g --`. Otherwise 0."""
    if "--" in words and program_name(words[0]) in _INIT_WRAPPERS:
        return words.index("--") + 1
    return 0


def has_subcommand_before_dashes(words: Sequence[str]) -> bool:
    """Whether the words are like `tool run -- more`, where what follows may be operands or another program."""
    if "--" not in words[2:] or not re.fullmatch("[a-z][a-z-]*", words[1]):
        return False
    following = words[words.index("--") + 1 :]
    is_launcher = words[1] == "exec" or re.fullmatch(_LAUNCHERS, program_name(words[0]))
    return bool(following) and not is_launcher and _interpreter(following[0]) is None


def npm_keeps(words: Sequence[str], flag: str) -> bool:
    """Whether npm would take a new flag for itself, although it has no use for it."""
    if len(words) < 2 or program_name(words[0]) != "npm" or "--" in words:
        return False
    return words[1] in ("start", "run", "run-script", "test") and not re.fullmatch(_NPM_FLAG, flag)


class OwnOptions:
    """An interpreter reads the flags that match `pattern` only ahead of the word at `end`."""

    def __init__(self, pattern: str, end: int) -> None:
        self.pattern = pattern
        self.end = end

    def include(self, flag: Flag) -> bool:
        return re.fullmatch(self.pattern, flag.spelling + ("=" if flag.separator else "")) is not None


def interpreter_options(words: Sequence[str]) -> OwnOptions | None:
    """None unless the words start an interpreter and name what it runs."""
    for index, word in enumerate(words):
        if word == "-jar":  # the image's entrypoint is java, or a script that calls it
            return OwnOptions(_JAVA.own_flag, index)
        is_value = index > 0 and words[index - 1].startswith("-") and words[index - 1] != "--"
        if is_value or word.startswith("-"):
            continue
        if interpreter := _interpreter(word):
            return _options_from(index + 1, words, interpreter)
    return None


def _interpreter(word: str) -> _Interpreter | None:
    return next((known for known in _INTERPRETERS if re.fullmatch(known.name, program_name(word))), None)


def _options_from(start: int, words: Sequence[str], interpreter: _Interpreter) -> OwnOptions | None:
    for index in range(start, len(words)):
        word = words[index]
        is_option = word.startswith(("-", "@", "$(")) or re.fullmatch(interpreter.takes_word, words[index - 1])
        if not is_option or word == "--" or re.fullmatch(interpreter.names_program, word):
            return OwnOptions(interpreter.own_flag, index)
    return None
