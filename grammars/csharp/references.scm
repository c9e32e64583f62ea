[
  (method_declaration) (constructor_declaration) (operator_declaration) (conversion_operator_declaration)
  (indexer_declaration) (local_function_statement) (lambda_expression) (anonymous_method_expression)
] @scope.function
[(block) (for_statement) (foreach_statement) (catch_clause) (using_statement) (switch_section) (switch_expression_arm)] @scope

(parameter name: (_) @local)
(implicit_parameter) @local
(variable_declarator name: (_) @local)
(foreach_statement left: (identifier) @local)
(catch_declaration name: (_) @local)
(declaration_expression name: (_) @local)
(declaration_pattern name: (_) @local)
(tuple_pattern (identifier) @local)

(argument name: (_) @ignored)
; other?.Clear(), and new Other { Size = 1 }
(member_binding_expression name: [(identifier) @member (generic_name (identifier) @member)])
(initializer_expression (assignment_expression left: (identifier) @member))
(member_access_expression expression: _ @receiver name: [(identifier) @member (generic_name (identifier) @member)])
(qualified_name qualifier: (_) @receiver name: [(identifier) @member (generic_name (identifier) @member)])
(identifier) @reference
