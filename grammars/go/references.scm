[(function_declaration) (method_declaration) (func_literal) (function_type) (method_elem)] @scope.function
[(block) (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement) (expression_case) (type_case) (communication_case)] @scope

(method_declaration receiver: (parameter_list (parameter_declaration name: (_) @self)))
(parameter_declaration (identifier) @local)
(variadic_parameter_declaration (identifier) @local)
(type_parameter_declaration (identifier) @local)
(short_var_declaration left: (expression_list (identifier) @local)) @declaration
(var_spec (identifier) @local) @declaration
(const_spec (identifier) @local) @declaration
(range_clause left: (expression_list (identifier) @local)) @declaration
(type_switch_statement alias: (expression_list (identifier) @local))

; Cart{total: 1}
(keyed_element . (literal_element (identifier) @ignored) (#match? @ignored "^[a-z]"))
(selector_expression operand: (_) @receiver field: (_) @member)
(qualified_type package: (_) @receiver name: (_) @member)
[(identifier) (type_identifier) (package_identifier)] @reference
