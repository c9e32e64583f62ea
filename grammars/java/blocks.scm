[
  (program)
  (block)
  (constructor_body)
  (class_body)
  (interface_body)
  (enum_body)
  (enum_body_declarations)
  (switch_block)
  (switch_block_statement_group)
] @statements

(if_statement consequence: (_) @body) @block.if
(if_statement "else" @clause.else)
(switch_expression body: (_) @body) @block.switch
[(switch_block_statement_group ":" @head) (switch_rule "->" @head)] @block.case
[
  (for_statement body: (_) @body)
  (enhanced_for_statement body: (_) @body)
  (while_statement body: (_) @body)
  (do_statement body: (_) @body)
] @block.loop
[(try_statement body: (_) @body) (try_with_resources_statement body: (_) @body)] @block.try
[
  (try_statement (catch_clause body: (_) @body) @clause.catch)
  (try_with_resources_statement (catch_clause body: (_) @body) @clause.catch)
]
[(try_statement (finally_clause) @clause.finally) (try_with_resources_statement (finally_clause) @clause.finally)]
(synchronized_statement body: (_) @body) @block.scope

[(method_declaration body: (_) @body) (constructor_declaration body: (_) @body)] @block.function
[(lambda_expression body: (_) @body) (object_creation_expression (class_body) @body)] @block.callback
