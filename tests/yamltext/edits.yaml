# Each case: a text, the data that it should become, and the exact text that must result.
- name: a value keeps its quotes and its comment
  text: "a: 'x'  # one\nb: \"x\"\nc: x\n"
  data: {a: "it's", b: z, c: "no"}
  result: "a: 'it''s'  # one\nb: \"z\"\nc: \"no\"\n"
- name: true is not 1, and 1.0 is
  text: "a: 1\nb: 1.0\nc: 0x10\n"
  data: {a: true, b: 1, c: 16}
  result: "a: true\nb: 1.0\nc: 0x10\n"
- name: new blocks copy the indentation of maps and lists
  text: "a:\n    b:\n        - x\n"
  data: {a: {b: [x]}, c: {d: [{e: 1, f: 2}]}}
  result: "a:\n    b:\n        - x\nc:\n    d:\n        - e: 1\n          f: 2\n"
- name: empty collections and nulls grow into blocks
  text: "a: []  # one\nb: {}\nc:  # three\nd: null\n"
  data: {a: [x], b: {k: v}, c: {k: v}, d: [x]}
  result: "a:  # one\n- x\nb:\n  k: v\nc:  # three\n  k: v\nd:\n- x\n"
- name: an emptied block becomes an empty collection
  text: "a:  # one\n  - x\nb:\n  k: v\n"
  data: {a: [], b: {}}
  result: "a: []  # one\nb: {}\n"
- name: a new key comes before the comment that belongs to the next
  text: "a:\n  b: 1\n  # b: 2\n\n# about c\nc: 1\n"
  data: {a: {b: 1}, new: 1, c: 1}
  result: "a:\n  b: 1\n  # b: 2\nnew: 1\n\n# about c\nc: 1\n"
- name: the key on a dash's line is removed
  text: "- a: 1\n  b: 2\n- a: 1\n  # about b\n  b: 3\n"
  data: [{b: 2}, {b: 3}]
  result: "- b: 2\n-\n  # about b\n  b: 3\n"
- name: entries keep their text when others come and go
  text: "- name: a  # A\n- name: b  # B\n  v: 1\n- name: c  # C\n"
  data: [{name: z}, {name: b, v: 2}, {name: x}, {name: c}]
  result: "- name: z  # A\n- name: b  # B\n  v: 2\n- name: x\n- name: c  # C\n"
- name: a list of flow maps gets another
  text: "- {a: 1}\n"
  data: [{a: 1}, {a: "x,y"}]
  result: "- {a: 1}\n- {a: \"x,y\"}\n"
- name: flow collections keep their spacing and comments
  text: "a: [ x, z ]\nb: [\n  x,  # one\n  z  # two\n]\nc: {k, m: }\n"
  data: {a: [z, w], b: [x, z, w], c: {k: 1, m: 2}}
  result: "a: [ z, w ]\nb: [\n  x,  # one\n  z,  # two\n  w\n]\nc: {k: 1, m: 2}\n"
- name: only the changed line of a block scalar differs
  text: "a: |+  # keep\n    one\n    \n    two\n\nb: 1\n"
  data: {a: "one\n\n2\n\n", b: 1}
  result: "a: |+  # keep\n    one\n    \n    2\n\nb: 1\n"
- name: a key follows a block scalar's kept blank lines
  text: "a: |+\n  one\n\n"
  data: {a: "one\n\n", b: 1}
  result: "a: |+\n  one\n\nb: 1\n"
- name: text that a block scalar would swallow a comment into is quoted
  text: "a: 1\n    # deep\nb: 1\n"
  data: {a: "x\nz\n", b: 1}
  result: "a: \"x\\nz\\n\"\n    # deep\nb: 1\n"
- name: an unsafe splice rewrites only the enclosing node
  text: "keep: 1  # me\nodd:\n  ? a\n  ? b\n"
  data: {keep: 1, odd: {a: 1, b: null}}
  result: "keep: 1  # me\nodd:\n  a: 1\n  b: null\n"
- name: explicit keys are edited in place
  text: "? a\n: 1\n? b\n: 2\n"
  data: {b: 3, c: 4}
  result: "? b\n: 3\nc: 4\n"
- name: an alias is written out where its anchor is edited, and no other
  text: "a: &a {k: 1}\nb: *a\nc: &c [1]\nd: *c\n"
  data: {a: {k: 2}, b: {k: 1}, c: [1], d: [1]}
  result: "a: &a {k: 2}\nb:\n  k: 1\nc: &c [1]\nd: *c\n"
- name: an alias stays where both are edited alike
  text: "a: &a\n  k: 1\nb: *a\n"
  data: {a: {k: 2}, b: {k: 2}}
  result: "a: &a\n  k: 2\nb: *a\n"
- name: a reused anchor name means the latest
  text: "a: &x 1\nb: &x 2\nc: *x\n"
  data: {a: 1, c: 2}
  result: "a: &x 1\nc: 2\n"
- name: an inherited key is overridden after the merge
  text: "a: &a {k: 1, m: 1}\nb:\n  k: 0\n  <<: *a\n"
  data: {a: {k: 1, m: 1}, b: {k: 2, m: 1}}
  result: "a: &a {k: 1, m: 1}\nb:\n  <<: *a\n  k: 2\n"
