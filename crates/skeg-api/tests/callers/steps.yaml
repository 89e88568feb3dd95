# Callers, their requests and the outcomes, in order. The in-process server and real Kubernetes both pass them.
#
# do: a method, or APPLY, MERGE, STRATEGIC or JSON for a patch, and a path. `core/` and `local/` are the core and RBAC
#   groups in the run's namespace, `rbac/` is RBAC outside it, and `GROUP/` is GROUP.k8s.io.
# as: a kept token, `nobody`, or a literal token; the owner by default. for: the impersonation headers.
# code: any success by default. says: part of the message. has, lacks: part of the answer; null is a field's absence.
# keep: names the token in the answer. <NAME> is that token, and <ns> the namespace.

- {do: POST /api/v1/namespaces, body: {metadata: {name: <ns>}}}
- {do: POST core/serviceaccounts, body: {metadata: {name: app}}}
- {do: POST core/serviceaccounts/app/token, body: {}, keep: app, has: {spec: {expirationSeconds: 3600, audiences: ["https://kubernetes.default.svc"]}}}

# Strangers.
- {as: nobody, do: GET /version}
- {as: nobody, do: GET /readyz}
- {as: nobody, do: GET /api, code: 403, says: 'forbidden: User "system:anonymous" cannot get path "/api"'}
- {as: nobody, do: GET /openid/v1/jwks, code: 403}
- {as: nobody, do: GET core/pods/x/log, code: 403, says: 'pods "x" is forbidden: User "system:anonymous" cannot get resource "pods/log" in API group "" in the namespace "<ns>"'}
- {as: nobody, do: POST core/secrets, body: [], code: 403}
- {as: nobody, for: {user: x, group: "system:masters"}, do: GET core/secrets, code: 403}
- {as: wrong, do: GET /version, code: 401, has: {reason: Unauthorized, message: Unauthorized}}
- {as: <owner>x, do: GET /api, code: 401}
- {as: <app>AAAA, do: GET /api, code: 401}

# What every account may do.
- {as: app, do: GET /openid/v1/jwks, has: {keys: [{use: sig}]}}
- {as: app, do: GET /.well-known/openid-configuration, has: {issuer: "https://kubernetes.default.svc"}}
- as: app
  do: POST authentication/selfsubjectreviews
  body: {}
  has: {status: {userInfo: {username: "system:serviceaccount:<ns>:app", groups: ["system:serviceaccounts", "system:serviceaccounts:<ns>", "system:authenticated"]}}}
- {as: app, do: GET /api/v1/nodes, code: 403, says: 'nodes is forbidden: User "system:serviceaccount:<ns>:app" cannot list resource "nodes" in API group "" at the cluster scope'}
- {as: app, do: GET /apis/none.example/v1/things/x, code: 403, has: {details: {group: none.example, kind: things, name: x}}}
- {as: app, do: POST core/serviceaccounts/app/token, body: {}, code: 403}
- {as: app, do: POST authentication/tokenreviews, body: {spec: {token: <app>}}, code: 403}

# Rules.
- do: POST local/roles
  body:
    metadata: {name: app}
    rules:
      - {apiGroups: [""], resources: [configmaps], verbs: [get, list, patch]}
      - {apiGroups: [""], resources: [secrets], resourceNames: [mine], verbs: [get, list]}
      - {apiGroups: ["*"], resources: ["*/scale", pods/log], verbs: [get]}
      - {apiGroups: [""], resources: [namespaces], verbs: ["*"]}
      - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [update]}
      - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [create, update, patch]}
- {do: POST local/rolebindings, body: {metadata: {name: app}, roleRef: {kind: Role, name: app}, subjects: [{kind: ServiceAccount, name: app}]}}
- {as: app, do: GET core/configmaps}
- {as: app, do: "GET core/configmaps?watch=true&timeoutSeconds=1", code: 403, says: cannot watch}
- {as: app, do: GET /api/v1/configmaps, code: 403}
- {as: app, do: GET /api/v1/namespaces/default/configmaps, code: 403}
- {as: app, do: DELETE core/configmaps, code: 403, says: cannot deletecollection}
- {as: app, do: GET core/secrets/mine, code: 404}
- {as: app, do: GET core/secrets/other, code: 403}
- {as: app, do: GET core/secrets, code: 403}
- {as: app, do: "GET core/secrets?fieldSelector=metadata.name%3Dmine"}
- {as: app, do: GET core/pods/x/log, code: 404}
- {as: app, do: GET core/pods/x, code: 403}
- {as: app, do: GET /apis/apps/v1/namespaces/<ns>/deployments/x/scale, code: 404}
- {as: app, do: GET /apis/apps/v1/namespaces/<ns>/deployments/x/status, code: 403}
- {as: app, do: GET /api/v1/namespaces/<ns>}
- {as: app, do: GET /api/v1/namespaces, code: 403}
- {as: app, do: GET core/namespaces, code: 404}
- {as: app, do: GET core/namespaces/default, code: 404}

