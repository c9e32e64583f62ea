[(method_declaration) (constructor_declaration) (lambda_expression)] @scope.function
[(block) (constructor_body) (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement) (switch_block)] @scope

(formal_parameter name: (_) @local)
(spread_parameter (variable_declarator name: (_) @local))
(catch_formal_parameter name: (_) @local)
(local_variable_declaration declarator: (variable_declarator name: (_) @local @declaration))
(enhanced_for_statement name: (_) @local)
(resource name: (_) @local)
(instanceof_expression name: (_) @local)
(lambda_expression parameters: (identifier) @local)
(inferred_parameters (identifier) @local)

(element_value_pair key: (_) @ignored)
(method_invocation object: (_) @receiver name: (_) @member)
(field_access object: (_) @receiver field: (_) @member)
(method_reference . (_) @receiver (identifier) @member .)
(scoped_type_identifier . (_) @receiver (type_identifier) @member .)
; Methods and variables have separate names, so no local hides a call.
(method_invocation !object name: (_) @call)
[(identifier) (type_identifier)] @reference
