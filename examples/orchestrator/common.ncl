{
  name = "orchestrator",
  packed_image = "example.com/orchestrator:0.1.0",
  # Solo mode makes it at its first start.
  token_secret = "orchestrator-token",
  when = fun condition items => if condition then items else [],
}
