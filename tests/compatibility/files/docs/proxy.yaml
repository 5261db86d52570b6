steps:
  - pod:
      merge:
        volumes:
          - {name: ca-bundle, configMap: {name: ca-bundle}}
  - containers:
      init: true
      merge:
        volumeMounts:
          - {name: ca-bundle, mountPath: /etc/company-ca, readOnly: true}
  - env:
      init: true
      set:
        SSL_CERT_FILE: /etc/company-ca/ca.crt
        HTTPS_PROXY: http://proxy.example.com:3128
        NO_PROXY: .svc,.cluster.local,10.0.0.0/8
