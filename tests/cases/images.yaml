- define:
  - &pod |
    apiVersion: v1
    kind: Pod
    metadata: {name: a}
    spec:
      containers:
      - name: app
        image: nginx:1.25@sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
        args: [--helper, "quay.io/team/helper:1", --class=quay.io/team, "--redis=redis:6379", --base-image=quay.io/teams/base]
        env: [{name: SIDECAR, value: "index.docker.io/envoy:1"}]

- name: the longest prefix wins, at a slash, in flags and variables too
  step: "images: {mirror: {docker.io: m.io/hub, quay.io: m.io/quay, quay.io/team/: m.io/team}, strict: true}"
  input: *pod
  changes:
    Pod/a:
      spec.containers[0].image: m.io/hub/library/nginx:1.25@sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
      spec.containers[0].args[1]: m.io/team/helper:1
      spec.containers[0].args[4]: --base-image=m.io/quay/teams/base
      spec.containers[0].env[0].value: m.io/hub/library/envoy:1
  says: ["args[2] [leftover]"]

- name: an image under a target stays
  step: "images: {mirror: {quay.io: quay.io/team}}"
  input: *pod
  changes: {Pod/a: {"spec.containers[0].args[4]": --base-image=quay.io/team/teams/base}}

- name: set replaces tag and digest together, before the mirror
  step: "images: {set: {docker.io/library/nginx: 'nginx:1.27'}, mirror: {nginx: m.io/web}}"
  input: *pod
  changes: {Pod/a: {"spec.containers[0].image": "m.io/web:1.27"}}

- name: a new name alone keeps the version
  step: "images: {set: {envoy: m.io/envoy}}"
  input: *pod
  changes: {Pod/a: {"spec.containers[0].env[0].value": "m.io/envoy:1"}}

- name: a misspelt name is a miss, although its replacement's name is there
  step: "images: {set: {ngnix: 'nginx:1.27'}}"
  input: *pod
  status: 1
  says: ["nearest: image 'docker.io/library/nginx'"]

- name: strict names the image that is left
  step: "images: {mirror: {docker.io: m.io/hub}, strict: true}"
  input: *pod
  status: 1
  says: [Pod a, "quay.io/team/helper:1", outside the mirrors]

- name: known custom resources, ephemeral containers and image volumes are reached
  step: "images: {mirror: {quay.io: m.io}, strict: true}"
  input: |
    {apiVersion: monitoring.coreos.com/v1, kind: Prometheus, metadata: {name: p}, spec: {image: quay.io/p, thanos: {image: "quay.io/t:1"}}}
    ---
    {apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: c}, spec: {imageName: "quay.io/pg:17"}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {ephemeralContainers: [{name: e, image: quay.io/e}], volumes: [{name: v, image: {reference: quay.io/v}}]}}
  changes:
    Prometheus/p: {spec.image: m.io/p, spec.thanos.image: "m.io/t:1"}
    Cluster/c: {spec.imageName: "m.io/pg:17"}
    Pod/a: {"spec.ephemeralContainers[0].image": m.io/e, "spec.volumes[0].image.reference": m.io/v}

- name: placeholders stay, and so does a short name in a flag, with a warning
  step: "images: {mirror: {docker.io: m.io}}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: istio-proxy, image: auto}, {name: b, image: $IMAGE, args: ['--image=busybox:1']}]}}"
  output: same
  says: [not a valid reference, "busybox:1 has no registry"]

