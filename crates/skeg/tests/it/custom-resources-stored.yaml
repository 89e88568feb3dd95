# What a real API server stores for the objects of `custom-resources.yaml`.
apiVersion: pottery.skeg.test/v1
kind: Kiln
metadata:
  generation: 1
  annotations:
    note: old
  finalizers:
    - skeg.test/cool
  labels:
    yard: north
  name: anagama
spec:
  burners: 3
  chimney: brick-1
  cone: 10
  cooling:
    hours: 48
  damper: null
  fuel: Wood
  glazes:
    - ash
    - celadon
  humidity: 0.3
  job:
    apiVersion: batch/v1
    kind: Job
    metadata:
      labels:
        shift: night
      name: stoke
    spec:
      parallelism: 2
  lit: true
  load: 80%
  notes:
    anything:
      goes:
        - here
    by: night shift
  props:
    - height: 2
    - height: 4
  sensors:
    floor:
      unit: F
    top:
      unit: C
  serial: 2000000000
  shelves:
    - level: 2
      pots: 9
      side: left
    - level: 2
      side: right
  vent: 2
---
apiVersion: pottery.skeg.test/v1
kind: Kiln
metadata:
  generation: 1
  name: shuttle
spec:
  burners: 2
  contact:
    built: "2019-02-28"
    card: 00:00:5e:00:53:01
    color: '#a0522d'
    fired: "2024-05-01T06:30:00.5+02:00"
    host: kiln.skeg.test
    id: 3f2b8c1e-5d4a-4b6f-9a7e-0c1d2e3f4a5b
    manual: https://skeg.test/kiln
    owner: kiln@skeg.test
    photo: a2lsbg==
    range: 192.0.2.0/24
    soak: 1h30m
    v4: 192.0.2.7
    v6: 2001:db8::7
  cooling:
    hours: 12
  fan: 1
  fuel: Gas
  lit: false
---
apiVersion: pottery.skeg.test/v1
kind: Firing
metadata:
  generation: 1
  name: firing-bisque
spec:
  clay: stoneware
  door:
    side: top
  energy: 500M
  high: 950
  hold: 30m
  low: 100
  max-load: 12
  namespace: café
  steps:
    - name: candle
      rate: 20
    - name: climb
      rate: 100