- name: removing an inherited key writes the merge out
  text: "a: &a {k: 1, m: 1}\nb:\n  !!merge <<: *a\n  own: 1\n"
  data: {a: {k: 1, m: 1}, b: {m: 1, own: 1}}
  result: "a: &a {k: 1, m: 1}\nb:\n  m: 1\n  own: 1\n"
- name: an inline merge stays as it is
  text: "<<:\n  a: [1, 2]  # why\n  b: 3\nc: 1\n"
  data: {a: [1, 2], b: 3, c: 2}
  result: "<<:\n  a: [1, 2]  # why\n  b: 3\nc: 2\n"
- name: the last duplicate is set
  text: "a: 1\na: 2\n"
  data: {a: 3}
  result: "a: 1\na: 3\n"
- name: keys are found as Kubernetes spells them
  text: "on: 1\n0755: 1\n1.10: 1\n"
  data: {"true": 2, "493": 2, "1.1": 2}
  result: "on: 2\n0755: 2\n1.10: 2\n"
- name: go-yaml's escape for an apostrophe
  text: "a: \"it\\'s\"\nb: '\\'\nc: 1\n"
  data: {a: "it's", b: "\\", c: 2}
  result: "a: \"it\\'s\"\nb: '\\'\nc: 2\n"
- name: a text of comments gets its first data
  text: "# values"
  data: {a: 1}
  result: "# values\na: 1"
- name: a wrapped flow collection keeps its first line
  text: "a: [x,\n    z]\nb: {k: 1,\n    m: 1}\n"
  data: {a: [w, x, z, v], b: {k: 1, m: 2}}
  result: "a: [w,\n    x,\n    z,\n    v]\nb: {k: 1,\n    m: 2}\n"
- name: JSON after a comment stays JSON
  text: "# Source: a\n{\n  \"a\": 1\n}\n# end\n"
  data: {a: 1, b: c}
  result: "# Source: a\n{\n  \"a\": 1,\n  \"b\": \"c\"\n}\n# end\n"
- name: a text that quotes everything gets quoted entries
  text: "\"apiVersion\": \"v1\"\n\"kind\": \"A\"\n"
  data: {apiVersion: v1, kind: A, a: [{b: c}]}
  result: "\"apiVersion\": \"v1\"\n\"kind\": \"A\"\n\"a\":\n- \"b\": \"c\"\n"
- name: a new item copies the space after the dash, and the quotes of the last ones
  text: "a:\n-   k: 1\nb:\n- app\n- '--a'\n- '--b'\n"
  data: {a: [{k: 1}, {k: 2, m: 2}], b: [app, --a, --b, --c]}
  result: "a:\n-   k: 1\n-   k: 2\n    m: 2\nb:\n- app\n- '--a'\n- '--b'\n- '--c'\n"
- name: another flag does not inherit a comment
  text: "- --a=1  # about a\n- --b=1  # about b\n"
  data: [--a=2, --c=1]
  result: "- --a=2  # about a\n- --c=1\n"
- name: comments between a key and its replaced value stay
  text: "a:\n  # why\n  - x\nb:\n  # why\n  []\n"
  data: {a: [], b: [x]}
  result: "a: []\n  # why\nb:\n  # why\n  - x\n"
- name: a removed entry does not hand its comment to one of the same name
  text: "- name: cfg  # the key\n  mountPath: /a\n- name: cfg  # the log settings\n  mountPath: '/b'\n"
  data: [{name: cfg, mountPath: /b}]
  result: "- name: cfg  # the log settings\n  mountPath: '/b'\n"
- name: a new entry does not take the comment of an edited one of the same name
  text: "- name: cfg  # the key\n  mountPath: /a\n"
  data: [{name: cfg, mountPath: /new}, {name: cfg, mountPath: /a, readOnly: true}]
  result: "- name: cfg\n  mountPath: /new\n- name: cfg  # the key\n  mountPath: /a\n  readOnly: true\n"
- name: a removed entry's comment does not become a line of the block above it
  text: "a: |\n  one\nb: x\n  # or y\n  # or z\nc: 1\n"
  data: {a: "one\n", c: 1}
  result: "a: |\n  one\n# or y\n  # or z\nc: 1\n"
- name: nor does a comment further down, below a folded block in a list
  text: "l:\n- k: >\n    one\n- x\n      \n     # note\nc: 1\n"
  data: {l: [{k: "one\n"}], c: 1}
  result: "l:\n- k: >\n    one\n\n# note\nc: 1\n"
- name: nor does a blank line, where the block keeps those
  text: "a: |+\n  one\nb: x\n\nc: 1\n"
  data: {a: "one\n", c: 1}
  result: "a: |+\n  one\nc: 1\n"
- name: a plain scalar in brackets may end in a colon
  text: "a: [arn:aws:s3:::, 'x:,', {\"k\":}]\nb: {c: d:}\ne: |\n  f:]\n"
  data: {a: ["arn:aws:s3:::", "x:,", {k: null}, z], b: {c: "d:"}, e: "f:]\n"}
  result: "a: [arn:aws:s3:::, 'x:,', {\"k\":}, z]\nb: {c: d:}\ne: |\n  f:]\n"
