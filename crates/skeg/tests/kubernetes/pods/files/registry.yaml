version: 0.1
storage: {filesystem: {rootdirectory: registry}}
http: {addr: "127.0.0.1:5000"}
auth: {htpasswd: {realm: test, path: passwords}}
