openapi: 3.1.0
info:
  title: skeg orchestrator
  version: "1"
  description: >-
    A queue of Kubernetes deploys. Ignore fields that you do not know: later versions may add some. After a 429, a 503 or
    a lost connection, send the same request again, with the same Idempotency-Key.
security:
  - bearer: []
paths:
  /tasks:
    post:
      operationId: submitTask
      summary: Queue a deploy. It is stored before the answer is sent
      parameters: [$ref: "#/components/parameters/key"]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}
      responses:
        "201": {$ref: "#/components/responses/task"}
        "200": {$ref: "#/components/responses/task", description: The key and the very same body were seen before}
        "409": {$ref: "#/components/responses/refusal", description: The key was used with another body}
        "413": {$ref: "#/components/responses/refusal", description: The body is too large}
        "429": {$ref: "#/components/responses/refusal", description: The queue is full}
        default: {$ref: "#/components/responses/refusal"}
    get:
      operationId: listTasks
      summary: List the tasks that the caller may see, the newest first
      parameters:
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/release"
        - $ref: "#/components/parameters/state"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/after"
      responses:
        "200":
          description: A page. It can be short, or empty, and still have a `next`
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Task"}}
                  next: {type: [string, "null"]}
        default: {$ref: "#/components/responses/refusal"}
  /tasks/{id}:
    parameters: [$ref: "#/components/parameters/id"]
    get:
      operationId: getTask
      summary: Read a task. One that the caller may not see is not found
      responses:
        "200": {$ref: "#/components/responses/task"}
        default: {$ref: "#/components/responses/refusal"}
  /tasks/{id}/cancel:
    parameters: [$ref: "#/components/parameters/id"]
    post:
      operationId: cancelTask
      summary: End a task that waits, or stop one that runs. What it has done stays done
      responses:
        "200": {$ref: "#/components/responses/task"}
        default: {$ref: "#/components/responses/refusal"}
  /tasks/{id}/events:
    parameters: [$ref: "#/components/parameters/id"]
    get:
      operationId: followTask
      summary: Read a task's log from its start, and follow it
      parameters:
        - {name: Last-Event-ID, in: header, description: Go on after this entry, schema: {type: integer, minimum: 0}}
      responses:
        "200":
          description: >-
            Server-sent events. Each `entry` has an Entry, with its position as the id. A `task` has the Task, at first and
            at each change, and one that has finished comes last. If the stream ends before that, ask again.
          content: {text/event-stream: {schema: {type: string}}}
        default: {$ref: "#/components/responses/refusal"}
  /batches:
    post:
      operationId: submitBatch
      summary: Queue deploys that depend on each other, all or none
      parameters: [$ref: "#/components/parameters/key"]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/BatchOrder"}}}
      responses:
        "201": {$ref: "#/components/responses/batch"}
        "200": {$ref: "#/components/responses/batch", description: The key and the very same body were seen before}
        "409": {$ref: "#/components/responses/refusal", description: The key was used with another body}
        "413": {$ref: "#/components/responses/refusal", description: The body is too large}
        "429": {$ref: "#/components/responses/refusal", description: The queue is full}
        default: {$ref: "#/components/responses/refusal"}
    get:
      operationId: listBatches
      summary: List the batches whose every task the caller may see, the newest first
      parameters:
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/release"
        - $ref: "#/components/parameters/state"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/after"
      responses:
        "200":
          description: A page. It can be short, or empty, and still have a `next`
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Batch"}}
                  next: {type: [string, "null"]}
        default: {$ref: "#/components/responses/refusal"}
  /batches/{id}:
    parameters: [$ref: "#/components/parameters/id"]
    get:
      operationId: getBatch
      summary: Read a batch and its tasks
      responses:
        "200": {$ref: "#/components/responses/batch"}
        default: {$ref: "#/components/responses/refusal"}
  /batches/{id}/cancel:
    parameters: [$ref: "#/components/parameters/id"]
    post:
      operationId: cancelBatch
      summary: Cancel its unfinished tasks. Nothing is rolled back
      responses:
        "200": {$ref: "#/components/responses/batch"}
        default: {$ref: "#/components/responses/refusal"}
  /events:
    get:
      operationId: followQueue
      summary: Follow the changes that the caller may see
      parameters:
        - {name: batch, in: query, description: Only this batch and its tasks, schema: {type: string}}
      responses:
        "200":
          description: >-
            Server-sent events, each a `task` or a `batch`. Nothing is replayed, and the stream may end at any time. So open
            it, and then read the present state.
          content: {text/event-stream: {schema: {type: string}}}
        default: {$ref: "#/components/responses/refusal"}
  /session:
    get:
      operationId: getSession
      summary: Say who the caller is
      responses:
        "200":
          description: The caller
          content:
            application/json:
              schema:
                type: object
                required: [user, mode]
                properties:
                  user: {type: string}
                  mode: {enum: [solo, multiuser, cicd, enterprise]}
        default: {$ref: "#/components/responses/refusal"}
  /sign-in-codes:
    post:
      operationId: createSignInCode
      summary: In solo mode, make a code for the link `/#code=CODE`. It is good once, for 10 minutes
      responses:
        "200":
          description: The code
          content: {application/json: {schema: {type: object, required: [code], properties: {code: {type: string}}}}}
        default: {$ref: "#/components/responses/refusal"}
  /sessions:
    post:
      operationId: createSession
      summary: Exchange that code, sent as the bearer token, for a token that lasts 12 hours or until a restart
      responses:
        "200":
          description: The token
          content: {application/json: {schema: {type: object, required: [token], properties: {token: {type: string}}}}}
        default: {$ref: "#/components/responses/refusal"}
  /health:
    get:
      operationId: getHealth
      summary: Say that the server is alive
      security: []
      responses:
        "200": {description: It is}
  /ready:
    get:
      operationId: getReadiness
      summary: Say whether to send clients to this replica
      security: []
      responses:
        "200": {description: "Yes"}
        "503": {description: "It is stopping, or cannot reach the queue"}
  /metrics:
    get:
      operationId: getMetrics
      summary: Give the metrics
      security: []
      responses:
        "200": {description: OpenMetrics text}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer, description: "A Kubernetes token, or the token of a solo server"}
  parameters:
    id: {name: id, in: path, required: true, schema: {type: string}}
    key:
      name: Idempotency-Key
      in: header
      description: Each user has keys of their own. One lasts as long as its task is kept
      schema: {type: string, minLength: 1, maxLength: 200}
    namespace: {name: namespace, in: query, schema: {type: string}}
    release: {name: release, in: query, schema: {type: string}}
    state:
      name: state
      in: query
      schema: {enum: [unfinished, finished, queued, running, succeeded, failed, cancelled, skipped]}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 500, default: 50}}
    after: {name: after, in: query, description: The `next` of the page before, schema: {type: string}}
  responses:
    task:
      description: The task
      content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}
    batch:
      description: The batch, with its `members`
      content: {application/json: {schema: {$ref: "#/components/schemas/Batch"}}}
    refusal:
      description: Why not
      content:
        application/json:
          schema:
            type: object
            required: [error, help]
            properties:
              error: {type: string}
              help: {type: [string, "null"]}
  schemas:
    Action: {enum: [up, rollback, down]}
    OnFailure: {enum: [stop, continue, roll-back], default: stop}
    Order:
      type: object
      required: [action, namespace]
      additionalProperties: false
      properties:
        action: {$ref: "#/components/schemas/Action"}
        namespace: {type: string, description: "For objects that name none, and for the release's history"}
        release: {type: [string, "null"]}
        priority: {type: integer, default: 0, description: The highest starts first}
        manifests:
          type: array
          items:
            type: object
            required: [object]
            properties:
              object: {type: object, description: A Kubernetes object}
              directives: {type: object, description: "What skeg's client read from its `skeg.dev/` annotations"}
        revision: {type: [integer, "null"], description: For a rollback. By default the last good one before the current}
        consent:
          type: object
          additionalProperties: false
          properties:
            force_conflicts: {type: boolean}
            adopt: {type: boolean}
            replace: {type: boolean}
            delete_data: {type: boolean}
            restore_crds: {type: boolean}
        timeout_seconds: {type: number, exclusiveMinimum: 0, maximum: 86400, default: 600}
        keep_failed: {type: boolean}
        no_wait: {type: boolean}
        rehearsal: {enum: [refuse-stall, allow-stall, skip], default: refuse-stall}
        plan_only: {type: boolean, description: Stop before anything is written}
        commit: {type: [string, "null"], description: "Of the sources, for the release's history"}
        review: {type: boolean, description: "With `plan_only`, wait for no lock and give every verdict, as `skeg plan` does"}
        survey: {type: boolean, description: "With `plan_only`, only say what the cluster serves, and whether it has any of the manifests"}
        agreed: {type: [string, "null"], description: The digest from a `plan_only` task. Another plan is not carried out}
        sensitive: {type: array, items: {type: string}, description: Text to hide besides the contents of Secrets}
        fixed_cluster: {type: boolean, description: "No autoscaler adds nodes, so a rollout that lacks room stalls"}
        concerns: {type: [array, "null"], description: "What skeg's client found in its sources. With none, the server checks"}
    BatchOrder:
      type: object
      required: [members]
      additionalProperties: false
      properties:
        on_failure: {$ref: "#/components/schemas/OnFailure"}
        parallel: {type: [integer, "null"], minimum: 1, description: The server's own limit holds too}
        members:
          type: array
          minItems: 1
          maxItems: 500
          items:
            type: object
            required: [name, order]
            additionalProperties: false
            properties:
              name: {type: string}
              needs: {type: array, items: {type: string}, description: The members that must succeed first}
              order: {$ref: "#/components/schemas/Order"}
    Status:
      type: object
      required: [id, state, message, user, created, started, finished, cancelled_by]
      properties:
        id: {type: string}
        state: {enum: [queued, running, succeeded, failed, cancelled, skipped]}
        message: {type: [string, "null"], description: "How it ended, or its last setback"}
        user: {type: string}
        created: {type: string, format: date-time}
        started: {type: [string, "null"], format: date-time}
        finished: {type: [string, "null"], format: date-time}
        cancelled_by: {type: [string, "null"], description: Set while it may still be running}
    Task:
      type: object
      allOf: [$ref: "#/components/schemas/Status"]
      required: [action, plan_only, namespace, release, priority, objects, timeout_seconds, attempts, needs]
      properties:
        action: {$ref: "#/components/schemas/Action"}
        plan_only: {type: boolean}
        namespace: {type: string}
        release: {type: [string, "null"]}
        priority: {type: integer}
        objects: {type: integer}
        timeout_seconds: {type: number}
        attempts: {type: integer}
        retry_at: {type: [string, "null"], format: date-time}
        batch: {type: [string, "null"]}
        member: {type: [string, "null"], description: Its name in that batch}
        needs: {type: array, items: {type: string}, description: The tasks of that batch which come first}
        undoes: {type: [string, "null"], description: The task of that batch which this one takes back}
    Batch:
      type: object
      allOf: [$ref: "#/components/schemas/Status"]
      required: [on_failure, parallel, tasks, namespaces]
      properties:
        on_failure: {$ref: "#/components/schemas/OnFailure"}
        parallel: {type: integer}
        tasks: {type: array, items: {type: string}, description: "Its members, and then the tasks that take them back"}
        namespaces: {type: array, items: {type: string}}
        members: {type: array, items: {$ref: "#/components/schemas/Task"}, description: Not in lists or events}
    Entry:
      type: object
      required: [kind, text]
      properties:
        kind: {enum: [retry, plan, rehearsal, finding, progress]}
        text: {type: string, description: "Whole lines, as skeg prints them, or nothing"}
        detail: {description: "The same for skeg's own client. Its form may change"}
        html: {type: string, description: "A rehearsal's timeline, as a page without scripts"}
