# The texts from which each target starts, unless it takes them from the test cases.
path: ["a[0].b", 'a[b=c].a["b"]', "a[*]"]
selector: ["a in (b, c),!d,c>0"]
toleration: ["a/b=c:NoExecute"]
image: ["r.io:5000/a/b:1@sha256:0000000000000000000000000000000000000000000000000000000000000000"]
head_edit:
- "  name: a\n  labels:\n    a: b  # c\nspec:\n  a: [b]\n"
- "  name: a\n  annotations:\n    a: |+\n      b\n\n# c\ndata: {}\n"
- "  name: &a a\r\n  labels: {a: \"b\r\n   c\"}\r\nspec: *a\r\n"
- "  name: a\n  labels:\n    a: >-\n      b\nitems:\n- c\nmetadata:\n  name: b\nz: 1"
folded_edit:
- "name: a\n    args:\n    - |+\n      b\n\n    c: d\n  # e\n  tolerations:\n  - key: old\n"
- "a: \"b\n  c\"\n  affinity: {}\n    # d\n  volumes:\n\n    - >\n      e\n"
- "a: &b [c]\n  initContainers:\n  - 'd\n  e'\nstatus: *b\n"
# The next three have `from`, `to` and the text on a line each, or a pattern and names.
replace: ["30\n300\ncache 30, cache 300", "ab\nb\naab\nab", "a.b\n$1\\\na.b axb"]
replace_pattern: ["^(a+) (?P<b>.*)$\n\\g<b>\\t\\1;\naa b\nc", "x*\n-\naxxb", "(?i)v\\d{1,3}\\b\nv2\nV10 v3"]
import_target: ["(web|api)-.*\nweb-1\napi", "^a\\.b[0-9]?\\d$\na.b1\na.b12", "(?:[^a-c]x)?.+\ndxy\na"]
component:
- quay.io/cilium/operator-generic:v1
- registry.k8s.io/coredns/coredns:v1
- rancher/mirrored-coredns-coredns:1
- r.io/quay.io_cilium_cilium-arm64
- calico/node
- rancher/hardened-flannel
cel:
- "object.name in ['a', \"kube-web\"] && !object.name.startsWith('x') || object.other == 1"
- "object.groups.exists(g, g.split(':')[0] == 'system') ? object.count - 3 <= -1 : false"
- "object.?gone.?a.orValue('b') == 'b' && has(object.labels.app) && oldObject == null"
- "object.labels.filter(k, k.contains('/')).map(k, k + 'a').size() > 0 // c"
- "object.name.matches(r'^kube-\\w+$') != ({'a': 'B'}.a.lowerAscii() == 'b')"
expression:
- "resource.kind == 'HelmChart' and not resource.gone.too or vars.zero in [0, none]"
- "pod.spec.containers | map(attribute='image', default='') | list | length >= 2"
- "pod.spec.containers | selectattr('name', 'eq', \"a\") | first is defined"
- "(resource.spec.version | default('1')).partition('.')[0] is not versionbelow('2')"
importer:
- "namePrefix: a-\nnamespace: b\ncommonLabels: {a: b}\ncommonAnnotations: {c: '1'}\n"
- "images:\n- {name: web, newName: r.io/web, newTag: '2'}\nreplicas:\n- {name: web, count: 2}\n"
- |
  patches:
  - target: {kind: Deployment, name: w.*}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: --v=2}
      - {op: replace, path: /spec/template/spec/containers/0/env/0/value, value: c}
- |
  patches:
  - patch: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: web, labels: {app: null}}
      data: {mode: "on", b: "${{ a }}"}
