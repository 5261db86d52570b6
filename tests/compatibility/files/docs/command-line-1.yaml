# yaml-language-server: $schema=./profile.schema.json
steps:
  - tolerations: {add: [gpu]}
