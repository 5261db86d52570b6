- define:
    - &input |
      {apiVersion: v1, kind: ConfigMap, metadata: {name: web}}
    - &tier |
      vars: {tier: none}
      steps: [{labels: {set: {tier: "${{ vars.tier }}"}}}]
    - &dev
      ConfigMap/web: {metadata.labels: {tier: dev}}
    - &prod
      ConfigMap/web: {metadata.labels: {tier: prod}}
    - &none
      ConfigMap/web: {metadata.labels: {tier: none}}

- name: a later file beats an earlier one, and --var beats all
  args: [--var, c=flag, --vars-file, all.yaml, --vars-file, prod.yaml]
  files:
    all.yaml: '{a: all, b: all, c: all, d: all, otherRelease: [x]}'
    prod.yaml: '{b: prod, c: prod, d: null}'
  profile: |
    vars: {a: null, b: x, c: x, d: default}
    steps: [{labels: {set: {all: "${{ vars.a }}-${{ vars.b }}-${{ vars.c }}-${{ vars.d }}"}}}]
  input: *input
  changes:
    ConfigMap/web: {metadata.labels: {all: all-prod-flag-default}}

- name: a file's values are typed and keep their spelling
  args: [--vars-file, v.yaml]
  files: {v.yaml: '{version: 1.10, frozen: yes, names: web}'}
  profile: |
    vars: {version: null, frozen: null, names: []}
    steps:
      - labels: {set: {version: "${{ vars.version }}", first: "${{ vars.names[0] }}"}}
      - fields: {set: {immutable: "${{ vars.frozen }}"}}
  input: *input
  changes:
    ConfigMap/web: {metadata.labels: {version: "1.10", first: web}, immutable: true}

- name: a file reaches an included profile
  args: [--vars-file, v.json]
  files: {v.json: '{"tier": "prod"}', base.yaml: *tier}
  profile: 'steps: [{profile: base.yaml}]'
  input: *input
  changes: *prod

- name: a file may set nothing
  args: [--vars-file, v.yaml]
  files: {v.yaml: "# nothing yet\n"}
  profile: *tier
  input: *input
  changes: *none

- name: a file's text is no template
  args: [--vars-file, v.yaml]
  files: {v.yaml: "note: ${{ vars.other }}\n"}
  profile: '{vars: {note: ""}, steps: [{annotations: {set: {note: "${{ vars.note }}"}}}]}'
  input: *input
  prints: ["${{ vars.other }}"]
  says: ["v.yaml:1", "[literal-braces]"]

- name: text cannot stand for a boolean
  args: [--vars-file, v.yaml]
  files: {v.yaml: "debug: 'false'\n"}
  profile: '{vars: {debug: false}, steps: []}'
  status: 2
  says: ["v.yaml:1: debug is a string, but must be a boolean"]

- {name: a missing file, args: [--vars-file, v.yaml], profile: *tier, status: 2, says: [cannot read v.yaml]}
- {name: a broken file, args: [--vars-file, v.yaml], files: {v.yaml: "a: 1\nb: [\n"}, profile: *tier, status: 2, says: ["v.yaml:"]}
- {name: a name twice, args: [--vars-file, v.yaml], files: {v.yaml: "a: 1\na: 2\n"}, profile: *tier, status: 2, says: ["v.yaml:2: duplicate key"]}
- {name: two documents, args: [--vars-file, v.yaml], files: {v.yaml: "a: 1\n---\nb: 2\n"}, profile: *tier, status: 2, says: [a variables file cannot have more]}
- {name: a dotenv file, args: [--vars-file, v.env], files: {v.env: "tier=hunter2\n"}, profile: *tier, status: 2, says: [not NAME=VALUE], hides: [hunter2]}
- {name: names under vars, args: [--vars-file, v.yaml], files: {v.yaml: "vars: {tier: prod}"}, profile: *tier, status: 2, says: ["not under 'vars'"]}
- {name: a manifest as variables, args: [--vars-file, v.yaml], files: {v.yaml: *input}, profile: *tier, status: 2, says: [this is a manifest]}

- name: a typo in a file gets a warning
  args: [--vars-file, v.yaml]
  files: {v.yaml: "mirorr: m.example\n"}
  profile: '{vars: {mirror: none}, steps: [{labels: {set: {a: "${{ vars.mirror }}"}}}]}'
  input: *input
  prints: [none]
  says: ["v.yaml:1", "did you mean 'mirror'", "[unused-variable]"]

