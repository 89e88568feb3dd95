variable "size" {
  type    = number
  default = "4"
}

variable "none" {
  type    = list(string)
  default = null
}

variable "regions" {
  type    = set(string)
  default = ["west", "east", "west"]
}

variable "password" {
  sensitive = true
  default   = "opensesame"
}

variable "services" {
  type = map(object({
    ports  = optional(list(number), [80])
    limits = optional(object({ cpu = optional(string, 1), memory = optional(string) }), {})
    extra  = optional(any)
  }))
  default = { front = { ports = null, stray = 1 }, back = { ports = ["1", 2], limits = { memory = 5 } } }
}
