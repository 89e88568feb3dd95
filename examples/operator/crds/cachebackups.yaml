apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: cachebackups.caching.example.com
spec:
  group: caching.example.com
  scope: Namespaced
  names:
    kind: CacheBackup
    plural: cachebackups
    singular: cachebackup
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [cache]
              properties:
                cache: { type: string }
                keepDays: { type: integer, minimum: 1, default: 7 }
            status:
              type: object
              properties:
                finishedAt: { type: string, format: date-time }
