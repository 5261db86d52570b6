- define:
  - &stream |
    {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop, labels: {app: web, tier: "1"}}, spec: {replicas: 3, template: {spec: {containers: [{name: c}]}}}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}}
    ---
    {apiVersion: batch/v1, kind: Job, metadata: {name: setup, namespace: ops, annotations: {helm.sh/hook: test}}, spec: {template: {spec: {containers: [{name: c}]}}}}
    ---
    {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: web}}
  - &hit {metadata.labels.hit: "1"}

- {name: match by kind in any case, step: "{labels: {set: {hit: 1}}, match: {kind: [SERVICE, 'cluster*']}}", input: *stream, changes: {Service/web: *hit, ClusterRole/web: *hit}}
- {name: match the core group, step: "{labels: {set: {hit: 1}}, match: {group: ''}}", input: *stream, changes: {Service/web: *hit}}
- {name: match by apiVersion, step: "{labels: {set: {hit: 1}}, match: {apiVersion: batch/*}}", input: *stream, changes: {Job/setup: *hit}}
- {name: match by namespace, step: "{labels: {set: {hit: 1}}, match: {namespace: '*'}, exclude: {namespace: shop}}", input: *stream, changes: {Job/setup: *hit}}
- {name: match by a label map, step: "{labels: {set: {hit: 1}}, match: {labels: {tier: 1}}}", input: *stream, changes: {Deployment/web: *hit}}
- {name: match by a selector, step: "{labels: {set: {hit: 1}}, match: {labels: 'app in (web, db), tier!=2,!canary,tier>0'}}", input: *stream, changes: {Deployment/web: *hit}}
- {name: match by annotations, step: "{labels: {set: {hit: 1}}, match: {annotations: helm.sh/hook}}", input: *stream, changes: {Job/setup: *hit}}
- {name: match hooks, step: "{labels: {set: {hit: 1}}, match: {hook: true}}", input: *stream, changes: {Job/setup: *hit}}
- {name: match by where, step: "{labels: {set: {hit: 1}}, match: {where: resource.spec.replicas > 2}}", input: *stream, changes: {Deployment/web: *hit}}
- {name: a list means any, step: "{labels: {set: {hit: 1}}, match: [{kind: Job}, {kind: Service, name: web}]}", input: *stream, changes: {Job/setup: *hit, Service/web: *hit}}
- {name: an empty list of names matches nothing, step: "{labels: {set: {hit: 1}}, match: {name: []}, expect: any}", input: *stream, output: same}

- {name: an empty match, step: "{labels: {set: {a: b}}, match: {}}", input: *stream, status: 2, says: [match needs at least one]}
- {name: a null match, step: "{labels: {set: {a: b}}, match: }", input: *stream, status: 2, says: [match is empty]}
- {name: an empty exclude list, step: "{labels: {set: {a: b}}, exclude: []}", input: *stream, status: 2, says: [exclude, empty]}
- {name: an empty label map, step: "{labels: {set: {a: b}}, match: {labels: {}}}", input: *stream, status: 2, says: [match everything]}
- {name: a malformed selector, step: "{labels: {set: {a: b}}, match: {labels: 'a in b'}}", input: *stream, status: 2, says: [not a selector]}
- {name: a match cannot read the resource, step: "{labels: {set: {a: b}}, match: {name: '${{ resource.kind }}'}}", input: *stream, status: 2, says: [where]}

- name: a Service never counts for tolerations
  step: "{tolerations: {add: a}, match: {kind: Service}}"
  input: *stream
  status: 1
  says: ["-e: step 1 (tolerations) matched no resource; expected 1+", "nearest: Service shop/web (it has no pods)", "expect: any"]

