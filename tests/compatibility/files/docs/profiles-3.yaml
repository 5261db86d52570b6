steps:
  - annotations:
      set:
        example.com/service: ${{ resource.metadata.name }}.${{ resource.kind | lower }}
    match: {where: "pod.spec.hostNetwork and resource.spec.replicas | default(1) > 1"}
