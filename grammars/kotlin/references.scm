[(function_declaration) (secondary_constructor) (anonymous_function) (lambda_literal) (setter)] @scope.function
[(block) (for_statement) (catch_block) (when_expression)] @scope

(parameter . (identifier) @local)
(property_declaration (variable_declaration . (identifier) @local)) @declaration
(variable_declaration . (identifier) @local)
(catch_block (identifier) @local)

(value_argument . (identifier) @ignored . "=")
(navigation_expression . (_) @receiver (identifier) @member .)
(identifier) @reference
