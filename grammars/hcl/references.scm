; var.size, aws_vpc.main, data.aws_ami.base
(_ (variable_expr (identifier) @receiver) . (get_attr (identifier) @member) (#not-match? @receiver "^(data|each|count|path|self|terraform)$"))
(_ (variable_expr) @_data . (get_attr (identifier) @receiver) . (get_attr (identifier) @member) (#eq? @_data "data"))
