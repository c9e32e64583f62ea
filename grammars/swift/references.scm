[(function_declaration) (protocol_function_declaration) (init_declaration) (subscript_declaration) (lambda_literal)] @scope.function
[(statements) (for_statement) (if_statement) (while_statement) (switch_entry) (catch_block)] @scope

(parameter (simple_identifier) @local . ":")
(lambda_parameter name: (simple_identifier) @local)
(property_declaration name: (pattern bound_identifier: (_) @local)) @declaration
(for_statement item: (pattern bound_identifier: (_) @local))
[(if_statement bound_identifier: (_) @local) (while_statement bound_identifier: (_) @local)]
(guard_statement bound_identifier: (_) @local) @declaration

(parameter external_name: (_) @ignored)
(value_argument_label (simple_identifier) @ignored)
(enum_type_parameters (simple_identifier) @ignored)
(navigation_expression target: (_) @receiver suffix: (navigation_suffix suffix: (simple_identifier) @member))
; .paid
(prefix_expression "." (simple_identifier) @member)
[(simple_identifier) (type_identifier)] @reference
