- {name: a mistyped command, args: [dif], status: 2, says: ["did you mean 'postrender diff'?"]}
- {name: help as a command, args: [help], status: 2, says: ["did you mean 'postrender --help'?"]}
- {name: a word like no command, args: [zzz], status: 2, says: ["choose from: argocd, check, diff"]}
- {name: a transform as a command, args: [labels], status: 2, says: ["postrender explain labels"]}
- {name: a file without -f, args: [chart.yaml], status: 2, says: [write -f chart.yaml]}
- {name: a file without -f after a command, args: [diff, chart.yaml], status: 2, says: [write -f chart.yaml]}
- {name: a second file after one -f, args: [-f, a.yaml, b.yaml], status: 2, says: [each file needs its own -f]}
- {name: a directory without -f, files: {out/a.yaml: ""}, args: [out], status: 2, says: [write -f out]}
- {name: a profile without -p, files: {prod.yaml: "steps: []"}, args: [prod.yaml], status: 2, says: [write -p prod.yaml]}
- {name: a built-in without -p, args: [diff, remove-critical-pod], status: 2, says: [write -p remove-critical-pod]}
- {name: a step without -e, args: ["env: {set: {A: hunter2}}"], status: 2, says: [write -e], hides: [hunter2]}
- {name: a step without quotes, args: [-e, "labels:", "{set:", "{a:", "b}}"], status: 2, says: [quote it whole]}
- {name: a variable without --var, args: [--var, a=b, token=hunter2], status: 2, says: [write --var], hides: [hunter2]}
- {name: a word too many, args: [explain, labels, args], status: 2, says: ["'args' is not expected"]}
- {name: options before the command, args: [-p, x, diff], status: 2, says: ["postrender diff [OPTIONS]"]}
- {name: a mistyped option, args: [--profil, x], status: 2, says: ["did you mean --profile?"]}
- {name: another tool's option, args: [--namespace, x], status: 2, says: ["did you mean --default-namespace?"]}
- {name: a dry run, args: [--dry-run], status: 2, says: ["'postrender diff' shows"]}
- {name: another command's option, args: [--exit-code], status: 2, says: ["it belongs to 'postrender diff'"]}
- {name: the filter's option, args: [diff, -i], status: 2, says: ["it belongs to 'postrender' without a command"]}
- {name: an option and its value in one word, args: ["--profile prod.yaml"], status: 2, says: [write --profile=VALUE]}
- {name: a short option and its value in one word, args: ["-p prod.yaml"], status: 2, says: [--post-renderer-args]}
- {name: a short option with an equals sign, args: [diff, -n=shop], status: 2, says: [--default-namespace=VALUE]}
- {name: a step in one word with its option, args: ["--step env: {set: {A: hunter2}}"], status: 2, hides: [hunter2]}
- name: a chart in place of its manifests
  files: {chart/Chart.yaml: "name: a", chart/templates/a.yaml: "{{ .Values }}"}
  args: [-f, chart, -p, remove-critical-pod]
  status: 1
  says: [helm template chart]
- {name: an option without its value, args: [diff, -p], status: 2, says: [requires an argument]}
- {name: an unknown format, args: [diff, --format, yaml], status: 2, says: ["'text', 'json'"]}

- name: explain lists transforms, profiles and checks
  args: [explain]
  prints: ["\n  tolerations ", "\n  daemonsets-tolerate-all ", "\n  webhook-deadlock "]
- name: explain shows a transform's options and its example's diff
  args: [explain, tolerations]
  prints: ["  remove  [list of (string or Toleration)]", tolerationSeconds, "+      - key: spot"]
- {name: explain shows what is required, args: [explain, relabel], prints: ["from  [string; required]"]}
- {name: explain shows defaults, args: [explain, step], prints: ["[fail or warn; default: fail]"]}
- {name: explain shows a profile's YAML, args: [explain, daemonsets-tolerate-all], prints: ["\nsteps:\n"]}
- {name: explain shows a check, args: [explain, webhook-deadlock], prints: [error]}
- {name: explain suggests a spelling, args: [explain, helmvalues], status: 2, says: ["did you mean 'helmValues'?"]}
- {name: explain suggests a longer name, args: [explain, deadlock], status: 2, says: ["'webhook-deadlock'"]}
- {name: explain always has a nearest name, args: [explain, acme/absent], status: 2, says: [the nearest is]}

- {name: a pod's field as a transform, step: "nodeSelector: {a: b}", status: 2, says: ["pod: {merge: {nodeSelector:"]}
- {name: a container's field as a transform, step: "resources: {}", status: 2, says: ["containers: {merge: {resources:"]}
- {name: another transform's verb, step: "labels: {add: {a: b}}", status: 2, says: ["in its place: set, remove"]}
- name: a container in match
  step: "{env: {set: {A: b}}, match: {container: web}}"
  status: 2
  says: [put it under env]
