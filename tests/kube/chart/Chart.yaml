apiVersion: v2
name: gate
description: Writes its namespace in each of the ways that real charts do. Its namespace is also its name.
version: 1.0.0
