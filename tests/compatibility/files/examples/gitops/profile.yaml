description: Let the network agent run on every node
steps:
  - profile: daemonsets-tolerate-all
    expect: 1+
