"""Random data, written in random YAML styles, and random edits to it. Independent of the code under test."""

import copy
import json

WORDS = ["a", "b", "name", "app", "x-1", "web", "k8s.io/y", "--flag=1", "two words", "ünï", "日本", "🙂"]
AWKWARD = [
    *("", " ", "yes", "n", "1.10", "0755", "1e3", "22:22", "2024-01-01", "null", "~", "=", "<<", "a: b", "a #b", "#a"),
    *("it's", 'say "hi"', "back\\slash", "\\'", "- a", "*a", "&a", "!a", "[a]", "{{ a }}", "a,b", "?", "---", "..."),
    *("\ttab", "nel\x85", "ls\u2028", "cr\r\n", "\x00", "trailing ", "@a", "%a", "|", ">", ".inf"),
]
TEXTS = ["one\ntwo\n", "one\ntwo", "one\n\n  # deep\nend\n", "kept\n\n", " led\nby space\n", "kind: Fake\n---\n", "\n"]


def random_data(rng, depth=3):
    roll = rng.random()
    if depth and roll < 0.3:
        return random_map(rng, depth)
    if depth and roll < 0.5:
        return [random_data(rng, depth - 1) for _ in range(rng.randint(0, 3))]
    return rng.choice(rng.choice([WORDS, WORDS, WORDS, AWKWARD, TEXTS, [None, True, False, 0, 1, -7, 1.5, 1e21]]))


def random_map(rng, depth=3, least=0):
    return {random_key(rng): random_data(rng, depth - 1) for _ in range(rng.randint(least, 4))}


def random_key(rng):
    return rng.choice(AWKWARD if rng.random() < 0.1 else WORDS)


def random_edit(rng, data):
    """A copy of `data` with one entry set, added or removed."""
    data = json.loads(json.dumps(data))
    place = data
    while inner := [v for v in (place.values() if isinstance(place, dict) else place) if isinstance(v, (dict, list))]:
        if rng.random() < 0.35:
            break
        place = rng.choice(inner)
    keys = list(place) if isinstance(place, dict) else range(len(place))
    action = rng.choice(["set", "add", "remove"]) if keys else "add"
    if action == "remove":
        del place[rng.choice(keys)]
    elif action == "set":
        key = rng.choice(keys)
        grown = isinstance(place[key], str) and rng.random() < 0.5
        place[key] = place[key].replace("\n", "\nmore\n", 1) if grown else random_data(rng, 2)
    elif isinstance(place, dict):
        place[random_key(rng)] = random_data(rng, 2)
    else:
        place.insert(rng.randint(0, len(place)), random_data(rng, 2))
    return data


class Writer:
    """Writes data with comments, blank lines, any indentation, flow and block style, and optionally aliases."""

    def __init__(self, rng, aliases=False):
        self.rng = rng
        self.aliases = aliases
        self.anchored = []
        self.comments = 0

    def document(self, data):
        text = self.filler(0) + self.block(data, 0) + self.filler(0)
        return text.replace("\n", "\r\n") if self.rng.random() < 0.2 else text

    def comment(self):
        if self.rng.random() < 0.8:
            return ""
        self.comments += 1
        return f"  # note {self.comments}, [x]"

    def filler(self, column):
        roll = self.rng.random()
        self.comments += 1
        return "" if roll < 0.8 else "\n" if roll < 0.87 else f"{' ' * column}# line {self.comments}\n"

    def block(self, data, column):
        lines = []
        for place, key in enumerate(data):
            lead = (self.filler(column) if place else "") + " " * column
            if isinstance(data, dict):
                lines.append(f"{lead}{self.scalar(key)}:{self.value(data[key], column, dash=False)}")
            else:
                lines.append(f"{lead}-{self.value(key, column, dash=True)}")
        return "".join(lines)

    def value(self, data, column, dash):
        rng = self.rng
        anchor = self.aliases and rng.random() < 0.3
        name = f" &a{len(self.anchored)}" if anchor else ""
        if anchor:
            self.anchored.append(None)
            number = len(self.anchored) - 1
        if data and isinstance(data, (dict, list)) and rng.random() < 0.75:
            inner = column + rng.choice([2, 2, 4, 0] if isinstance(data, list) and not dash else [2, 2, 3, 4])
            if dash and not anchor and rng.random() < 0.8:
                text = self.block(data, inner)[column + 1 :]
            else:
                text = f"{name}{self.comment()}\n{self.filler(inner)}{self.block(data, inner)}"
        elif data in TEXTS[:4] + TEXTS[5:6] and data != "kept\n\n" and rng.random() < 0.8:
            pad = " " * (column + rng.choice([2, 4]))
            body = "".join(f"{pad}{line}\n" for line in data.removesuffix("\n").split("\n"))
            text = f"{name} |{'' if data[-1] == chr(10) else '-'}{self.comment()}\n{body}"
        elif data is None and rng.random() < 0.6:
            text = f"{name}{self.comment()}\n"
        else:
            text = f"{name} {self.flow(data, column + 2)}{self.comment()}\n"
        if anchor:
            self.anchored[number] = copy.deepcopy(data)
        return text

    def flow(self, data, column):
        if not isinstance(data, (dict, list)):
            return self.scalar(data)
        is_map = isinstance(data, dict)
        entries = [
            f"{self.scalar(key)}: {self.flow(data[key], column + 2)}" if is_map else self.flow(key, column + 2)
            for key in data
        ]
        if entries and self.rng.random() < 0.3:
            commas = [","] * (len(entries) - 1) + [self.rng.choice(["", ","])]
            rows = [f"\n{' ' * (column + 2)}{e}{c}{self.comment()}" for e, c in zip(entries, commas, strict=True)]
            inner = "".join(rows) + "\n" + " " * column
        else:
            padding = self.rng.choice(["", "", " "])
            inner = padding + self.rng.choice([", ", ", ", ",", ",\n" + " " * column]).join(entries) + padding
        return f"{{{inner}}}" if is_map else f"[{inner}]"

    def scalar(self, data):
        if not isinstance(data, str):
            return json.dumps(data)
        roll = self.rng.random()
        if data in WORDS and roll < 0.7:
            return data
        if data.isprintable() and roll < 0.85:
            return "'" + data.replace("'", "''") + "'"
        return json.dumps(data, ensure_ascii=not data.isprintable())

    def with_aliases(self, text, data):
        """Appends entries that reuse the document's anchors, and returns the text and data."""
        data, newline = dict(data), "\r\n" if "\r\n" in text else "\n"
        for number, value in enumerate(self.anchored):
            if isinstance(value, dict) and self.rng.random() < 0.6:
                text += f"merged{number}:{newline}  a: early{newline}  <<: *a{number}{newline}  b: late{newline}"
                data[f"merged{number}"] = {"a": "early", **value, "b": "late"}
            elif self.rng.random() < 0.7:
                text += f"alias{number}: *a{number}{newline}"
                data[f"alias{number}"] = value
        return text, data
