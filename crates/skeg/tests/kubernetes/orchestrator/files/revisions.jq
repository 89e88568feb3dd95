# For each write to a history: the release, the task, the revision's number and its ending.
select(.type != "DELETED").object.metadata
| (.annotations["skeg.dev/revision"] | fromjson) as $revision
| ($revision.author | capture("task (?<id>\\w+)").id) as $task
| "\(.labels["skeg.dev/history-of"]) \($task) \($revision.number) \($revision.ending)"
