[(program) (statement_block) (class_body) (switch_body) (switch_case) (switch_default)] @statements

(if_statement consequence: (_) @body) @block.if
(if_statement (else_clause "else" @head) @clause.else)
(switch_statement body: (_) @body) @block.switch
[(switch_case ":" @head) (switch_default ":" @head)] @block.case
[
  (for_statement body: (_) @body)
  (for_in_statement body: (_) @body)
  (while_statement body: (_) @body)
  (do_statement body: (_) @body)
] @block.loop
(try_statement body: (_) @body) @block.try
(try_statement (catch_clause body: (_) @body) @clause.catch)
(try_statement (finally_clause body: (_) @body) @clause.finally)

[
  (function_declaration body: (_) @body)
  (generator_function_declaration body: (_) @body)
  (method_definition body: (_) @body)
] @block.function
[
  (arrow_function body: (_) @body)
  (function_expression body: (_) @body)
  (generator_function body: (_) @body)
] @block.callback