# A write that creates needs `create`.
- {as: app, do: APPLY core/configmaps/c, body: {apiVersion: v1, kind: ConfigMap, metadata: {name: c}}, code: 403, says: cannot create resource "configmaps"}
- {do: POST core/configmaps, body: {metadata: {name: c}}}
- {as: app, do: APPLY core/configmaps/c, body: {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {a: b}}}
- {as: app, do: PUT coordination/namespaces/<ns>/leases/l, body: {metadata: {name: l}}, code: 403, says: cannot create resource "leases"}

# Escalation, by each way of writing.
- {as: app, do: POST local/roles, body: {metadata: {name: held}, rules: [{apiGroups: [""], resources: [configmaps], resourceNames: [c], verbs: [get]}, {apiGroups: [apps], resources: [deployments/scale], verbs: [get]}]}}
- as: app
  do: POST local/roles
  body: {metadata: {name: more}, rules: [{apiGroups: [""], resources: [secrets, configmaps], verbs: [list, get]}, {apiGroups: [""], resources: [secrets], resourceNames: [mine, yours], verbs: [get]}]}
  code: 403
  says: |-
    roles.rbac.authorization.k8s.io "more" is forbidden: user "system:serviceaccount:<ns>:app" (groups=["system:serviceaccounts" "system:serviceaccounts:<ns>" "system:authenticated"]) is attempting to grant RBAC permissions not currently held:
    {APIGroups:[""], Resources:["secrets"], ResourceNames:["yours"], Verbs:["get"]}
    {APIGroups:[""], Resources:["secrets"], Verbs:["list" "get"]}
- {as: app, do: PUT local/roles/held, body: {metadata: {name: held}, rules: [{apiGroups: [""], resources: [configmaps], verbs: ["*"]}]}, code: 403, says: not currently held}
- {as: app, do: PUT local/roles/new, body: {metadata: {name: new}, rules: [{apiGroups: ["*"], resources: [configmaps], verbs: [get]}]}, code: 403, says: not currently held}
- {as: app, do: MERGE local/roles/held, body: {rules: [{apiGroups: [""], resources: ["*"], verbs: [get]}]}, code: 403, says: not currently held}
- {as: app, do: STRATEGIC local/roles/held, body: {rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}, code: 403, says: not currently held}
- {as: app, do: JSON local/roles/held, body: [{op: add, path: /rules/0/verbs/-, value: delete}], code: 403, says: not currently held}
- {as: app, do: APPLY local/roles/held, body: {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: held}, rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}, code: 403, says: not currently held}
- {as: app, do: APPLY local/roles/new, body: {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: new}, rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}, code: 403, says: not currently held}
- {as: app, do: POST local/rolebindings, body: {metadata: {name: held}, roleRef: {kind: Role, name: held}, subjects: [{kind: User, name: ann}]}}
- {as: app, do: POST local/rolebindings, body: {metadata: {name: b}, roleRef: {kind: ClusterRole, name: view}}, code: 403, says: not currently held}
- {as: app, do: POST local/rolebindings, body: {metadata: {name: b}, roleRef: {kind: ClusterRole, name: cluster-admin}}, code: 403, says: '{NonResourceURLs:["*"], Verbs:["*"]}'}
- {as: app, do: POST local/rolebindings, body: {metadata: {name: b}, roleRef: {kind: Role, name: none}}, code: 404, says: rolebindings.rbac.authorization.k8s.io "none" not found}
- {as: app, do: POST local/rolebindings, body: {metadata: {name: b}, roleRef: {kind: ClusterRole, name: none}}, code: 404, says: rolebindings.rbac.authorization.k8s.io "none" not found}
- {do: POST local/rolebindings, body: {metadata: {name: editors}, roleRef: {kind: ClusterRole, name: edit}, subjects: [{kind: Group, name: editors}]}}
- {as: app, do: MERGE local/rolebindings/editors, body: {subjects: [{kind: ServiceAccount, name: app}]}, code: 403, says: not currently held}
- {as: app, do: MERGE local/rolebindings/editors, body: {metadata: {labels: {a: b}}}, code: 403, says: not currently held}
- {as: app, do: MERGE local/rolebindings/editors, body: {metadata: {finalizers: [example.com/hold]}}}
- {as: app, do: MERGE local/rolebindings/editors, body: {metadata: {finalizers: null}}}
- do: POST local/roles
  body:
    metadata: {name: grantor}
    rules:
      - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], resourceNames: [view], verbs: [bind]}
      - {apiGroups: [rbac.authorization.k8s.io], resources: [roles], resourceNames: [free], verbs: [escalate]}
