vars:
  mirror: registry.example.com
steps:
  - images:
      strict: true
      mirror:
        docker.io: ${{ vars.mirror }}/hub
        ghcr.io: ${{ vars.mirror }}/ghcr
        quay.io: ${{ vars.mirror }}/quay
        registry.k8s.io: ${{ vars.mirror }}/k8s