- {name: too many, step: "{tolerations: {add: a}, expect: 1}", input: *stream, status: 1, says: ["matched 2 resources; expected 1", "Deployment shop/web, Job ops/setup"]}
- {name: too few, step: "{tolerations: {add: a}, expect: 3+}", input: *stream, status: 1, says: ["matched 2 resources; expected 3+"]}
- {name: expect none, step: "{labels: {remove: a}, match: {kind: Secret}, expect: 0}", input: *stream, output: same}
- {name: a wrong expect, step: "{labels: {remove: a}, expect: some}", input: *stream, status: 2, says: ["1+"]}
- {name: a miss names the failing key, step: "{labels: {remove: a}, match: {kind: Job, name: setup, namespace: shop}}", input: *stream, status: 1, says: ["nearest: Job ops/setup (namespace is not 'shop')"]}
- {name: a miss names the label, step: "{labels: {remove: a}, match: {labels: {app: wob}}}", input: *stream, status: 1, says: ["Deployment shop/web (its label app is 'web')"]}
- {name: every name must be found, step: "{tolerations: {add: a}, match: {name: [web, setpu]}}", input: *stream, status: 1, says: ["found no resource 'setpu'", "nearest: Job ops/setup"]}
- {name: a name counts although the step changes it, step: "{fields: {set: {metadata.name: z}}, match: {name: setup}}", input: *stream, changes: {Job/setup: {metadata.name: z}}, once: true}
- {name: a stated expect lifts that, step: "{labels: {remove: a}, match: {name: [web, gone]}, expect: 1+}", input: *stream, output: same}
- {name: a miss only warns under warn, step: "{labels: {remove: a}, match: {name: gone}, onError: warn}", input: *stream, output: same, says: ["warning: -e: step 1"]}

- name: an unknown namespace matters only where the step has work
  step: "{tolerations: {add: a}, exclude: {namespace: ops}}"
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: a}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: a, namespace: ops}}
  output: same

- name: a custom resource defined as cluster-scoped is in no namespace
  step: "{labels: {set: {hit: 1}}, match: {namespace: shop}}"
  args: [-n, shop]
  input: |
    {apiVersion: example.com/v1, kind: Policy, metadata: {name: a}}
    ---
    {apiVersion: example.com/v1, kind: Rule, metadata: {name: a}}
    ---
    {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: policies.example.com}, spec: {group: example.com, scope: Cluster, names: {kind: Policy}}}
  changes: {Rule/a: *hit}

- name: a false when skips the step, its expect and its expressions
  profile: |
    vars: {team: ""}
    steps:
      - labels: {set: {"${{ vars.team }}/a": b}}
        match: {name: "${{ vars.team }}"}
        when: vars.team
  input: *stream
  output: same

- {name: a skipped step is still checked, step: "{labels: {sett: {}}, when: false}", input: *stream, status: 2, says: ["did you mean 'set'"]}
- {name: when may read the resource, step: "{labels: {set: {hit: 1}}, when: resource.kind == 'Job', expect: 1}", input: *stream, changes: {Job/setup: *hit}}
- {name: what when skips is no miss, step: "{args: {container: c, set: --a}, when: resource.kind == 'Pod'}", input: *stream, output: same}
- {name: a stated count is of those that it applied to, step: "{labels: {remove: a}, when: resource.kind == 'Job', expect: 2}", input: *stream, status: 1, says: [matched 1 resource]}
- {name: but a container that is nowhere is, step: "{args: {container: d, set: --a}, when: resource.kind == 'Pod'}", input: *stream, status: 1, says: [matched no resource]}
- {name: when is bare, step: "{labels: {remove: a}, when: '${{ true }}'}", input: *stream, status: 2, says: [bare expression]}

- name: text that spells false is not taken for true
  args: [--var, enabled=false]
  profile: "{vars: {enabled: null}, steps: [{labels: {set: {a: b}}, when: vars.enabled}]}"
  input: *stream
  status: 2
  says: [boolean default]

- name: profiles run in order, then steps
  args: [-e, "labels: {set: {hit: '${{ resource.metadata.labels.hit }}3'}}", -p, a.yaml, -p, b.yaml]
  files:
    a.yaml: "steps: [{labels: {set: {hit: 1}}}]"
    b.yaml: "steps: [{labels: {set: {hit: '${{ resource.metadata.labels.hit }}2'}}}]"
  input: &one "{apiVersion: v1, kind: Service, metadata: {name: web}}"
  changes: {Service/web: {metadata.labels.hit: "123"}}

