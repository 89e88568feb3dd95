variable "enabled" {
  description = "Whether to deploy anything at all."
  type        = bool
  default     = true
}

variable "namespace" {
  type    = string
  default = "cache-system"

  validation {
    condition     = can(regex("^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$", var.namespace))
    error_message = "a namespace is at most 63 lower-case letters, digits and inner hyphens"
  }
}

variable "image" {
  type    = string
  default = "example.com/cache-operator:1.4.2"
}

variable "replicas" {
  description = "One leads; the others stand by."
  type        = number
  default     = 2
}

variable "caches" {
  description = "The caches for the operator to run, by name."
  type        = map(object({ shards = optional(number, 1), memory = optional(string, "256Mi") }))
  default     = { sessions = { shards = 3 } }
}
