[
  (compilation_unit)
  (block)
  (declaration_list)
  (accessor_list)
  (enum_member_declaration_list)
  (switch_body)
  (switch_section)
  (preproc_if)
  (preproc_elif)
  (preproc_else)
] @statements

(if_statement consequence: (_) @body) @block.if
(if_statement "else" @clause.else)
(preproc_if condition: (_) @head) @block.if
[(preproc_elif condition: (_) @head) (preproc_else)] @clause.else
[(switch_statement body: (_) @body) (switch_expression "{" @head)] @block.switch
[(switch_section ":" @head) (switch_expression_arm "=>" @head)] @block.case
[
  (for_statement body: (_) @body)
  (foreach_statement body: (_) @body)
  (while_statement body: (_) @body)
  (do_statement body: (_) @body)
] @block.loop
(try_statement body: (_) @body) @block.try
(try_statement (catch_clause body: (_) @body) @clause.catch)
(try_statement (finally_clause) @clause.finally)
[
  (using_statement body: (_) @body)
  (lock_statement ")" @head)
  (fixed_statement ")" @head)
  (checked_statement (block) @body)
  (unsafe_statement (block) @body)
] @block.scope

[
  (method_declaration body: (block) @body)
  (constructor_declaration body: (block) @body)
  (local_function_statement body: (block) @body)
  (accessor_declaration body: (block) @body)
] @block.function
[(lambda_expression body: (_) @body) (anonymous_method_expression (block) @body)] @block.callback
