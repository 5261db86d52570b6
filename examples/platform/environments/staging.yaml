mirror: mirror.staging.example.com
replicas: 2
