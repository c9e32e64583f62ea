(variable_declarator
  name: [
    (identifier) @name
    (object_pattern [(shorthand_property_identifier_pattern) @name (pair_pattern value: (identifier) @name)])
    (array_pattern (identifier) @name)
  ]
  value: (_)? @body) @definition.variable
