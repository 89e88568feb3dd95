apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: caches.caching.example.com
spec:
  group: caching.example.com
  scope: Namespaced
  names:
    kind: Cache
    plural: caches
    singular: cache
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - { name: Shards, type: integer, jsonPath: .spec.shards }
        - { name: Ready, type: integer, jsonPath: .status.readyShards }
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [shards, memory]
              properties:
                shards: { type: integer, minimum: 1, maximum: 64 }
                memory: { type: string, pattern: "^[0-9]+[MG]i$" }
            status:
              type: object
              properties:
                observedGeneration: { type: integer }
                readyShards: { type: integer }
