[(function_declaration) (function_definition)] @scope.function
[(block) (for_statement)] @scope

(parameters (identifier) @local)
(variable_declaration (assignment_statement (variable_list (identifier) @local))) @declaration
(variable_declaration (variable_list (identifier) @local)) @declaration
(for_generic_clause (variable_list (identifier) @local)) @declaration
(for_numeric_clause name: (_) @local) @declaration

; { size = 1 }, but not { [size] = 1 }
((field name: (identifier) @ignored) @_field (#not-match? @_field "^\\["))
(attribute (identifier) @ignored)
(dot_index_expression table: (_) @receiver field: (_) @member)
(method_index_expression table: (_) @receiver method: (_) @member)
(identifier) @reference
