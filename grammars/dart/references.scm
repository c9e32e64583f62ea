(_ [(method_signature) (function_signature) (setter_signature)] @start . (function_body) @scope.function)
[(function_expression) (declaration) (type_alias)] @scope.function
[(block) (for_statement) (try_statement) (switch_statement_case)] @scope

(formal_parameter (identifier) @local)
(initialized_variable_definition name: (_) @local) @declaration
(for_loop_parts name: (_) @local)
(catch_parameters (identifier) @local)
(variable_pattern (identifier) @local)

[(label (identifier) @ignored) (typed_identifier (identifier) @ignored)]
(constructor_param (this) @receiver (identifier) @member)
(_
  (_) @receiver
  .
  [
    (selector [(unconditional_assignable_selector "." (identifier) @member) (conditional_assignable_selector "?." (identifier) @member)])
    (unconditional_assignable_selector "." (identifier) @member)
  ])
(cascade_selector . (identifier) @member)
[(identifier) (type_identifier) (identifier_dollar_escaped)] @reference
