- define:
    - &web |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        replicas: 1
    - &typo "fields: {set: {spec.replicaz: 3}}"

- {name: a warning has its code, step: *typo, input: *web, says: ["warning: ", "did you mean 'replicas'? [unknown-field]"]}
- name: the flag makes a warning fail the run
  args: [--warnings-as-errors]
  step: *typo
  input: *web
  status: 1
  says: [replicaz, "[unknown-field]", 1 warning counts as an error]
- name: so does an included profile
  files: {strict.yaml: "{warningsAsErrors: true, steps: []}"}
  profile: "steps: [{profile: strict.yaml}, {fields: {set: {spec.replicaz: 3}}}]"
  input: *web
  status: 1
  says: ["[unknown-field]"]
- name: a skipped profile does not
  files: {strict.yaml: "{warningsAsErrors: true, steps: []}"}
  profile: "steps: [{profile: strict.yaml, when: 'false'}, {fields: {set: {spec.replicaz: 3}}}]"
  input: *web
  says: ["warning: "]
- name: a step accepts only its own warnings
  args: [-e, "{fields: {set: {spec.newer: 3}}, ignoreWarnings: unknown-field}"]
  step: *typo
  input: *web
  says: [replicaz]
  hides: ["field spec.newer"]
- name: a profile step accepts those of the steps inside it
  args: [--warnings-as-errors]
  files: {inner.yaml: "{vars: {a: b}, steps: [{fields: {set: {spec.newer: '{{ vars.a }}'}}}]}"}
  step: "{profile: inner.yaml, ignoreWarnings: [unknown-field, literal-braces]}"
  input: *web
  changes: {Deployment/web: {spec.newer: "{{ vars.a }}"}}
- name: a misspelt code is refused
  step: "{labels: {set: {a: b}}, ignoreWarnings: [unknown-fields]}"
  input: *web
  status: 2
  says: ["did you mean 'unknown-field'?"]
- name: the warnings of onError never fail the run
  args: [--warnings-as-errors, -e, "{labels: {set: {a: b}}, match: {name: gone}, onError: warn}"]
  step: "{patch: {json: [{op: remove, path: /missing}]}, match: {name: web}, onError: warn}"
  input: *web
  output: same
  says: ["expected 1+ [step-failed]", /missing]
- name: a warning is not lost when the run fails for another reason
  args: [--warnings-as-errors, -e, *typo]
  step: "{labels: {set: {a: b}}, match: {name: gone}}"
  input: *web
  status: 1
  says: [replicaz, matched no resource]
- {name: explain describes a code, args: [explain, unknown-field], prints: [Fix the spelling, ignoreWarnings]}

- name: one run names every step that missed, in any pass
  profile: |
    steps:
      - {labels: {set: {a: b}}, match: {name: first}}
      - checksum: {}
      - {labels: {set: {a: b}}, match: {name: second}}
  input: *web
  status: 1
  says: ["postrender: profile.yaml:2: step 1 (labels) matched no", "postrender: profile.yaml:4: step 3 (labels) matched no"]
- name: a miss is not repeated for the profile around it
  files: {inner.yaml: "{expect: 1+, steps: [{labels: {set: {a: b}}, match: {name: gone}}]}"}
  step: "profile: inner.yaml"
  input: *web
  status: 1
  says: ["step 1 (labels) matched no"]
  hides: ["(profile inner.yaml) matched"]
