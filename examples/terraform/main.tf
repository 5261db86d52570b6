terraform {
  required_providers {
    helm = {
      source  = "registry.terraform.io/hashicorp/helm"
      version = "~> 3.1"
    }
  }
}

variable "kubeconfig" {
  type = string
}

provider "helm" {
  kubernetes = {
    config_path = var.kubeconfig
  }
}

locals {
  # The profile, and every file that it includes or reads.
  profiles = "${path.module}/profiles"
  digests  = { for name in fileset(local.profiles, "**") : name => filesha256("${local.profiles}/${name}") }
}

resource "helm_release" "net" {
  name             = "net"
  namespace        = "network"
  create_namespace = true
  chart            = "${path.module}/../helm/chart"

  postrender = {
    binary_path = "postrender"
    args        = ["--profile=${local.profiles}/net.yaml", "--default-namespace=network"]
  }

  # Terraform compares only these arguments. Without the digest, an edited profile gives "No changes".
  description = "profiles ${sha256(jsonencode(local.digests))}"
}
