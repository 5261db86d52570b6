mirror: mirror.example.com
replicas: 3