- {do: POST local/rolebindings, body: {metadata: {name: grantor}, roleRef: {kind: Role, name: grantor}, subjects: [{kind: Group, name: "system:serviceaccounts:<ns>"}]}}
- {as: app, do: POST local/rolebindings, body: {metadata: {name: viewers}, roleRef: {kind: ClusterRole, name: view}, subjects: [{kind: User, name: vic}]}}
- {as: app, do: POST local/roles, body: {metadata: {name: free}, rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}, code: 403}
- {as: app, do: PUT local/roles/free, body: {metadata: {name: free}, rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}}

# The default roles, and aggregation.
- {for: {user: vic}, do: GET core/pods}
- {for: {user: vic}, do: GET core/secrets, code: 403}
- {for: {user: ed, group: editors}, do: GET core/secrets}
- {for: {user: ed, group: editors}, do: GET core/pods}
- {for: {user: ed, group: editors}, do: GET local/roles, code: 403}
- {for: {user: editors}, do: GET core/pods, code: 403}
- {for: {user: "system:kube-scheduler"}, do: GET /api/v1/persistentvolumes}
- {do: GET rbac/namespaces/kube-system/roles/extension-apiserver-authentication-reader}
- {do: POST rbac/clusterroles, body: {metadata: {name: <ns>-part, labels: {rbac.authorization.k8s.io/aggregate-to-view: "true"}}, rules: [{apiGroups: [<ns>.example], resources: [things], verbs: [get]}]}}
- {do: GET rbac/clusterroles/admin, has: {rules: [{apiGroups: [<ns>.example]}, {resources: [roles]}]}}
- {do: MERGE rbac/clusterroles/<ns>-part, body: {metadata: {labels: null}}}
- {do: GET rbac/clusterroles/admin, lacks: {rules: [{apiGroups: [<ns>.example]}]}}
- do: PUT rbac/clusterroles/<ns>-part
  body:
    metadata: {name: <ns>-part}
    rules:
      - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], verbs: [create]}
      - {nonResourceURLs: [/things/*], verbs: [get]}
      - {apiGroups: [""], resources: [users, groups], resourceNames: [vic], verbs: [impersonate]}
      - {apiGroups: [authentication.k8s.io], resources: [userextras/scope], resourceNames: [read], verbs: [impersonate]}
- {as: app, do: GET /things/a, code: 403}
- {do: POST rbac/clusterrolebindings, body: {metadata: {name: <ns>}, roleRef: {kind: ClusterRole, name: <ns>-part}, subjects: [{kind: ServiceAccount, name: app, namespace: <ns>}]}}
- {as: app, do: GET /things/a, code: 404}
- {as: app, do: GET /things, code: 403}
- {as: app, do: POST rbac/clusterroles, body: {metadata: {name: <ns>-all}, aggregationRule: {clusterRoleSelectors: [{}]}}, code: 403, says: must have cluster-admin privileges to use the aggregationRule}
- {as: app, do: POST rbac/clusterroles, body: {metadata: {name: <ns>-all}, rules: [{apiGroups: [""], resources: [configmaps], verbs: [get]}]}, code: 403, says: not currently held}

# Impersonation.
- {as: app, for: {user: vic}, do: GET core/pods}
- {as: app, for: {user: vic}, do: GET core/secrets/mine, code: 403, says: User "vic"}
- {as: app, for: {user: ed}, do: GET core/pods, code: 403, says: 'users "ed" is forbidden: User "system:serviceaccount:<ns>:app" cannot impersonate resource "users"'}
- {as: app, for: {user: vic, group: "system:masters"}, do: GET core/pods, code: 403, says: cannot impersonate resource "groups"}
- {as: app, for: {user: vic, uid: "1"}, do: GET core/pods, code: 403, says: cannot impersonate resource "uids" in API group "authentication.k8s.io"}
- {as: app, for: {user: vic, extra-scope: read}, do: GET core/pods}
- {as: app, for: {user: vic, extra-scope: write}, do: GET core/pods, code: 403, says: cannot impersonate resource "userextras/scope"}
- {as: app, for: {user: "system:serviceaccount:<ns>:other"}, do: GET core/pods, code: 403, says: cannot impersonate resource "serviceaccounts" in API group "" in the namespace "<ns>"}
- {for: {group: editors}, do: GET core/pods, code: 500}
- {for: {user: x, uid: "1", extra-a%2fb: c}, do: POST authentication/selfsubjectreviews, body: {}, has: {status: {userInfo: {username: x, uid: "1", groups: ["system:authenticated"], extra: {a/b: [c]}}}}}
- {for: {user: "system:serviceaccount:a:b"}, do: POST authentication/selfsubjectreviews, body: {}, has: {status: {userInfo: {groups: ["system:serviceaccounts:a"]}}}}
- {for: {user: "system:anonymous"}, do: GET /api, code: 403}
- {for: {user: "system:serviceaccount:<ns>:app"}, do: MERGE local/roles/held, body: {rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}, code: 403, says: not currently held}

# Reviews.
- as: app
  do: POST authorization/selfsubjectaccessreviews
  body: {spec: {resourceAttributes: {namespace: <ns>, verb: patch, resource: configmaps}}}
  has: {status: {allowed: true, reason: 'RBAC: allowed by RoleBinding "app/<ns>" of Role "app" to ServiceAccount "app/<ns>"'}}
- {as: app, do: POST authorization/selfsubjectaccessreviews, body: {spec: {resourceAttributes: {verb: patch, resource: configmaps}}}, has: {status: {allowed: false}}}
- {as: app, do: POST authorization/selfsubjectaccessreviews, body: {spec: {}}, code: 422}
- as: app
  do: POST authorization/selfsubjectrulesreviews
  body: {spec: {namespace: <ns>}}
  has: {status: {incomplete: false, resourceRules: [{resourceNames: [mine]}, {resources: [selfsubjectreviews]}], nonResourceRules: [{nonResourceURLs: [/things/*]}]}}
- {as: app, do: POST authorization/selfsubjectrulesreviews, body: {spec: {}}, code: 400, says: no namespace on request}
- do: POST authorization/subjectaccessreviews
  body: {spec: {groups: ["system:authenticated"], nonResourceAttributes: {verb: get, path: /apis/apps}}}
  has: {status: {allowed: true, reason: 'RBAC: allowed by ClusterRoleBinding "system:discovery" of ClusterRole "system:discovery" to Group "system:authenticated"'}}
- {do: POST authorization/subjectaccessreviews, body: {spec: {resourceAttributes: {}}}, code: 422}
- {do: POST authorization/namespaces/<ns>/localsubjectaccessreviews, body: {spec: {user: vic, resourceAttributes: {namespace: <ns>, verb: get, resource: pods}}}, has: {status: {allowed: true}}}
- {do: POST authorization/namespaces/<ns>/localsubjectaccessreviews, body: {spec: {user: vic, resourceAttributes: {namespace: default}}}, code: 422}
- {do: GET authorization/subjectaccessreviews, code: 405}
- {do: GET authentication/tokenreviews/x, code: 404}

# Rights go with their binding, and with their role.
- {do: MERGE local/rolebindings/editors, body: {subjects: [{kind: Group, name: others}]}}
- {for: {user: ed, group: editors}, do: GET core/pods, code: 403}
- {do: DELETE local/rolebindings/viewers}
- {for: {user: vic}, do: GET core/pods, code: 403}
- {do: DELETE local/roles/app}
- {as: app, do: GET core/configmaps, code: 403, says: 'RBAC: role.rbac.authorization.k8s.io "app" not found'}

# Requests for tokens.
- {do: POST core/serviceaccounts/none/token, body: {}, code: 404}
- {do: GET core/serviceaccounts/app/token, code: 405}
- {do: POST core/serviceaccounts/app/token, body: {metadata: {name: other}}, code: 422, says: must match the service account name}
- {do: POST core/serviceaccounts/app/token, body: {spec: {expirationSeconds: 599}}, code: 422, says: may not specify a duration less than 10 minutes}
- {do: POST core/serviceaccounts/app/token, body: {spec: {expirationSeconds: 4294967297}}, code: 422, says: larger than 2^32 seconds}
- {do: POST core/serviceaccounts/app/token, body: {spec: {audiences: vault}}, code: 400}
- {do: POST core/serviceaccounts/app/token, body: {spec: {boundObjectRef: {apiVersion: v1, kind: ConfigMap, name: c}}}, code: 400, says: "cannot bind token to object of type /v1, Kind=ConfigMap"}
- {do: POST core/serviceaccounts/app/token, body: {spec: {audiences: [vault, other]}}, keep: vault}
- {as: vault, do: GET /version, code: 401}
- {do: POST authentication/tokenreviews, body: {spec: {token: <vault>, audiences: [vault, x]}}, has: {status: {authenticated: true, audiences: [vault]}}, lacks: {status: {audiences: [x]}}}
- do: POST authentication/tokenreviews
  body: {spec: {token: <vault>}}
  has: {status: {authenticated: null, error: '[invalid bearer token, token audiences ["vault" "other"] is invalid for the target audiences ["https://kubernetes.default.svc"]]'}}
- {do: POST authentication/tokenreviews, body: {spec: {token: wrong}}, has: {status: {authenticated: null, error: invalid bearer token}}}
- {do: POST authentication/tokenreviews, body: {spec: {token: <owner>}}, has: {status: {user: {groups: ["system:masters"]}}}}
- {do: POST authentication/tokenreviews, body: {spec: {token: <owner>, audiences: [vault]}}, has: {status: {authenticated: null}}}
- {do: POST authentication/tokenreviews, body: {spec: {}}, code: 400}

# Bound tokens end with their object.
- {do: POST core/pods, body: {metadata: {name: p}, spec: {serviceAccountName: app, schedulerName: none, containers: [{name: c, image: none}]}}}
- {do: POST core/serviceaccounts/default/token, body: {spec: {boundObjectRef: {apiVersion: v1, kind: Pod, name: p}}}, code: 400, says: different serviceaccount name}
- {do: POST core/serviceaccounts/app/token, body: {spec: {boundObjectRef: {apiVersion: v1, kind: Pod, name: p, uid: other}}}, code: 409}
- {do: POST core/serviceaccounts/app/token, body: {spec: {boundObjectRef: {apiVersion: v1, kind: Pod, name: p}}}, keep: pod}
- {as: pod, do: POST authentication/selfsubjectreviews, body: {}, has: {status: {userInfo: {extra: {authentication.kubernetes.io/pod-name: [p]}}}}}
- {do: POST core/secrets, body: {metadata: {name: s}}}
- {do: POST core/serviceaccounts/app/token, body: {spec: {boundObjectRef: {apiVersion: v1, kind: Secret, name: s}}}, keep: secret}
- {as: secret, do: GET /version}
- {do: POST /api/v1/nodes, body: {metadata: {name: <ns>}, spec: {taints: [{key: test, effect: NoSchedule}]}}}
- {do: POST core/serviceaccounts/app/token, body: {spec: {boundObjectRef: {apiVersion: v1, kind: Node, name: <ns>}}}, keep: node}
- {as: node, do: GET /version}
- {do: DELETE /api/v1/nodes/<ns>}
- {do: DELETE core/pods/p}
- {do: DELETE core/secrets/s}
- {do: POST core/secrets, body: {metadata: {name: s}}}
- {as: pod, do: GET /version, code: 401}
- {as: secret, do: GET /version, code: 401}
- {as: node, do: GET /version, code: 401}
- {do: POST authentication/tokenreviews, body: {spec: {token: <pod>}}, has: {status: {error: "[invalid bearer token, service account token has been invalidated]"}}}

# Tokens in Secrets.
- {do: POST core/secrets, body: {metadata: {name: t1, annotations: {kubernetes.io/service-account.name: app}}, type: kubernetes.io/service-account-token}}
- {do: POST core/secrets, body: {metadata: {name: t2, annotations: {kubernetes.io/service-account.name: app}}, type: kubernetes.io/service-account-token}}
- {do: POST core/secrets, body: {metadata: {name: t3, annotations: {kubernetes.io/service-account.name: none}}, type: kubernetes.io/service-account-token}}
- {do: GET core/secrets/t1, lacks: {data: {token: null}}, keep: stored}
- {do: GET core/secrets/t1, lacks: {data: {ca.crt: null}}}
- {do: GET core/secrets/t1, lacks: {data: {namespace: null}}}
- {do: GET core/secrets/t3, code: 404}
- {as: stored, do: POST authentication/selfsubjectreviews, body: {}, has: {status: {userInfo: {username: "system:serviceaccount:<ns>:app"}}}}
- {do: DELETE core/secrets/t1}
- {as: stored, do: GET /version, code: 401}

# Every token ends with its account, and a namesake inherits none.
- {as: app, do: GET /version}
- {do: DELETE core/serviceaccounts/app}
- {do: GET core/secrets/t2, code: 404}
- {do: POST core/serviceaccounts, body: {metadata: {name: app}}}
- {as: app, do: GET /version, code: 401}

- {do: DELETE rbac/clusterrolebindings/<ns>}
- {do: DELETE rbac/clusterroles/<ns>-part}
- {do: DELETE /api/v1/namespaces/<ns>}
