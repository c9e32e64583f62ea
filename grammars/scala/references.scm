[(function_definition) (function_declaration) (lambda_expression) (class_definition) (extension_definition)] @scope.function
[(block) (indented_block) (case_clause) (for_expression)] @scope

[(parameter name: (_) @local) (class_parameter name: (_) @local) (binding name: (_) @local)]
(lambda_expression parameters: (identifier) @local)
[(val_definition pattern: (identifier) @local) (var_definition pattern: (identifier) @local)]
(enumerator . (identifier) @local)
; In a pattern, a name with a capital is a constant, not a new variable.
([
  (case_clause pattern: (identifier) @local)
  (case_class_pattern pattern: (identifier) @local)
  (typed_pattern pattern: (identifier) @local)
  (tuple_pattern (identifier) @local)
] (#match? @local "^[a-z]"))

(arguments (assignment_expression left: (identifier) @ignored))
((identifier) @ignored (#eq? @ignored "this"))
(field_expression value: (_) @receiver field: (_) @member)
(stable_type_identifier . (_) @receiver (type_identifier) @member)
(infix_expression left: (_) @receiver operator: (_) @member)
[(identifier) (type_identifier)] @reference
