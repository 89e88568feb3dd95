# Options for curl that submit 14 steps for each of 20 releases, in order. Steps 1, 3 and 5 wait for their gates.
range(1; 15) as $step | range(1; 21) as $release
| {name: "r\($release)", labels: {steps: ""}} as $metadata
| {apiVersion: "v1", kind: "ConfigMap", $metadata, data: {step: "\($step)"}} as $object
| {For: [{Equals: {field: ["metadata", "annotations", "gate-\($step)"], value: "open"}}]} as $gate
| {$object, directives: (if $step | IN(1, 3, 5) then {wait: $gate} else {} end)} as $manifest
| {action: "up", namespace: "$NS-shop", release: "r\($release)", manifests: [$manifest]}
| "next", "url \($url)/tasks", "oauth2-bearer \($token)", "fail-with-body", "json \(tojson | tojson)"
