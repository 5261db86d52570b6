- name: YAML in a string keeps its comments and style
  step: "helmValues: {merge: {operator: {replicas: 2}}, args: {operator.extraArgs: [--debug=false, --new=1]}}"
  input: |
    apiVersion: helm.cattle.io/v1
    kind: HelmChart
    metadata: {name: cilium}
    spec:
      valuesContent: |
        # one node only
        operator:
          replicas: 1  # for now
          extraArgs:
            - "--debug=true"
        other: [a,b]
  diff: |
    -      replicas: 1  # for now
    +      replicas: 2  # for now
    -        - "--debug=true"
    +        - "--debug=false"
    +        - "--new=1"

- name: missing values are created in each kind's own place
  step: "helmValues: {merge: {a: {b: 1}}}"
  input: |
    {apiVersion: helm.cattle.io/v1, kind: HelmChartConfig, metadata: {name: k}}
    ---
    {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: f}, spec: {values: null}}
    ---
    {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: a}, spec: {source: {chart: c}}}
  changes:
    HelmChartConfig/k: {spec.valuesContent: "a:\n  b: 1\n"}
    HelmRelease/f: {spec.values: {a: {b: 1}}}
    Application/a: {spec.source.helm.valuesObject: {a: {b: 1}}}

- name: a null is written out, and a list is replaced
  step: "helmValues: {merge: {limits: null, new: {gone: null}, env: [{name: B}], keep: {}}}"
  input: "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: f}, spec: {values: {limits: {cpu: 1}, env: [{name: A}], keep: {a: 1}}}}"
  changes: {HelmRelease/f: {spec.values: {limits: null, new: {gone: null}, env: [{name: B}], keep: {a: 1}}}}
  says: [client-side apply, "limits, new.gone", spec.values, null-value]

- name: a null in values that are text survives any apply, so it gets no warning
  step: "helmValues: {merge: {limits: null}}"
  input: |
    {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: a}, spec: {source: {helm: {values: "a: 1\n"}}}}
  changes: {Application/a: {spec.source.helm.values: "a: 1\nlimits: null\n"}}

- name: a chart that a plugin renders gets no helm beside it
  step: "helmValues: {merge: {a: 1}}"
  input: "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: a}, spec: {source: {chart: c, plugin: {}}}}"
  status: 1
  says: ["spec.source has 'plugin'"]

- name: a source with another renderer does no harm unless the step names its chart
  step: "helmValues: {merge: {a: 1}, chart: c}"
  input: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: a}
    spec: {sources: [{chart: other, kustomize: {}}, {chart: c}]}
  changes: {Application/a: {"spec.sources[1].helm.valuesObject": {a: 1}}}

- name: Argo CD's string is edited only where no object hides it
  step: "helmValues: {merge: {a: 2}}"
  input: |
    {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: text}, spec: {source: {helm: {values: "a: 1\n"}}}}
    ---
    {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: both}, spec: {source: {helm: {values: "a: 1\n", valuesObject: {b: 1}}}}}
  changes:
    Application/text: {spec.source.helm.values: "a: 2\n"}
    Application/both: {spec.source.helm.valuesObject.a: 2}

- name: k3s's object outranks its string, but a list stays where it is
  step: "helmValues: {merge: {a: 2}, args: {flags: [--y=1]}}"
  input: '{apiVersion: helm.cattle.io/v1, kind: HelmChart, metadata: {name: k}, spec: {valuesContent: "a: 1\nflags: [--x]\n", values: {b: 1}}}'
  changes: {HelmChart/k: {spec.values.a: 2, spec.valuesContent: "a: 1\nflags: [--x, --y=1]\n"}}

- name: an entry of set would outrank the edit
  step: "helmValues: {args: {operator.extraArgs: [--a=1]}}"
  input: '{apiVersion: helm.cattle.io/v1, kind: HelmChart, metadata: {name: k}, spec: {set: {"operator.extraArgs[0]": --b}}}'
  status: 1
  says: ['spec.set["operator.extraArgs[0]"] outranks', fields]

