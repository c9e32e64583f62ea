terraform {
  required_version = ">= 1.5"
}

provider "aws" {
  region = "eu-west-1"
}

# How many servers run.
variable "size" {
  type    = number
  default = 2
}

locals {
  name = "shop-${var.size}"
  tags = {
    Name = local.name
  }
}

data "aws_ami" "base" {
  most_recent = true
}

resource "aws_instance" "web" {
  count     = var.size
  ami       = data.aws_ami.base.id
  tags      = local.tags
  user_data = <<-EOT
    echo "}"
  EOT

  lifecycle {
    create_before_destroy = true
  }

  dynamic "ebs_block_device" {
    for_each = module.disks.all
  }
}

module "disks" {
  source = "./disks"
}

output "address" {
  value = aws_instance.web[0].public_ip
}