- {name: the profile may come from the environment, env: {POSTRENDER_PROFILE: p.yaml}, files: {p.yaml: "steps: [{labels: {set: {hit: 1}}}]"}, input: *one, changes: {Service/web: *hit}}
- {name: options outrank the environment, env: {POSTRENDER_PROFILE: gone.yaml}, step: "labels: {set: {hit: 1}}", input: *one, changes: {Service/web: *hit}}
- {name: no file is picked up implicitly, files: {postrender.yaml: "steps: []"}, input: *one, status: 2, says: [no profile]}
- {name: a missing profile, args: [-p, gone.yaml], input: *one, status: 2, says: ["cannot read gone.yaml: No such file"]}
- {name: a misspelt built-in, args: [-p, daemonset-tolerate-all], input: *one, status: 2, says: ["did you mean 'daemonsets-tolerate-all'"]}

- name: a profile as kustomize wants it, with anchors, CRLF and a BOM
  profile: "\uFEFF---\r\napiVersion: postrender.dev/v1\r\nkind: Profile\r\nmetadata: {name: x}\r\nsteps:\r\n- &a {labels: {set: {a: 1.10}}, match: {name: web}}\r\n- <<: *a\r\n  labels: {set: {b: 010}}\r\n"
  input: *one
  changes: {Service/web: {metadata.labels: {a: "1.10", b: "010"}}}