- name: a parameter would outrank the edit
  step: "helmValues: {merge: {image: {tag: v2}}}"
  input: &parameter "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: a}, spec: {source: {helm: {parameters: [{name: image.tag, value: v1}]}}}}"
  status: 1
  says: ["spec.source.helm.parameters[name='image.tag'] outranks"]

- name: a parameter that agrees, or is about another key, is no obstacle
  step: "helmValues: {merge: {image: {tag: v1, name: x}}}"
  input: *parameter
  changes: {Application/a: {spec.source.helm.valuesObject: {image: {tag: v1, name: x}}}}

- name: a new list may hide one that is not seen
  step: "helmValues: {args: {extraArgs: [--a=1]}}"
  input: "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: f}, spec: {valuesFrom: [{kind: ConfigMap, name: c}]}}"
  changes: {HelmRelease/f: {spec.values.extraArgs: [--a=1]}}
  says: [valuesFrom]

- name: several charts need a name
  step: "helmValues: {merge: {a: 1}}"
  input: &several "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: a}, spec: {sources: [{ref: values}, {chart: web}, {chart: db}]}}"
  status: 1
  says: ["several charts: web, db", "'chart'"]

- name: the named chart alone is edited
  step: "helmValues: {chart: db, merge: {a: 1}}"
  input: *several
  changes: {Application/a: {"spec.sources[2].helm": {valuesObject: {a: 1}}}}

- name: a misspelt chart is a miss
  step: "helmValues: {chart: dbb, merge: {a: 1}}"
  input: *several
  status: 1
  says: ["nearest: chart 'db'"]

- name: plain sources and kinds of the same name in other groups do not count
  step: "{helmValues: {merge: {a: 1}}, expect: 0}"
  input: |
    {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: a}, spec: {source: {path: overlays/prod}}}
    ---
    {apiVersion: source.toolkit.fluxcd.io/v1, kind: HelmChart, metadata: {name: b}, spec: {chart: web}}
  output: same

- name: a flag in two words keeps its form, under a path through a list
  step: "helmValues: {args: {'workers[name=b].args': [--port=81]}}"
  input: "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: f}, spec: {values: {workers: [{name: a}, {name: b, args: [--port, 80, --n, 3]}]}}}"
  changes: {HelmRelease/f: {"spec.values.workers[1].args": [--port, "81", --n, 3]}}

- name: flags cannot go into a map
  step: "helmValues: {args: {extraArgs: [--a=1]}}"
  input: "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: f}, spec: {values: {extraArgs: {a: 2}}}}"
  status: 1
  says: [extraArgs in its values is not a list, merge]

- name: a scalar in the way is named
  step: "helmValues: {args: {operator.extraArgs: [--a=1]}}"
  input: '{apiVersion: helm.cattle.io/v1, kind: HelmChart, metadata: {name: k}, spec: {valuesContent: "operator: off"}}'
  status: 1
  says: ["operator is a boolean"]

- name: broken embedded YAML is an error with its line
  step: "helmValues: {merge: {a: 1}}"
  input: '{apiVersion: helm.cattle.io/v1, kind: HelmChart, metadata: {name: k}, spec: {valuesContent: "a: 1\nb: c: d\n"}}'
  status: 1
  says: ["spec.valuesContent, line 2"]

- name: values that are only a comment keep it
  step: "helmValues: {merge: {a: 1}}"
  input: '{apiVersion: helm.cattle.io/v1, kind: HelmChart, metadata: {name: k}, spec: {valuesContent: "# none yet"}}'
  changes: {HelmChart/k: {spec.valuesContent: "# none yet\na: 1"}}

- name: options may read the resource
  step: "helmValues: {merge: {fullnameOverride: '${{ resource.metadata.name }}'}}"
  input: "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: f}}"
  changes: {HelmRelease/f: {spec.values.fullnameOverride: f}}
