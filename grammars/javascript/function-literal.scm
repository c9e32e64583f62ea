(arrow_function body: (_) @body)
(function_expression body: (_) @body)
(generator_function body: (_) @body)
