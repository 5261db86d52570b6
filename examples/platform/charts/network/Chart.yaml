apiVersion: v2
name: network
version: 2.4.1
