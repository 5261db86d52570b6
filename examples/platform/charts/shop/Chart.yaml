apiVersion: v2
name: shop
version: 5.0.0
