[
  (program)
  (compound_statement)
  (subshell)
  (do_group)
  (if_statement)
  (elif_clause)
  (else_clause)
  (case_item)
] @statements

(if_statement "then" @head) @block.if
(if_statement (elif_clause "then" @head) @clause.else)
(if_statement (else_clause) @clause.else)
(case_statement "in" @head) @block.switch
(case_item ")" @head) @block.case
[
  (for_statement (do_group "do" @head))
  (c_style_for_statement (do_group "do" @head))
  (while_statement (do_group "do" @head))
] @block.loop
[(list (compound_statement) @block.scope) (subshell) @block.scope]

(function_definition body: (_) @body) @block.function
