mirror: mirror.dev.example.com
replicas: 1
logLevel: debug
