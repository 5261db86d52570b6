- define:
    - &input |
      {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {mode: fast}}
      ---
      {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 8080}]}}
      ---
      apiVersion: v1
      kind: Secret
      metadata:
        name: db
        annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"stringData": {"password": "hunter2hunter2"}}'}
      stringData: {password: hunter2hunter2}
    - &spread |
      {apiVersion: v1, kind: ConfigMap, metadata: {name: app, namespace: a}}
      ---
      {apiVersion: v1, kind: Service, metadata: {name: web, namespace: a}, spec: {ports: [{port: 1}]}}
      ---
      {apiVersion: v1, kind: Service, metadata: {name: web, namespace: b}, spec: {ports: [{port: 2}]}}

- name: a value comes from a later resource, whose kind may have any letter case
  step: &port |
    match: {name: app}
    labels: {set: {port: "${{ find('service', 'web').spec.ports[0].port }}"}}
  input: *input
  changes: &has_port
    ConfigMap/app: {metadata.labels: {port: "8080"}}

- name: find sees the earlier steps, and neither its own nor later ones
  profile: |
    steps:
      - {match: {name: web}, labels: {set: {stage: one}}}
      - {match: {name: [web, db]}, labels: {set: {stage: two, saw: "${{ find('Service', 'web').metadata.labels.stage }}"}}}
      - {match: {name: web}, labels: {set: {stage: three}}}
  input: *input
  changes:
    Service/web: {metadata.labels: {stage: three, saw: one}}
    Secret/db: {metadata.labels: {stage: two, saw: one}}

- name: find sees an added resource
  profile: |
    steps:
      - add: {resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: new}, data: {a: b}}]}
      - require: {that: "find('ConfigMap', 'new').data.a == 'b'"}
  input: *input
  prints: ["name: new"]

- name: find does not see a dropped resource
  args: [-e, "{drop: {}, match: {kind: Service}}"]
  step: *port
  input: *input
  status: 1
  says: [the stream has no service web, not the cluster]

- name: find works in a variable, which an included profile is given
  files:
    base.yaml: '{vars: {port: null}, steps: [{labels: {set: {port: "${{ vars.port }}"}}, match: {name: app}}]}'
  profile: |
    vars: {web: "${{ find('Service', 'web') }}"}
    steps: [{profile: base.yaml, vars: {port: "${{ vars.web.spec.ports[0].port }}"}}]
  input: *input
  changes: *has_port

- name: find works in where, also of exclude
  step: |
    labels: {set: {port: "8080"}}
    exclude: {where: "resource.data.mode != find('ConfigMap', 'app').data.mode"}
  input: *input
  changes: *has_port

- name: in where, a name that is missing finds nothing
  step: |
    labels: {set: {port: "8080"}}
    match: {where: "find('Service', resource.spec.serviceName).spec"}
    expect: any
  input: *input
  output: same

- name: a when that reads only the stream skips the whole step, with its expect
  step: |
    when: find('ConfigMap', 'app').data.mode == 'slow'
    steps:
      - {labels: {set: {a: b}}, match: {name: gone}}
      - add: {resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: new}}]}
      - {labels: {set: {a: b}}, when: "find('Pod', 'gone')"}
  input: *input
  output: same

- name: a group's when is decided once
  step: |
    when: find('ConfigMap', 'app').data.mode == 'fast'
    match: {name: app}
    steps:
      - fields: {set: {data.mode: slow}}
      - labels: {set: {port: "${{ find('Service', 'web').spec.ports[0].port }}"}}
  input: *input
  changes:
    ConfigMap/app: {data.mode: slow, metadata.labels: {port: "8080"}}

- name: a when that cannot be decided fails the run
  step: &undecided |
    when: find('ConfigMap', 'ap').data.mode
    steps: [{labels: {set: {a: b}}, onError: warn}]
  input: *input
  status: 1
  says: ["step 1 (group): when:", "nearest: ConfigMap app"]

- name: or skips the step, under onError
  step: "{when: \"find('ConfigMap', 'ap').data.mode\", onError: warn, steps: [{labels: {set: {a: b}}}]}"
  input: *input
  output: same
  says: ["[step-failed]"]

- name: a step that matches nothing need not find anything
  step: "{labels: {set: {a: \"${{ find('Pod', 'gone').kind }}\"}}, match: {kind: Job}, expect: any}"
  input: *input
  output: same

- name: find works in the options of add
  step: |
    add:
      resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: copy}, data: "${{ find('ConfigMap', 'app').data }}"}]
  input: *input
  prints: ["name: copy\ndata:\n  mode: fast"]

- name: find works in the options of namespace
  step: "{namespace: {set: \"${{ find('ConfigMap', 'app').data.mode }}\"}, match: {name: web}}"
  input: *input
  changes:
    Service/web: {metadata.namespace: fast}

- name: find works in the options of relabel
  step: "{relabel: {from: \"a=${{ find('ConfigMap', 'app').data.old }}\", to: a=fast}}"
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app, labels: {a: b}}, data: {old: b}}
  changes:
    ConfigMap/app: {metadata.labels.a: fast}

- name: a patch whose name is found applies to that resource alone
  step: |
    patch: {merge: {kind: ConfigMap, metadata: {name: "${{ find('ConfigMap', 'a').data.next }}"}, data: {x: z}}}
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {next: b}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: b}}
  changes:
    ConfigMap/b: {data: {x: z}}

