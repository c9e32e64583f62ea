[
  (function_declaration) (generator_function_declaration) (function_expression) (generator_function)
  (arrow_function) (method_definition)
] @scope.function
[(statement_block) (for_statement) (for_in_statement) (catch_clause) (switch_body)] @scope

; const self = this
(variable_declarator name: (identifier) @self value: (this))

(variable_declaration (variable_declarator name: (identifier) @local.function))
(variable_declarator name: (identifier) @local)
(arrow_function parameter: (identifier) @local)
(catch_clause parameter: (identifier) @local)
(for_in_statement kind: _ left: (identifier) @local)

; { a, b: c, d = 1, ...e } and [f]
(shorthand_property_identifier_pattern) @local
(pair_pattern value: (identifier) @local)
(assignment_pattern left: (identifier) @local)
(rest_pattern (identifier) @local)
(array_pattern (identifier) @local)

(member_expression object: (_) @receiver property: (_) @member)
[(identifier) (shorthand_property_identifier)] @reference
