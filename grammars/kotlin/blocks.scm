[(source_file) (block) (class_body) (enum_class_body) (lambda_literal)] @statements

(if_expression ")" @head) @block.if
(if_expression "else" @clause.else)
(when_expression "{" @head) @block.switch
(when_entry "->" @head) @block.case
[(for_statement ")" @head) (while_statement ")" @head) (do_while_statement)] @block.loop
(try_expression) @block.try
(try_expression (catch_block (block) @body) @clause.catch)
(try_expression (finally_block) @clause.finally)

[(function_declaration (function_body) @body) (secondary_constructor (block) @body)] @block.function
[
  (lambda_literal ["{" "->"] @head)
  (anonymous_function (function_body) @body)
  (object_literal (class_body) @body)
] @block.callback
