apiVersion: v2
name: policy
version: 1.3.0