- name: similar names of other releases get none
  args: [--vars-file, v.yaml]
  files: {v.yaml: '{lbHost: a, dbHosts: [b], dbHost2: c, unread: d}'}
  profile: '{vars: {dbHost: none, unread: x}, steps: [{labels: {set: {tier: "${{ vars.dbHost }}"}}}]}'
  input: *input
  changes: *none

- name: a --var that loses to an include's vars
  args: [--var, tier=prod]
  files: {base.yaml: *tier}
  profile: &pinned 'steps: [{profile: base.yaml, vars: {tier: dev}}]'
  input: *input
  changes: *dev
  says: ["--var: the value of 'tier' has no effect", "profile.yaml:1", "[unused-variable]"]

- name: a file's value that loses to an include's vars
  args: [--vars-file, v.yaml]
  files: {base.yaml: *tier, v.yaml: "tier: prod\n"}
  profile: *pinned
  input: *input
  changes: *dev
  says: ["v.yaml:1: the value of 'tier' has no effect"]

- name: the including step can accept that
  args: [--var, tier=prod]
  files: {base.yaml: *tier}
  profile: 'steps: [{profile: base.yaml, vars: {tier: dev}, ignoreWarnings: unused-variable}]'
  input: *input
  changes: *dev

- name: a --var that is passed on has an effect
  args: [--var, tier=prod]
  files: {base.yaml: *tier}
  profile: '{vars: {tier: dev}, steps: [{profile: base.yaml, vars: {tier: "${{ vars.tier }}"}}]}'
  input: *input
  changes: *prod

- name: a --var that reaches one of two includes has an effect
  args: [--var, tier=prod]
  files: {base.yaml: *tier}
  profile: 'steps: [{profile: base.yaml, vars: {tier: dev}}, {profile: base.yaml}]'
  input: *input
  changes: *prod

- name: a --var that nothing reads
  args: [--var, tier=prod]
  profile: '{vars: {tier: dev}, steps: []}'
  input: *input
  output: same
  says: [no step reads it]

- name: a --var for a skipped step or a replaced default gets no warning
  args: [--var, tier=prod, --var, site=eu, --var, host=given]
  profile: |
    vars: {tier: dev, site: us, host: "${{ vars.site }}.example"}
    steps: [{when: "false", labels: {set: {a: "${{ vars.tier }}", b: "${{ vars.host }}"}}}]
  input: *input
  output: same

- name: a --var that only -e reads gets no warning
  args: [--var, tier=prod]
  profile: '{vars: {tier: dev}, steps: []}'
  step: 'labels: {set: {tier: "${{ vars.tier }}"}}'
  input: *input
  changes: *prod

- name: a variable that is not passed on, through two levels
  files: {base.yaml: *tier, middle.yaml: 'steps: [{profile: base.yaml}]'}
  profile: '{vars: {tier: prod}, steps: [{profile: middle.yaml}]}'
  input: *input
  changes: *none
  says: ["profile.yaml:1: the variable 'tier' has no effect", "base.yaml:1", 'vars: {tier: "${{ vars.tier }}"}']

- name: a --var reaches both profiles without being passed on
  args: [--var, tier=prod]
  files: {base.yaml: *tier}
  profile: '{vars: {tier: dev}, steps: [{profile: base.yaml}]}'
  input: *input
  changes: *prod

- name: two profiles may each use one name for themselves
  files: {base.yaml: *tier}
  profile: '{vars: {tier: web}, steps: [{profile: base.yaml, match: {name: "${{ vars.tier }}"}}]}'
  input: *input
  changes: *none

- name: an included profile that does not read what it is given
  files: {base.yaml: '{vars: {tier: none}, steps: []}'}
  profile: *pinned
  input: *input
  output: same
  says: [the included profile does not read it]

- name: a required variable is not inherited, and the error says so
  files: {base.yaml: '{vars: {tier: null}, steps: []}'}
  profile: '{vars: {tier: prod}, steps: [{profile: base.yaml}]}'
  status: 2
  says: [passes it on]

- name: a skipped profile needs no value for a default that is made from a required variable
  files:
    base.yaml: |
      vars: {site: null, host: "${{ vars.site }}.example"}
      steps: [{labels: {set: {host: "${{ vars.host }}"}}}]
  profile: 'steps: [{profile: base.yaml, when: "false"}]'
  input: *input
  output: same