- {name: a profile in JSON, profile: "{\n\t\"steps\": [{\"labels\": {\"set\": {\"a\": 1.10}}}]\n}", input: *one, changes: {Service/web: {metadata.labels.a: "1.10"}}}
- {name: an empty profile file, profile: "# nothing\n", input: *one, status: 2, says: [steps]}
- {name: a list of steps alone, profile: "- labels: {remove: a}\n", input: *one, status: 2, says: ["start it with 'steps:'"]}
- {name: a step alone, profile: "labels: {remove: a}\n", input: *one, status: 2, says: ["outside 'steps'"]}
- {name: a manifest as the profile, profile: *one, input: *one, status: 2, says: [not a profile]}
- {name: two documents, profile: "steps: []\n---\nsteps: []\n", input: *one, status: 2, says: ["profile.yaml:3"]}
- {name: a later format, profile: "apiVersion: postrender.dev/v2\nsteps: []\n", input: *one, status: 2, says: [postrender.dev/v1]}
- {name: a duplicate key, profile: "steps:\n- labels: {remove: a}\n  labels: {remove: b}\n", input: *one, status: 2, says: ["profile.yaml:3", duplicate key]}
- {name: broken YAML, profile: "steps:\n- labels:\n\tremove: a\n", input: *one, status: 2, says: ["profile.yaml:3", not tabs]}
- {name: a misspelt transform, profile: "steps:\n- name: x\n  label: {}\n", input: *one, status: 2, says: ["profile.yaml:3", "did you mean 'labels'"]}
- {name: a misspelt step key, profile: "steps:\n- labels: {remove: a}\n  onerror: warn\n", input: *one, status: 2, says: ["profile.yaml:3", "did you mean 'onError'"]}
- {name: an option indented too little, profile: "steps:\n- labels:\n  remove: a\n", input: *one, status: 2, says: ["profile.yaml:3", indent it further]}
- {name: a step key indented too far, profile: "steps:\n- labels:\n    remove: a\n    match: {name: a}\n", input: *one, status: 2, says: ["profile.yaml:4", beside labels]}
- {name: an option that is also a transform, profile: "steps:\n- tolerations:\n  add: [a]\n", input: *one, status: 2, says: ["profile.yaml:3", indent it further]}
- {name: a match key indented too little, profile: "steps:\n- labels: {remove: a}\n  match:\n  kind: A\n", input: *one, status: 2, says: ["profile.yaml:4", indent it further]}
- {name: a match at the top, profile: "steps:\n- labels: {remove: a}\nmatch: {kind: A}\n", input: *one, status: 2, says: [belongs to a step]}
- {name: a match as a step, profile: "steps:\n- labels: {remove: a}\n- match: {kind: A}\n", input: *one, status: 2, says: [the step before]}
- {name: a match key among the options, step: "drop: {kind: Job}", input: *one, status: 2, says: ["match: {kind: ...} beside drop"]}
- {name: kustomize's word for match, step: "{labels: {remove: a}, target: {kind: A}}", input: *one, status: 2, says: ["did you mean 'match'"]}
- {name: the option left out of a map, step: "labels: {team: net}", input: *one, status: 2, says: ["under one of: set, remove", explain labels]}
- {name: the option left out of a list, step: "tolerations: [gpu]", input: *one, status: 2, says: ["under one of: add, remove"]}
- {name: no space after a colon, step: "labels: {set: {team:net}}", input: *one, status: 2, says: [space after the colon]}
- {name: a profile's name as a step, step: daemonsets-tolerate-all, input: *one, status: 2, says: ["profile: daemonsets-tolerate-all"]}
- {name: a step as a profile's name, args: [-p, "labels: {remove: a}"], input: *one, status: 2, says: [with -e]}
- {name: a variable without its dollar, profile: "{vars: {a: b}, steps: [{annotations: {set: {a: '{{ vars.a }}'}}}]}", input: *one, prints: ["{{ vars.a }}"], says: ["did you mean '${{ vars.a }}'"]}
- {name: two transforms in a step, step: "{labels: {remove: a}, annotations: {remove: a}}", input: *one, status: 2, says: [its own step]}
- {name: a step without a transform, step: "match: {name: a}", input: *one, status: 2, says: [no transform]}
- {name: an unquoted expression in brackets, step: "labels: {set: {a: ${{ vars.a }}}}", input: *one, status: 2, says: [put quotes]}

- name: variables keep their types and spellings
  args: [--var, "keys=[a, b]", --var, n=1.50, --var, text=yes, --var, on=yes]
  profile: |
    vars: {keys: [], n: 1, version: 1.10, text: x, on: false, derived: "v${{ vars.version }}"}
    steps:
      - labels:
          remove: ${{ vars.keys }}
          set:
            a: ${{ vars.n }}
            b: ${{ vars.derived }}-${{ vars.version ~ 'x' }}
            c: ${{ vars.text }}
            d: ${{ vars.on and vars.n > 1 }}
  input: *one
  changes: {Service/web: {metadata.labels: {a: "1.50", b: v1.10-1.10x, c: "yes", d: "true"}}}

- name: a variable's text is never structure or a template
  args: [--var, "a=${{ 1 + 1 }}: [x]"]
  profile: "{vars: {a: null}, steps: [{annotations: {set: {a: '${{ vars.a }}', b: '$${{ vars.a }} {{ x }}', c: \"${{ {'k': {'k': '}}'}}.k.k }}\"}}}]}"
  input: *one
  changes: {Service/web: {metadata.annotations: {a: "${{ 1 + 1 }}: [x]", b: "${{ vars.a }} {{ x }}", c: "}}"}}}

- name: a manifest is never a template
  step: "annotations: {set: {copy: '${{ resource.data.a }}'}}"
  input: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: '${{ 1 + 1 }}'}}"
  changes: {ConfigMap/a: {metadata.annotations.copy: "${{ 1 + 1 }}"}}

- {name: a required variable, profile: "vars:\n  team:\nsteps: []\n", input: *one, status: 2, says: ["profile.yaml:2", --var team=]}
- {name: an undeclared --var, args: [--var, taem=a], profile: "{vars: {team: a}, steps: []}", input: *one, status: 2, says: ["did you mean 'team'"]}
- {name: a --var of the wrong type, args: [--var, n=many], profile: "{vars: {n: 1}, steps: []}", input: *one, status: 2, says: [must be a number]}
- {name: a --var without a value, args: [--var, n], profile: "steps: []", input: *one, status: 2, says: [NAME=VALUE]}
- {name: an undeclared variable in a condition, step: "{labels: {remove: a}, match: {where: vars.a or true}}", input: *one, status: 2, says: [not declared]}
- {name: variables in a circle, profile: "{vars: {a: '${{ vars.b }}', b: '${{ vars.a }}'}, steps: []}", input: *one, status: 2, says: [depends on itself]}

- name: an included profile gets its step's variables, then the caller's
  args: [--var, b=cli, --var, a=cli]
  profile: |
    steps:
      - profile: lib/outer.yaml
  files:
    lib/outer.yaml: "steps: [{profile: inner.yaml, vars: {a: '${{ resource.kind }}'}}]"
    lib/inner.yaml: "{vars: {a: null, b: x, c: x}, steps: [{labels: {set: {a: '${{ vars.a }}', b: '${{ vars.b }}', c: '${{ vars.c }}'}}}]}"
  input: *one
  changes: {Service/web: {metadata.labels: {a: Service, b: cli, c: x}}}
  says: ["the value of 'a' has no effect"]

- name: a profile step counts distinct resources
  step: "{profile: two.yaml, match: {name: web}, expect: 3}"
  files: &two {two.yaml: "{expect: 9, steps: [{labels: {remove: a}}, {relabel: {from: x=a, to: x=b}, expect: any}, {annotations: {remove: a}}]}"}
  input: *stream
  output: same

- {name: a profile's own expect, args: [-p, two.yaml], files: *two, input: *stream, status: 1, says: ["matched 4 resources; expected 9"]}
- {name: a profile step must find its names, step: "{profile: daemonsets-tolerate-all, match: {name: x}, expect: any}", input: *stream, status: 1, says: [daemonsets-tolerate-all, tolerate every taint]}
- {name: a profile that includes itself, profile: "steps: [{profile: profile.yaml}]", input: *one, status: 2, says: [includes itself]}
- {name: an unknown variable for a profile, step: "{profile: daemonsets-tolerate-all, vars: {a: b}}", input: *one, status: 2, says: ["no variable 'a'"]}
- {name: a profile cannot read the environment, step: "profile: /proc/self/environ", input: *one, status: 2, says: [cannot read]}

- name: under warn a profile step is undone as a whole
  step: "{profile: inner.yaml, onError: warn}"
  files:
    inner.yaml: |
      steps:
        - labels: {set: {hit: 1}}
        - annotations: {set: {n: "${{ resource.spec.replicas }}"}}
        - labels: {set: {last: 1}}
  input: *stream
  changes: {Deployment/web: {metadata.labels.hit: "1", metadata.labels.last: "1", metadata.annotations.n: "3"}}
  says: ["warning: inner.yaml:3: step 2 (annotations): Service shop/web"]

- name: a Secret's value stays out of an error
  step: "labels: {set: {a: '${{ resource.stringData.password }}'}}"
  input: "{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {password: \"hunter2's value\"}}"
  status: 1
  says: [Secret a, withheld]
  hides: [hunter2]

- name: also a part of it
  step: "labels: {set: {a: '${{ resource.stringData.password[2:9] }}'}}"
  input: "{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {password: \"my hunter2 value\"}}"
  status: 1
  says: [Secret a]
  hides: [hunter]

- define:
  - &map |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {mode: old}}
  - &merged {ConfigMap/settings: {data.mode: merged}}
  - &own {ConfigMap/settings: {data.mode: own}}
- {name: in a patch a merge key overrides earlier keys, step: "patch: {merge: {data: {mode: own, <<: {mode: merged}}}}", input: *map, changes: *merged}
- {name: so it does in a patch in a string, step: "patch: {merge: 'data: {mode: own, <<: {mode: merged}}'}", input: *map, changes: *merged}
- {name: a key after the merge key wins, step: "patch: {merge: {data: {<<: {mode: merged}, mode: own}}}", input: *map, changes: *own}
- {name: the first of several merged maps wins, step: "patch: {merge: {data: {mode: own, <<: [{mode: merged}, {mode: b}]}}}", input: *map, changes: *merged}
- {name: a merge key inside a merged map, step: "patch: {merge: {data: {<<: {mode: own, <<: {mode: merged}}}}}", input: *map, changes: *merged}
- {name: a merge key in a field's value, step: "fields: {set: {data: {mode: own, <<: {mode: merged}}}}", input: *map, changes: *merged}
- name: a merge key at the top of an added resource
  step: "add: {resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {mode: own}, <<: {data: {mode: merged}}}]}"
  input: *map
  changes: *merged
- name: a merged value may read the resource, also through a variable
  profile: |
    vars:
      data: {mode: own, <<: {mode: "${{ resource.kind }}"}}
    steps:
    - patch: {merge: {data: "${{ vars.data }}"}}
  input: *map
  changes: {ConfigMap/settings: {data.mode: ConfigMap}}
- name: a mistake in a merged value that wins is reported
  step: "patch: {merge: {data: {mode: own, <<: {mode: '${{ vars.nothing }}'}}}}"
  input: *map
  status: 2
  says: [nothing, not declared]
- name: the profile's own keys win over a later merge key
  step: "{fields: {set: {data.mode: own, <<: {data.mode: '${{ vars.nothing }}'}}}, match: {name: settings}, <<: {match: {name: other}}}"
  input: *map
  changes: *own