- {name: a scheme, step: "images: {mirror: {quay.io: 'https://m.io'}}", status: 2, says: [no scheme], output: ""}
- {name: a tag in a name, step: "images: {set: {'a:1': 'a:2'}}", status: 2, says: [more than an image's name], output: ""}
- {name: only a tag, step: "images: {set: {nginx: 1.27}}", status: 2, says: [only a tag], output: ""}
- {name: a short digest, step: "images: {set: {a: 'a@sha256:abc'}}", status: 2, says: [64 hexadecimal], output: ""}
- {name: a chain, step: "images: {set: {a: b, b: c}}", status: 2, says: [would replace again], output: ""}
- {name: strict alone, step: "images: {set: {a: b}, strict: true}", status: 2, says: [needs a mirror], output: ""}

- name: a name is sought although its reference depends on the resource
  step: "images: {set: {ngnix: 'nginx:${{ resource.metadata.name }}'}}"
  input: *pod
  status: 1
  says: [matched no resource]

- name: each reference of a list moves, but none among other words
  step: "images: {mirror: {quay.io: mirror.example.com}}"
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: a}
    spec:
      containers:
      - name: a
        command: ["--driver=mode=Fast,image=quay.io/a:1"]
        args: ["--warm=quay.io/a:1,quay.io/b:2", "crane pull quay.io/a:1", "IMAGE=quay.io/a:1 run"]
        env:
        - name: VERSIONS
          value: |
            3.7=quay.io/a:1
            3.8=quay.io/a:2
  diff: |
    -    command: ["--driver=mode=Fast,image=quay.io/a:1"]
    -    args: ["--warm=quay.io/a:1,quay.io/b:2", "crane pull quay.io/a:1", "IMAGE=quay.io/a:1 run"]
    +    command: ["--driver=mode=Fast,image=mirror.example.com/a:1"]
    +    args: ["--warm=mirror.example.com/a:1,mirror.example.com/b:2", "crane pull quay.io/a:1", "IMAGE=quay.io/a:1 run"]
    -        3.7=quay.io/a:1
    -        3.8=quay.io/a:2
    +        3.7=mirror.example.com/a:1
    +        3.8=mirror.example.com/a:2
  says: [leftover]

- name: strict takes no taint, network or address for an image
  step: "images: {mirror: {quay.io: m.io}, strict: true}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, args: ['--taint=example.com/gpu:NoSchedule', --image-clients=10.0.0.0/8, '--image-server=thumbs:9000']}]}}"
  output: same

- name: a placeholder for a digest hides no image
  step: "images: {mirror: {quay.io: m.io}, set: {b: 'b:2'}}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: 'quay.io/a@sha256:abc'}, {name: b, image: 'b@sha256:DIGEST'}]}}"
  changes: {Pod/a: {"spec.containers[0].image": "m.io/a@sha256:abc", "spec.containers[1].image": "b:2"}}

- name: an operator's pod template moves, and a parameter or a package's short name quietly stays
  step: "images: {mirror: {docker.io: m.io}}"
  input: |
    {apiVersion: elasticsearch.k8s.elastic.co/v1, kind: Elasticsearch, metadata: {name: e}, spec: {nodeSets: [{podTemplate: {spec: {initContainers: [{name: i, image: busybox}]}}}]}}
    ---
    {apiVersion: tekton.dev/v1, kind: Task, metadata: {name: t}, spec: {steps: [{name: s, image: $(params.builder)}]}}
    ---
    {apiVersion: pkg.crossplane.io/v1, kind: Provider, metadata: {name: p}, spec: {package: "team/provider:v1"}}
  changes: {Elasticsearch/e: {"spec.nodeSets[0].podTemplate.spec.initContainers[0].image": m.io/library/busybox}}

- name: a full reference moves in any string outside CRDs and Secrets
  step: &strict "images: {mirror: {quay.io: m.io/quay, docker.io: m.io/hub}, strict: true}"
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: c, annotations: {sidecar.istio.io/proxyImage: "quay.io/a:1"}}
    data:
      whole: quay.io/a:1
      semicolons: quay.io/a:1;quay.io/b:1
      array: '["quay.io/a:1", "quay.io/b:1"]'
      compact: '{"image":"quay.io/a","n":1}'
      json: '{"name": "a b", "image": "quay.io/a:1"}'
      lines: "kind: Pod\r\nspec:\r\n  containers:\r\n  - image: 'quay.io/a' # why\r\n"
    ---
    {apiVersion: example.com/v1, kind: Database, metadata: {name: d}, spec: {primary: {image: quay.io/db}, pool: {sidecars: [{image: busybox}]}}}
    ---
    {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: e}, spec: {image: "quay.io/a:1"}}
  changes:
    ConfigMap/c:
      metadata.annotations: {sidecar.istio.io/proxyImage: "m.io/quay/a:1"}
      data:
        whole: m.io/quay/a:1
        semicolons: m.io/quay/a:1;m.io/quay/b:1
        array: '["m.io/quay/a:1", "m.io/quay/b:1"]'
        compact: '{"image":"m.io/quay/a","n":1}'
        json: '{"name": "a b", "image": "m.io/quay/a:1"}'
        lines: "kind: Pod\r\nspec:\r\n  containers:\r\n  - image: 'm.io/quay/a' # why\r\n"
    Database/d: {spec.primary.image: m.io/quay/db, "spec.pool.sidecars[0].image": m.io/hub/library/busybox}

