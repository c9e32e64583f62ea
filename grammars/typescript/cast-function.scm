[
  (as_expression . (parenthesized_expression [(arrow_function body: (_) @body) (function_expression body: (_) @body)]))
  (satisfies_expression . (parenthesized_expression [(arrow_function body: (_) @body) (function_expression body: (_) @body)]))
]
