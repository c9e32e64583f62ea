[
  (program)
  (compound_statement)
  (colon_block)
  (declaration_list)
  (switch_block)
  (case_statement)
  (default_statement)
] @statements

(if_statement body: (_) @body) @block.if
(if_statement (else_if_clause body: (_) @body) @clause.else)
(if_statement (else_clause "else" @head) @clause.else)
[(switch_statement body: (_) @body) (match_expression body: (_) @body)] @block.switch
[
  (case_statement [":" ";"] @head)
  (default_statement [":" ";"] @head)
  (match_conditional_expression "=>" @head)
  (match_default_expression "=>" @head)
] @block.case
[
  (for_statement ")" @head)
  (foreach_statement ")" @head)
  (while_statement condition: (_) @head)
  (do_statement body: (_) @body)
] @block.loop
(try_statement body: (_) @body) @block.try
(try_statement (catch_clause body: (_) @body) @clause.catch)
(try_statement (finally_clause body: (_) @body) @clause.finally)

[(function_definition body: (_) @body) (method_declaration body: (_) @body)] @block.function
[(anonymous_function body: (_) @body) (arrow_function body: (_) @body)] @block.callback