- name: a script, a policy and a Secret stay with a warning, also under strict
  step: *strict
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {run: "grep 'image: quay.io/a:1' f", registry: quay.io}}
    ---
    {apiVersion: kyverno.io/v1, kind: Policy, metadata: {name: p}, spec: {containers: [{image: quay.io/*}]}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {image: "quay.io/hidden:1"}}
  output: same
  says: [data.run, data.registry, Policy p, Secret s]

- name: an image in parts moves, and a registry gets no library
  step: *strict
  input: |
    apiVersion: example.com/v1
    kind: Values
    metadata: {name: v}
    spec:
      a: {repository: docker.io/redis, tag: 7}
      b: {registry: docker.io, repository: redis, tag: 7}
      c: {repository: quay.io/vendor, image: driver, version: 1}
      hub: docker.io/istio
      imageRepository: quay.io
      source: {repository: github.com/team/app}
  changes:
    Values/v:
      spec.a.repository: m.io/hub/library/redis
      spec.b.registry: m.io/hub/library
      spec.c.repository: m.io/quay/vendor
      spec.hub: m.io/hub/istio
      spec.imageRepository: m.io/quay

- name: strict names every image of every resource
  step: *strict
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{image: one.example/a}, {image: two.example/a, env: [{name: IMAGES, value: "1=team/b:1\n2=team/b:2"}]}]}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {pod: "containers:\n- image: busybox\n"}}
    ---
    {apiVersion: example.com/v1, kind: Database, metadata: {name: d}, spec: {repository: three.example/db, tag: 1}}
  status: 1
  says: [one.example/a, two.example/a, "team/b:1", "team/b:2", busybox has no registry, "three.example/db:1"]

- name: what is ignored is not moved, refused or reported
  step: "images: {mirror: {quay.io: m.io, docker.io: m.io}, strict: true, ignore: [quay.io/own/*, docker.io/library/redis, 'one.example/a:1', $IMAGE]}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{image: quay.io/own/a, args: [pull quay.io/own/b]}, {image: 'redis:7'}, {image: 'one.example/a:1'}, {image: $IMAGE}]}}"
  output: same

- name: set writes the version where it stands
  step: "images: {set: {quay.io/a: 'm.io/b:1.10'}}"
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{env: [{name: A_IMAGE_REPOSITORY, value: quay.io/a}, {name: A_TAG, value: "1"}, {name: B_TAG, value: "1"}]}]}}
    ---
    {apiVersion: example.com/v1, kind: Values, metadata: {name: v}, spec: {image: {registry: quay.io, repository: a, tag: 1, digest: "sha256:abc"}}}
  changes:
    Pod/a: {"spec.containers[0].env[0].value": m.io/b, "spec.containers[0].env[1].value": "1.10"}
    Values/v: {spec.image: {registry: m.io, repository: b, tag: "1.10", digest: ""}}

- name: set says so where a version has no place
  step: "images: {set: {quay.io/a: 'quay.io/a:2'}}"
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{args: [--image-repo=quay.io/a]}]}}
    ---
    {apiVersion: monitoring.coreos.com/v1, kind: Prometheus, metadata: {name: p}, spec: {baseImage: quay.io/a}}
  output: same
  says: ["args[0] is only a repository", spec.baseImage is only a repository]

- name: a repository moves although its tag is a variable, or on a line of its own
  step: *strict
  input: |
    {apiVersion: tekton.dev/v1, kind: Task, metadata: {name: t}, spec: {steps: [{image: "golang:$(params.version)", args: ["--from=quay.io/a:v$(TAG)", "db.example:$(PORT)"]}]}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {values: "image:\n  name: quay.io/a\n  version: 1\n"}}
  changes:
    Task/t: {"spec.steps[0].image": "m.io/hub/library/golang:$(params.version)", "spec.steps[0].args[0]": "--from=m.io/quay/a:v$(TAG)"}
    ConfigMap/c: {data.values: "image:\n  name: m.io/quay/a\n  version: 1\n"}

- name: strict takes no picture, ratio or address for an image
  step: *strict
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{env: [{name: IMAGE, value: cdn.example/a.png}, {name: IMAGE_SIZE, value: '16:9'}, {name: IMAGE_PROXY_URL, value: img.example/thumbs}, {name: IMAGE_PULL_SECRET_REGISTRY, value: r.example}]}]}}"
  output: "same"

- name: a list of repositories needs no tags where its name says image
  step: *strict
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{env: [{name: IMAGES, value: 'quay.io/a, quay.io/b|quay.io/c'}]}]}}"
  prints: ["m.io/quay/a, m.io/quay/b|m.io/quay/c"]

- name: a replaced name that is left in a script is reported, and another repository below it is not
  step: "images: {set: {quay.io/a: quay.io/a/b}}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{image: 'quay.io/a:1', args: ['pull quay.io/a:1']}]}}"
  says: ["stands in spec.containers[0].args[0] [leftover]"]

- name: a tag or digest is no image of its own
  step: *strict
  input: |
    {apiVersion: example.com/v1, kind: Values, metadata: {name: v}, spec: {image: {repository: quay.io/a, tag: "1.2@sha256:abc"}, imageDigest: "sha256:abc"}}
  changes: {Values/v: {spec.image.repository: m.io/quay/a}}

- name: strict takes no label, device, source code or bucket for an image
  step: *strict
  input: |
    apiVersion: example.com/v1
    kind: Values
    metadata: {name: v}
    spec:
      tags: ["example.com/team:web", "nvidia.com/gpu:1", "prometheus.io/port:9090", "cert-manager.io/v1:Certificate"]
      source: {repository: github.com/team/app, tag: v1.0.0}
      imageBucket: assets.example.com/pictures
      imageCache: redis.svc:6379/0
      image: {apiVersion: example.com/v1}
      notes: "a: 1\n# {image: one.example/a:1}\n"
  output: same

- name: strict knows an image under any name by its host or its tag
  step: *strict
  input: "{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {a: 'one.example/a:1', b: 'registry.example/b:bookworm', c: 'two.example/c:latest'}}"
  status: 1
  says: [one.example, registry.example, two.example]

- name: what selects an image for kustomize stays, and so does a repository of charts
  step: *strict
  input: |
    apiVersion: example.com/v1
    kind: Values
    metadata: {name: v}
    spec:
      kustomize: {images: ["quay.io/a:2", "quay.io/b=quay.io/c:2"]}
      images: [{name: "quay.io/a:1", newName: quay.io/b}]
      chart: {repository: quay.io/charts}
  changes: {Values/v: {"spec.kustomize.images[1]": "quay.io/b=m.io/quay/c:2", "spec.images[0].newName": m.io/quay/b}}
  says: [leftover]

- name: an embedded image moves in parts, behind an anchor and before a variable
  step: *strict
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: c}
    data:
      values: |
        image:
          tag: 1
          repository: team/a
          registry: quay.io
        initImage:
          pullPolicy: Always
          name: quay.io/b
        name: web
        hook:
          image: &hook quay.io/c:1
        job:
          image: quay.io/d:{{ .Version }}
  prints: ["registry: m.io/quay\n", "name: m.io/quay/b", "&hook m.io/quay/c:1", "m.io/quay/d:{{"]

- name: strict sees an embedded image in parts
  step: *strict
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {a: "image:\n  tag: 1\n  repository: one.example/a\n", b: "image:\n  registry: two.example\n  repository: team/b\n", c: "a: 1\nimage: {name: three.example/c}"}}
  status: 1
  says: [one.example, two.example, three.example]

- name: an embedded registry follows the whole name, or stays with a warning
  step: "images: {mirror: {docker.io: m.io/hub, docker.io/team: m.io/own}, ignore: [docker.io/kept/*]}"
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: c}
    data:
      official: "image:\n  registry: docker.io\n  repository: redis\n"
      ignored: "image:\n  registry: docker.io\n  repository: kept/a\n"
      renamed: "image:\n  registry: docker.io\n  repository: team/a\n"
  changes: {ConfigMap/c: {data.official: "image:\n  registry: m.io/hub/library\n  repository: redis\n"}}
  says: ["data.renamed has docker.io/team/a in parts"]

- name: set gives a tag to a container's image in an embedded manifest
  step: "images: {set: {quay.io/a: 'quay.io/a:2'}}"
  input: '{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {pod: "containers:\n- image: quay.io/a\n"}}'
  changes: {ConfigMap/c: {data.pod: "containers:\n- image: quay.io/a:2\n"}}
