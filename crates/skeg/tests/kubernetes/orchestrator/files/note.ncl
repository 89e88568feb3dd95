fun { name ? "note", text ? "first" } =>
  { apiVersion = "v1", kind = "ConfigMap", metadata = { include name }, data = { include text } }
