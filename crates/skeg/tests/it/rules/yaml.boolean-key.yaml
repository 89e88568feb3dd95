apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data:
  on: push
# quiet:  on: =>  "on":
# quiet:  on: =>  "true":
