tag: "1"
replicas: 1
banner: true
