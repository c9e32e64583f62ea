[(source_file) (block) (declaration_list) (match_block) (field_declaration_list) (enum_variant_list)] @statements

(if_expression consequence: (_) @body) @block.if
(if_expression (else_clause "else" @head) @clause.else)
(let_declaration alternative: (_) @body) @block.if
(match_expression body: (_) @body) @block.switch
(match_arm "=>" @head) @block.case
[
  (for_expression body: (_) @body)
  (while_expression body: (_) @body)
  (loop_expression body: (_) @body)
] @block.loop
(unsafe_block (block) @body) @block.scope

(function_item body: (_) @body) @block.function
[(closure_expression body: (_) @body) (async_block (block) @body)] @block.callback
