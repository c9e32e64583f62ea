; include ../c/references.scm

(lambda_expression) @scope.function
[(for_range_loop) (catch_clause) (if_statement) (while_statement)] @scope
(field_declaration declarator: (function_declarator) @scope)

(optional_parameter_declaration declarator: (identifier) @local)
(reference_declarator (identifier) @local @declaration)
(structured_binding_declarator (identifier) @local)
(for_range_loop declarator: (identifier) @local)

(qualified_identifier scope: (_) @receiver name: [
  (identifier) @member
  (type_identifier) @member
  (template_function name: (_) @member)
  (template_type name: (_) @member)
])
(field_initializer . (field_identifier) @call)
(namespace_identifier) @reference
