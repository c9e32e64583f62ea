[(method) (singleton_method)] @scope.function
[(block) (do_block) (lambda)] @scope

(method_parameters (identifier) @local)
(block_parameters (identifier) @local)
(lambda_parameters (identifier) @local)
(destructured_parameter (identifier) @local)
(optional_parameter name: (_) @local)
(keyword_parameter name: (_) @local)
(splat_parameter name: (_) @local)
(hash_splat_parameter name: (_) @local)
(block_parameter name: (_) @local)
(assignment left: (identifier) @local @declaration)
(operator_assignment left: (identifier) @local @declaration)
(left_assignment_list (identifier) @local @declaration)
(exception_variable (identifier) @local)
(for pattern: (identifier) @local)

(call receiver: (_) @receiver method: (_) @member)
(scope_resolution scope: (_) @receiver name: (_) @member)
(call !receiver method: (identifier) @call)
[(identifier) (constant) (global_variable) (class_variable)] @reference