- name: a container whose name is found must exist
  step: "{env: {set: {A: b}, container: [web, \"${{ find('Pod', 'p').metadata.name }}\"]}}"
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: web, image: a}]}}
  status: 1
  says: ["no container 'p'"]

- name: a miss names the nearest
  step: "{labels: {set: {a: \"${{ find('Service', 'wbe').kind }}\"}}}"
  input: *input
  status: 1
  says: [the stream has no Service wbe, "nearest: Service web"]

- name: two answers are an error
  step: *port
  input: *spread
  status: 1
  says: [2 answers, Service a/web, Service b/web, NAMESPACE]

- name: a namespace chooses
  step: &own_namespace |
    match: {name: app}
    labels: {set: {port: "${{ find('Service', 'web', resource.metadata.namespace).spec.ports[0].port }}"}}
  input: *spread
  changes:
    ConfigMap/app: {metadata.labels: {port: "1"}}

- name: resources that state no namespace share one
  step: *own_namespace
  input: *input
  changes: *has_port

- name: a namespace that is not known needs -n
  step: &in_shop |
    match: {name: app}
    labels: {set: {port: "${{ find('Service', 'web', namespace='shop').spec.ports[0].port }}"}}
  input: *input
  status: 1
  says: [-n]

- {name: -n gives it, args: [-n, shop], step: *in_shop, input: *input, changes: *has_port}

- name: a Secret has its keys but no values
  step: |
    match: {name: app}
    fields: {set: {data.all: "${{ find('Secret', 'db') | tojson }}", data.keys: "${{ find('Secret', 'db').stringData | join }}"}}
  input: *input
  changes:
    ConfigMap/app:
      data.keys: password
      data.all: '{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "db", "annotations": {}}, "stringData": {"password": null}}'

- name: reading a Secret's value is an error, even with a default
  step: "{labels: {set: {a: \"${{ find('Secret', 'db').stringData.password | default('x') }}\"}}}"
  input: *input
  status: 1
  says: [without its values]

- name: a hash of a Secret without its values is refused, since it would never change
  step: "{annotations: {set: {a: \"${{ find('Secret', 'db') | toyaml | sha256 }}\"}}, match: {name: app}}"
  input: *input
  status: 1
  says: [would not change, checksum]

- name: so is a hash of its data as JSON
  step: "{annotations: {set: {a: \"${{ find('Secret', 'db').stringData | tojson | sha256 }}\"}}, match: {name: app}}"
  input: *input
  status: 1
  says: [would not change, checksum]

- name: a Secret cannot be copied empty
  step: "{fields: {set: {data: \"${{ find('Secret', 'db').stringData }}\"}}, match: {name: app}}"
  input: *input
  status: 1
  says: [without its values]

- name: a Secret inside another resource has no values either
  step: "{labels: {set: {a: \"${{ find('Wrapper', 'w').spec.manifest.data.key }}\"}}}"
  input: |
    {apiVersion: x.example/v1, kind: Wrapper, metadata: {name: w}, spec: {manifest: {kind: Secret, data: {key: c2VjcmV0}}}}
  status: 1
  hides: [c2VjcmV0]

- name: a name that comes from a Secret stays out of the error
  step: "{labels: {set: {a: b}}, match: {kind: Secret, where: \"find('Service', resource.stringData.password[1:])\"}}"
  input: *input
  status: 1
  hides: [unter2]

- {name: find needs a kind and a name, step: "{labels: {set: {a: \"${{ find('Pod') }}\"}}}", status: 2, says: ["find(KIND, NAME)"]}
- {name: find is no glob, step: "{labels: {remove: a}, match: {name: \"${{ find('Pod', 'a').kind }}\"}}", status: 2, says: [nor call find]}

- name: a file is relative to the profile that names it, and is no template
  files:
    lib/base.yaml: "steps: [{fields: {set: {data.mode: \"${{ file('note.txt') }}\"}}, match: {name: app}}]"
    lib/note.txt: "\uFEFF${{ a }}\r\nb: c\r\n"
  profile: "steps: [{profile: lib/base.yaml}]"
  input: *input
  changes:
    ConfigMap/app: {data.mode: "${{ a }}\nb: c\n"}

- name: a file's data keeps its spelling
  files: {versions.yaml: "web: 1.10\n"}
  step: "{labels: {set: {v: \"${{ (file('versions.yaml') | fromyaml).web }}\"}}, match: {name: app}}"
  input: *input
  changes:
    ConfigMap/app: {metadata.labels: {v: "1.10"}}

- {name: a missing file, step: "{labels: {set: {a: \"${{ resource.kind ~ file('no.txt') }}\"}}}", status: 2, says: [cannot read no.txt]}
- {name: a device, step: "{labels: {set: {a: \"${{ file('/dev/null') }}\"}}}", status: 2, says: [not an ordinary file]}
- {name: a computed path, step: "{labels: {set: {a: \"${{ file(resource.kind) }}\"}}}", status: 2, says: [literal path]}
- {name: a binary file, files: {a.bin: "a\0b"}, step: "{labels: {set: {a: \"${{ file('a.bin') }}\"}}}", status: 2, says: [a.bin is not text]}
